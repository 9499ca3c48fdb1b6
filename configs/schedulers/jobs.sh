# shellcheck shell=bash
# The part that slurm.sh, pbs.sh and lsf.sh share. It reads their arguments, writes the job scripts
# search.sh and breed.sh into the output folder, and changes to that folder.
set -euo pipefail

usage() {
  cat >&2 <<END
usage: $0 FOLDER TASKS SECONDS DESIGN_ARGUMENT...

Runs TASKS searches (2 or more) of SECONDS each, then breeds from them into FOLDER/best.
The same command again resumes. The design arguments are those of \`fnn design\`, without
--seed, --time, --threads and -o. These variables are read:
  FNN    the program [default: fnn]
  CORES  cores for each job [default: 1]
  SEED   added to each task's number to give its seed [default: 0]

Example:
  CORES=8 $0 out/long 32 3600 configs/nak.toml
END
  exit 2
}

[ $# -ge 4 ] || usage
folder=$1 tasks=$2 seconds=$3 cores=${CORES:-1} seed=${SEED:-0}
shift 3
for number in "$tasks" "$seconds" "$cores"; do [[ $number =~ ^[1-9][0-9]{0,8}$ ]] || usage; done
[[ $seed =~ ^(0|[1-9][0-9]{0,8})$ && $tasks -ge 2 ]] || usage
for argument; do
  case $argument in --seed | --seed=* | --time | --time=* | --threads* | -o* | --output*) usage ;; esac
done
fnn=$(command -v "${FNN:-fnn}") || { echo "$0: cannot find ${FNN:-fnn}" >&2 && exit 2; }

mkdir -p -- "$folder"
folder=$(realpath -- "$folder")
design=("$fnn" design "$@" --time "$seconds" --threads "$cores")
# The wall-time limit leaves five minutes for starting and for writing the result.
# shellcheck disable=SC2034
minutes=$((seconds / 60 + 6))

# LSF warns of its time limit with SIGUSR2, which would end fnn before the SIGTERM that makes it save.
opening() { printf '#!/bin/bash\ntrap "" USR2\ncd %q || exit 2\nfolder=%q\n' "$PWD" "$folder"; }

# A folder that is its own parent goes on from whatever an earlier run saved there.
# shellcheck disable=SC2016
search_script() {
  opening
  printf 'task=$%s\nexec' "$1"
  printf ' %q' "${design[@]}"
  printf ' --emit wiring --seed $((%d + task))' "$seed"
  echo ' --parents "$folder/task-$task" -o "$folder/task-$task"'
}

# shellcheck disable=SC2016
breed_script() {
  opening
  echo 'parents=(--parents "$folder/best")'
  echo 'for task in "$folder"/task-*/; do parents+=(--parents "$task"); done'
  printf 'exec'
  printf ' %q' "${design[@]}" --seed "$seed"
  echo ' "${parents[@]}" -o "$folder/best"'
}

# $1 is the variable in which the scheduler gives a task its number.
write_jobs() {
  search_script "$1" >"$folder/search.sh"
  breed_script >"$folder/breed.sh"
  cd "$folder"
  chmod +x search.sh breed.sh
}

submitted() { echo "submitted the searches as job $1 and the breeding as job $2; see $folder/best"; }
