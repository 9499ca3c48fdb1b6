#!/usr/bin/env bash
# NAK's published wiring: whole, with a dead switch, and taken down.
# shellcheck source=tests/system/network/lab.sh
source "$(dirname "$0")/lab.sh"

fnn export "$PROJECT/designs/nak-2010.txt" --emit network,cables -o nak
build nak
before=$(state 17)
run_everywhere nak up.sh
once=$(state 17)
on 17 nak/network/17/up.sh
same "the state after a second up.sh" "$once" "$(state 17)"
management='eth0|conf/(all|default)/'
same "the management NIC" "$(grep -E "$management" <<<"$before")" "$(grep -E "$management" <<<"$once")"
pass "up.sh is safe to run twice, and leaves the management NIC and default route alone"

ping_pairs >pairs
same "hops" "1:2016" "$(histogram <pairs)"
same "forwarding nodes" "" "$(forwarding_nodes)"
pass "all 2,016 pairs ping in one hop, and no node forwards"

ip link set dev sw-8 down
fnn export "$PROJECT/designs/nak-2010.txt" --emit network --without 8 -o without
run_everywhere without up.sh
ping_pairs >pairs
same "hops without switch 8" "1:1849 2:167" "$(histogram <pairs)"
pass "with switch 8 dead, all pairs connect, and the 167 that it alone joined take two hops"
same "the nodes that forwarded" "$(nodes_that_forwarded)" "$(forwarding_nodes)"
pass "forwarding is on in just the $(forwarding_nodes | wc -l) nodes that forwarded a packet"

ip link set dev sw-8 up
run_everywhere nak up.sh
same "the state after the repair" "$(sort <<<"$once")" "$(state 17 | sort)"
same "forwarding nodes after the repair" "" "$(forwarding_nodes)"
pass "the usual up.sh undoes the detours"

on 17 nak/network/17/down.sh
on 17 nak/network/17/down.sh
same "the state after down.sh" "$before" "$(state 17)"
pass "down.sh undoes up.sh, and is safe to run twice"
