#!/usr/bin/env bash
# An all-pairs exchange over TCP, under the Open MPI that is first on PATH.
# shellcheck source=tests/system/network/lab.sh
source "$(dirname "$0")/lab.sh"

version=$(mpirun --version | sed -n 's/.*Open MPI) \([0-9]*\)\..*/\1/p')
OMPI_CC=gcc mpicc -o exchange "$PROJECT/tests/system/network/exchange.c"

# Stands in for ssh. Each node has its own host name, so that MPI cannot use shared memory.
cat >remote <<'END'
#!/bin/sh
host=$1
shift
exec ip netns exec "node-$host" unshare --uts sh -c "hostname $host; $*"
END
chmod +x remote
export OMPI_MCA_plm_rsh_agent=$PWD/remote PRTE_MCA_plm_ssh_agent=$PWD/remote
export OMPI_MCA_mpi_yield_when_idle=1 OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

# The bytes that the nodes have sent to the FNN's switches.
fnn_bytes() { ip -s -j link show | jq '[.[] | select(.master // "" | startswith("sw-")).stats64.rx.bytes] | add'; }

# Runs the exchange with the network files in folder $1.
exchange() {
  local ranks=${#NODES[@]} before
  local messages=$((ranks * (ranks - 1)))
  before=$(fnn_bytes)
  timeout 100 ./remote n1 ". $1/network/openmpi$version.env;" \
    mpirun --hostfile "$1/network/mpi.hostfile" --map-by ppr:1:node --bind-to none "$PWD/exchange" \
    </dev/null >said 2>&1 || fail "mpirun: $(cat said)"
  grep -qx "$messages messages arrived whole" said || fail "mpirun: $(cat said)"
  [ $(($(fnn_bytes) - before)) -ge $((messages * 262144)) ] || fail "the messages did not cross the FNN"
}

for name in sparse small; do
  fnn export "$PROJECT/tests/system/network/$name.txt" --emit network,cables -o "$name"
  build "$name"
  run_everywhere "$name" up.sh
  exchange "$name"
  pass "Open MPI $version exchanges between all ${#NODES[@]} nodes of the $name design"
done

ip link set dev sw-red down
fnn export "$PROJECT/tests/system/network/small.txt" --emit network --without red -o without
run_everywhere without up.sh
exchange without
pass "Open MPI $version exchanges round a dead switch"
