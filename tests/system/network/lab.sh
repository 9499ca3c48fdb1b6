# shellcheck shell=bash
# Builds a design from network namespaces, veth pairs and bridges. Source it first, as root.
#
# The calling script starts again with its own network, mounts, host name and processes. So nothing
# reaches the machine's network or files, and all of the lab ends with the script.
set -euo pipefail

if [ $$ != 1 ] || [ -z "${FNN_LAB:-}" ]; then
  FNN_LAB=1 exec unshare --net --mount --uts --ipc --pid --fork --kill-child --mount-proc \
    bash "$0" "$@"
fi

PROJECT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../..")
FNN=$(realpath "${FNN:-$PROJECT/target/debug/fnn}")
export PATH=$PATH:/usr/sbin:/sbin TMPDIR=/run/lab
# A machine under load can be slow to answer. An answer still ends the wait at once.
export FNN_PING_SECONDS=20
mount -t tmpfs lab /run
ip link set dev lo up
mkdir "$TMPDIR"
cd "$TMPDIR"
echo '127.0.0.1 localhost' >lab-hosts
mount --bind lab-hosts /etc/hosts

NODES=()
declare -A IDENTITY HOST

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

pass() { echo "ok: $*"; }

# Runs a command on node $1.
on() { ip netns exec "node-$1" "${@:2}"; }

# Runs fnn, and shows what it printed only on an error. Status 1 means that pairs are uncovered.
fnn() { "$FNN" "$@" >fnn.log 2>&1 || [ $? = 1 ] || fail "fnn $*: $(cat fnn.log)"; }

# Repeats a command until it succeeds, for up to a minute.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    [ $SECONDS -lt $deadline ] || fail "never came true: $*"
    sleep 0.2
  done
}

# Prints the columns named in $2... of the cable list in folder $1.
cables() {
  awk -F, -v wanted="${*:2}" '
    { gsub(/\r/, "") }
    NR == 1 { sub(/^[^a-z]+/, ""); for (i = 1; i <= NF; i++) column[$i] = i; n = split(wanted, names, " "); next }
    { for (i = 1; i <= n; i++) printf "%s%s", $column[names[i]], (i < n ? " " : "\n") }' "$1/cables.csv"
}

# Cables up the design in folder $1. A switch is the bridge sw-NAME, and a cable's end at the
# switch has the cable's id. Each node also gets a management NIC with the default route.
build() {
  local node index=0 id nic switch address host
  tear_down
  mapfile -t NODES < <(cables "$1" node | sort -uV)
  {
    echo "link add name management up type bridge"
    cables "$1" switch | sort -u | sed 's/.*/link add name sw-& up type bridge/'
    for node in "${NODES[@]}"; do
      echo "netns add node-$node"
      echo "link add name m-$node up master management type veth peer name eth0 netns node-$node"
    done
    cables "$1" cable node nic switch | while read -r id node nic switch; do
      echo "link add name $id up master sw-$switch type veth peer name $nic netns node-$node"
    done
  } | ip -batch -
  while read -r address host _; do
    node=${NODES[index]} index=$((index + 1))
    IDENTITY[$node]=$address HOST[$node]=$host
    on "$node" sysctl -qew net.ipv6.conf.all.disable_ipv6=1 net.ipv4.conf.all.forwarding=0
    ip -n "node-$node" -batch - <<END
link set dev lo up
link set dev eth0 up
address add 192.168.77.$index/24 dev eth0
route add default via 192.168.77.254
END
  done < <(grep -v '^#' "$1/network/hosts")
  { echo '127.0.0.1 localhost' && cat "$1/network/hosts"; } >"$TMPDIR/lab-hosts"
}

tear_down() {
  # One request for the whole group is far quicker than one for each link.
  ip -o link show | awk -F'[:@ ]+' '$2 ~ /^(management|sw-|m-)/ || / master / { print "link set dev", $2, "group 9" }' |
    ip -batch -
  [ ${#NODES[@]} = 0 ] || ip link del group 9
  ip -all netns del
}

# Runs script $2 from the network files in folder $1 on every node.
run_everywhere() {
  local node
  for node in "${NODES[@]}"; do on "$node" "$1/network/$node/$2" || fail "$2 on node $node"; done
}

# Pings each pair once, by host name, and prints "NODE NODE HOPS". Hops follow from the reply's TTL.
ping_pairs() {
  local i peer reply
  for i in "${!NODES[@]}"; do
    for peer in "${NODES[@]:i+1}"; do
      reply=$(on "${NODES[i]}" ping -n -c 1 -w "$FNN_PING_SECONDS" "${HOST[$peer]}") || true
      [[ $reply =~ from\ ${IDENTITY[$peer]}:.*ttl=([0-9]+) ]] || fail "${NODES[i]} cannot ping $peer"
      echo "${NODES[i]} $peer $((65 - BASH_REMATCH[1]))"
    done
    # All namespaces share one neighbour table, which by default holds only 1,024 entries.
    ((i % 4 < 3)) || for peer in "${NODES[@]}"; do ip -n "node-$peer" neighbour flush all; done
  done
}

# Turns the output of ping_pairs into "HOPS:PAIRS HOPS:PAIRS ...".
histogram() { cut -d' ' -f3 | sort -n | uniq -c | awk '{ print $2 ":" $1 }' | xargs; }

forwarding_nodes() {
  local node
  for node in "${NODES[@]}"; do
    if on "$node" sh -c 'grep -q 1 /proc/sys/net/ipv4/conf/*/forwarding'; then echo "$node"; fi
  done
}

nodes_that_forwarded() {
  local node
  for node in "${NODES[@]}"; do
    if [[ $(on "$node" nstat -asz IpForwDatagrams) =~ Datagrams\ +[1-9] ]]; then echo "$node"; fi
  done
}

# Prints the addresses, routes and per-NIC settings of node $1.
state() {
  on "$1" sh -c 'ip -o -4 address | cut -d" " -f2-7; ip -4 route; grep . /proc/sys/net/ipv4/conf/*/*'
}

same() { [ "$2" = "$3" ] || fail "$1: expected '$2' but got '$3'"; }
