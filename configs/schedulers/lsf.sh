#!/usr/bin/env bash
# A long search as an LSF job array. Run it without arguments for its usage.
# shellcheck source=configs/schedulers/jobs.sh
source "$(dirname "$0")/jobs.sh"
write_jobs LSB_JOBINDEX

# Add your site's queue (-q) or project (-P) here.
options=(-r -n "$cores" -R 'span[hosts=1]' -W "$minutes" -o 'lsf-%J-%I.out')

# Submits a job and prints its number. bsub answers "Job <123> is submitted to ...".
submit() { bsub "${options[@]}" "$@" | sed -n 's/^Job <\([0-9]*\)>.*/\1/p' | grep .; }

search=$(submit -J "fnn-search[1-$tasks]" ./search.sh)
# `ended`, since a task that was killed or fell short still leaves a wiring to breed from.
breed=$(submit -J fnn-breed -w "ended($search)" ./breed.sh)
submitted "$search" "$breed"
