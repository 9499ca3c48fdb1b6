command -v ping >/dev/null || { echo "$0: ping is not installed" >&2 && exit 2; }
faults=0

fault() {
  printf 'FAIL %s\n' "$1"
  faults=$((faults + 1))
}

# Pings from $1 the address that starts each line of input, 32 at a time, and prints the lines of
# those that do not answer.
silent() {
  started=0
  while read -r target rest; do
    ping -nq -c 1 -w "${FNN_PING_SECONDS:-3}" -M 'do' -s "$payload" -I "$1" "$target" >/dev/null 2>&1 ||
      printf '%s %s\n' "$target" "$rest" &
    started=$((started + 1))
    [ $((started % 32)) -ne 0 ] || wait
  done
  wait
}

# Reports each line of $1, between the words $2 and $3.
report() {
  while read -r target rest; do
    [ -z "$target" ] || fault "$2$rest: $target $3"
  done <<LINES
$1
LINES
}

# Tests NIC $1, with the address $2 and the cable $3, against the other NICs on its switch.
test_link() {
  nic=$(find_nic "$1")
  peers=$(cat)
  if [ -z "$nic" ]; then
    fault "$3: this machine has no NIC $1"
  elif ! has_address "$nic" "$2"; then
    fault "$3: $nic lacks the address $2; run up.sh"
  elif ! ip -o link show dev "$nic" | grep -q LOWER_UP; then
    fault "$3: $nic has no link; check both ends and the switch's power"
  elif [ -n "$peers" ]; then
    lost=$(printf '%s\n' "$peers" | silent "$nic" | sort -V)
    if [ "$lost" != "$(printf '%s\n' "$peers" | sort -V)" ]; then
      report "$lost" "" "does not answer; check that cable and node"
    elif [ "$(printf '%s\n' "$peers" | wc -l)" -eq 1 ]; then
      report "$lost" "$3 or " "does not answer"
    else
      fault "$3: no node answers; is it in the wrong switch, or the switch dead?"
    fi
  fi
}

# Tests the route from the identity $1 to every other node's.
test_routes() {
  if [ "$faults" -gt 0 ]; then
    echo "routes were not tested, since links failed"
    return
  fi
  report "$(silent "$1" | sort -V)" "route to " "does not answer; run the self-test on that way's nodes"
}

finish() {
  [ "$faults" -eq 0 ] || exit 1
  echo "ok: every link and route answers"
}
