#!/usr/bin/env bash
# A sparse design, in which most pairs are forwarded.
# shellcheck source=tests/system/network/lab.sh
source "$(dirname "$0")/lab.sh"

fnn design --nodes 32 --nics 2 --ports 6 --require ring --require torus:8x4 --no-tune \
  --emit network,cables -o sparse
build sparse
# Each node writes its own files, knowing nothing of the others'.
for node in "${NODES[@]}"; do
  fnn export sparse --emit network --node "$node" -o own
  diff -r "own/network/$node" "sparse/network/$node" || fail "node $node works out other files"
  on "$node" "own/network/$node/up.sh"
done
ping_pairs >pairs
"$FNN" verify sparse --json >report.json
same "hops, against the report" \
  "$(jq -r '.hops.pairs_by_hops | to_entries[1:] | map("\(.key):\(.value)") | join(" ")' report.json)" \
  "$(histogram <pairs)"
grep -q ' 3$' pairs || fail "no pair is three hops apart, so the design tests too little"
pass "all 496 pairs ping, in the hops that verify reports: $(histogram <pairs)"

for i in {0..31}; do
  for j in $(((i + 1) % 32)) $((i / 8 * 8 + (i + 1) % 8)) $(((i + 8) % 32)); do
    grep -qxE "(${NODES[i]} ${NODES[j]}|${NODES[j]} ${NODES[i]}) 1" pairs ||
      fail "the required pair $i and $j is not one hop apart"
  done
done
pass "each required pair pings in one hop"

nodes_that_forwarded >forwarded
same "the nodes that forwarded" "$(cat forwarded)" "$(forwarding_nodes)"
same "forwarding nodes, against the report" "$(jq .hops.forwarding_nodes report.json)" "$(wc -l <forwarded)"
pass "forwarding is on in just the $(wc -l <forwarded) nodes that forwarded a packet"

run_everywhere sparse selftest.sh >/dev/null
pass "every node passes its self-test"
