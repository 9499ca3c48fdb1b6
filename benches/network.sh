#!/usr/bin/env bash
# Measures TCP rates through the generated routes, on links shaped by tbf. Run it as root:
#
#   FNN=target/release/fnn benches/network.sh [WIRING [MBIT]]
#
# It needs iproute2, iperf3, jq and Python, and a wiring in which all pairs share a switch.
wiring=$(realpath "${1:-$(dirname "$0")/../designs/nak-2010.txt}")
# shellcheck source=tests/system/network/lab.sh
source "$(dirname "$0")/../tests/system/network/lab.sh"
mbit=${2:-5}
seconds=10
streams=16

fnn export "$wiring" --emit network,cables -o design
build design
run_everywhere design up.sh
shape=(root tbf rate "${mbit}mbit" burst 8kb latency 30ms)
cables design cable node nic | while read -r id node nic; do
  tc qdisc add dev "$id" "${shape[@]}"
  tc -n "node-$node" qdisc add dev "$nic" "${shape[@]}"
done
cables design node switch >ends

is_listening() { [ -n "$(on "$1" ss -Hltn)" ]; }

# Prints the Mbit/s of payload from node $1 to node $2.
pair_rate() {
  on "$2" iperf3 --server --one-off >/dev/null &
  eventually is_listening "$2"
  on "$1" iperf3 --client "${IDENTITY[$2]}" --parallel $streams --congestion cubic --time $seconds --json |
    jq '.end.sum_received.bits_per_second / 1e4 | round / 100'
  wait
}

# Prints the time, and the bytes that the switches have delivered to the nodes.
delivered() {
  ip -s -j link show | jq '[now, ([.[] | select(.master // "" | startswith("sw-")).stats64.tx.bytes] | add)]'
}

# Starts streams for each "FROM TO" line of file $1. Once all run, prints their Mbit/s on the wire.
total_rate() {
  local from to start
  while read -r from to; do echo "node-$from node-$to ${IDENTITY[$to]}"; done <"$1" >addressed
  python3 "$PROJECT/benches/streams.py" $streams <addressed >streams.log &
  eventually grep -qs sending streams.log
  sleep 5
  start=$(delivered)
  sleep $seconds
  delivered | jq --argjson start "$start" '(.[1] - $start[1]) * 8 / (.[0] - $start[0]) / 1e6 | round'
  kill $!
}

# Prints the first pair of nodes that shares $1 switches.
pair_sharing() {
  join -j 2 <(sort -k 2,2 ends) <(sort -k 2,2 ends) |
    awk -v n="$1" '$2 < $3 { shared[$2 " " $3]++ } END { for (p in shared) if (shared[p] == n) print p }' |
    sort -V | sed -n 1p
}

read -r a b < <(pair_sharing 1)
one=$(pair_rate "$a" "$b")
read -r a b < <(pair_sharing 2)
two=$(pair_rate "$a" "$b")
ratio=$(jq -n "$two / $one * 100 | round / 100")
echo "one shared switch:   $one Mbit/s"
echo "two shared switches: $two Mbit/s, $ratio times as much"

python3 "$PROJECT/benches/worst_split.py" <ends >flows
links=$("$FNN" verify "$wiring" --json | jq .bisection.worst_links)
same "flows across the bisection" $((2 * links)) "$(wc -l <flows)"
across=$(total_rate flows)
echo "worst bisection:     $across Mbit/s on the wire, both ways at once"
echo "predicted:           $((2 * links * mbit)) Mbit/s, over $links links"
jq -en "$ratio >= 1.8" >/dev/null || fail "two shared switches gave less than 1.8 times one"
