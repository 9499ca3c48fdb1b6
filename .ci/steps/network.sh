#!/usr/bin/env bash
# Applies the generated network files to clusters made of network namespaces.
set -euo pipefail
cd "$(dirname "$0")/../.."

.ci/install iproute2 iputils-ping iperf3 procps util-linux openmpi-bin libopenmpi-dev gcc \
  netplan.io systemd udev jq shellcheck hostname slurmctld slurmd slurm-client munge
cargo build --locked
FNN=$(cargo metadata --locked --no-deps --format-version 1 | jq -r .target_directory)/debug/fnn

shellcheck -x configs/schedulers/*.sh tests/system/network/*.sh benches/network.sh
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
for test in universal sparse faults lasting mpi slurm; do
  echo "-- $test"
  "${as_root[@]}" env FNN="$FNN" timeout --kill-after 10 300 bash "tests/system/network/$test.sh"
done
