#!/usr/bin/env bash
# The systemd-networkd, netplan, sysctl.d and udev files, each under its real program.
# shellcheck source=tests/system/network/lab.sh
source "$(dirname "$0")/lab.sh"

NETPLAN=$(PATH=/usr/libexec/netplan:/lib/netplan command -v generate)
daemons=()

# Starts networkd on node $1 with the files in folder $2. A read-only /sys means "no udev".
start_networkd() {
  chmod -R a+rX "$2"
  # shellcheck disable=SC2016
  SYSTEMD_LOG_TARGET=console ip netns exec "node-$1" sh -ec '
    mount -o remount,bind,ro /sys
    mount -t tmpfs networkd /run/systemd
    mount --bind "$1" /etc/systemd/network
    exec /lib/systemd/systemd-networkd' - "$2" >"networkd-$1.log" 2>&1 &
  daemons+=($!)
}

stop_networkd() {
  if grep -iE 'ignoring|invalid|unknown|could not|failed to (parse|configure|set)' networkd-*.log; then
    fail "networkd complained"
  fi
  kill "${daemons[@]}"
  wait
  daemons=()
}

# Whether node $1 has a route to every other, $2 of them multipath.
has_routes() {
  local routes
  routes=$(on "$1" ip -o route show root 10.188.0.0/14)
  [ "$(cut -d' ' -f1 <<<"$routes" | sort -u | grep -c .)" = $((${#NODES[@]} - 1)) ] &&
    [ "$(grep -c nexthop <<<"$routes")" = "$2" ]
}

# Waits for $2 multipath routes on each node, then checks the design in folder $1 for hops $3.
check() {
  local node
  for node in "${NODES[@]}"; do eventually has_routes "$node" "$2"; done
  ping_pairs >pairs
  same "hops" "$3" "$(histogram <pairs)"
  run_everywhere "$1" selftest.sh >/dev/null
  on n1 ip route show default | grep -q "dev eth0" || fail "the default route has gone"
}

# Whether n1's route to n2 avoids the subnet of address $1.
avoids() { on n1 ip route get "${IDENTITY[n2]}" | grep "via 10.192." | grep -qvF "via ${1%.*}."; }

has_both_ways() { [ "$(on n1 ip route show root 10.188.0.0/14 | grep nexthop | grep -vc dead)" = 4 ]; }

# Unplugs each of n1's cables in the design in folder $1, and plugs it back.
replug() {
  local address id
  while read -r address _ id _; do
    ip link set dev "$id" down
    eventually avoids "$address"
    ip link set dev "$id" up
    eventually has_both_ways
  done < <(grep -F '(node n1 ' "$1/network/addresses.txt")
}

with_networkd() {
  local node
  for node in "${NODES[@]}"; do
    on "$node" sysctl -qp "$1/network/$node/60-fnn.conf"
    start_networkd "$node" "$1/network/$node/networkd"
  done
}

with_netplan() {
  local node root
  for node in "${NODES[@]}"; do
    root=$(mktemp -d)
    install -D -m 600 -t "$root/etc/netplan" "$1/network/$node/60-fnn.yaml"
    same "netplan's complaints" "" "$("$NETPLAN" --root-dir "$root" 2>&1 | grep -viE 'udev|systemd|bus')"
    # Strict reverse-path filtering drops a pair whose two ends choose different switches.
    sed 's/rp_filter = 2/rp_filter = 1/' "$1/network/$node/60-fnn.conf" | on "$node" sysctl -qp -
    start_networkd "$node" "$root/run/systemd/network"
  done
}

mkdir /run/systemd
for design in "small 2 1:36" "sparse 0 1:12 2:14 3:2"; do
  read -r name multipath hops <<<"$design"
  fnn export "$PROJECT/tests/system/network/$name.txt" --emit network,cables -o "$name"
  build "$name"
  with_networkd "$name"
  check "$name" "$multipath" "$hops"
  [ "$multipath" = 0 ] || replug "$name"
  stop_networkd
  build "$name"
  with_netplan "$name"
  check "$name" 0 "$hops"
  stop_networkd
  pass "the $name design works under systemd-networkd and under netplan"
done

# The NICs have the inventory's MAC addresses, and none of its names.
cables small node nic switch |
  awk 'BEGIN { print "node,nic,switch,mac" } { printf "%s,%s,%s,02:00:00:00:00:%02x\n", $1, $2, $3, NR }' >macs.csv
fnn export macs.csv --emit network,cables -o macs
build_renamed() {
  local node nic mac
  build macs
  while IFS=, read -r node nic _ mac; do
    on "$node" ip link set dev "$nic" address "$mac" name "real-${nic#eth}"
  done < <(tail -n +2 macs.csv)
}

build_renamed
run_everywhere macs up.sh
check macs 2 1:36
pass "up.sh finds NICs by MAC address"

build_renamed
mkdir -p /run/udev/rules.d
for node in "${NODES[@]}"; do
  cp "macs/network/$node/60-fnn.rules" /run/udev/rules.d
  # This applies the rules' settings, but only prints their commands.
  for nic in real-1 real-2; do on "$node" udevadm test --action add /sys/class/net/$nic; done 2>&1 |
    sed -n "s/^run: '\(.* altname .*\)'$/\1/p" | on "$node" sh -e
done
same "arp_announce after udev's rules" 2 "$(on n1 sysctl -n net/ipv4/conf/real-1/arp_announce)"
with_networkd macs
check macs 2 1:36
replug macs
stop_networkd
pass "systemd-networkd and udev find NICs by MAC address"

# netplan matches the permanent address, which a veth lacks, so this file is only translated.
install -D -m 600 -t root/etc/netplan macs/network/n1/60-fnn.yaml
"$NETPLAN" --root-dir root
mac=$(grep -m 1 '^n1,' macs.csv | cut -d, -f4)
grep -rq "MACAddress=$mac" root/run/systemd/network || fail "netplan lost the MAC address"
pass "netplan accepts a file that matches by MAC address"
