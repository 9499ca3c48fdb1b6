#!/usr/bin/env bash
# A long search as an OpenPBS or PBS Professional job array. Run it without arguments for its usage.
# shellcheck source=configs/schedulers/jobs.sh
source "$(dirname "$0")/jobs.sh"
write_jobs PBS_ARRAY_INDEX

# Add your site's queue (-q) or account (-A) here.
walltime=$(printf '%d:%02d:00' $((minutes / 60)) $((minutes % 60)))
options=(-S /bin/bash -j oe -r y -l "select=1:ncpus=$cores" -l "walltime=$walltime")

search=$(qsub "${options[@]}" -N fnn-search -J "1-$tasks" search.sh)
# `afterany`, since a task that was killed or fell short still leaves a wiring to breed from.
breed=$(qsub "${options[@]}" -N fnn-breed -W "depend=afterany:$search" breed.sh)
submitted "$search" "$breed"
