#!/usr/bin/env bash
# A long search as a Slurm job array. Run it without arguments for its usage.
# shellcheck source=configs/schedulers/jobs.sh
source "$(dirname "$0")/jobs.sh"
write_jobs SLURM_ARRAY_TASK_ID

# Add your site's partition or account here, or set SBATCH_PARTITION and SBATCH_ACCOUNT.
options=(--parsable --ntasks=1 --cpus-per-task="$cores" --time="$minutes")

search=$(sbatch "${options[@]}" --job-name=fnn-search --array="1-$tasks" --requeue search.sh)
search=${search%%;*}
# `afterany`, since a task that was killed or fell short still leaves a wiring to breed from.
breed=$(sbatch "${options[@]}" --job-name=fnn-breed --dependency="afterany:$search" breed.sh)
submitted "$search" "${breed%%;*}"
