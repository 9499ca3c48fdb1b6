#!/usr/bin/env bash
# What the scripts do when cables or machines are not as planned.
# shellcheck source=tests/system/network/lab.sh
source "$(dirname "$0")/lab.sh"

# Runs script $2 on node $1, and checks that it fails and says each of $3...
complains() {
  local text
  if on "$1" "small/network/$1/$2" >said 2>&1; then fail "$2 on $1 passed"; fi
  for text in "${@:3}"; do grep -qF -- "$text" said || fail "no '$text' in: $(cat said)"; done
}

cable_of() { cables small node switch cable | sed -n "s/^$1 $2 //p"; }

fnn export "$PROJECT/tests/system/network/small.txt" --emit network,cables --mtu 1400 -o small
shellcheck small/network/n1/*.sh
build small

before=$(state n1)
on n1 ip address add 10.192.1.200/16 dev eth0
complains n1 up.sh "eth0 has 10.192.1.200/16"
on n1 ip address del 10.192.1.200/16 dev eth0
on n1 ip link set dev eth2 name other
complains n1 up.sh "no NIC eth2"
on n1 ip link set dev other name eth2
same "the state after up.sh refused" "$before" "$(state n1)"
on n1 sh -c 'ip link set dev eth1 up && ip route add default dev eth1 metric 9'
complains n1 up.sh "eth1 carries the default route"
on n1 ip route del default dev eth1 metric 9
pass "up.sh refuses a range in use, a missing NIC and the management NIC"

run_everywhere small up.sh
run_everywhere small selftest.sh >/dev/null
export FNN_PING_SECONDS=4
red=$(cable_of n1 red) green=$(cable_of n1 green)

ip link set dev "$red" down
complains n1 selftest.sh "FAIL cable $red " "no link"
complains n4 selftest.sh "FAIL cable $red "
same "faults that n4 reports" 1 "$(grep -c FAIL said)"
on n1 ip route get "${IDENTITY[n2]}" | grep -q "dev eth2" || fail "n1 still sends to n2 by its dead link"
ip link set dev "$red" up
pass "an unplugged cable is named from both sides, and routes that can avoid it do"

ip link set dev "$red" master sw-green
ip link set dev "$green" master sw-red
complains n1 selftest.sh "FAIL cable $red " "FAIL cable $green " "wrong switch"
pass "two swapped cables are both named"

cat >odd.csv <<'EOF2'
node,switch
a,it's $(touch run) `touch run`
b,it's $(touch run) `touch run`
a,PEERS\
b,PEERS\
EOF2
fnn export odd.csv --emit network,cables -o small --force
ip netns add node-a
for nic in eth1 eth2; do on a ip link add name $nic type veth peer name far-$nic; done
on a small/network/a/up.sh
complains a selftest.sh "it's \$(touch run) \`touch run\`"
on a small/network/a/down.sh
[ ! -e run ] || fail "a switch's name was run as a command"
pass "names that look like commands are only printed"
