set -eu
PATH=$PATH:/usr/sbin:/sbin

# Prints the interface that has the name or MAC address $1, if there is one.
find_nic() {
  ip -o link show | while read -r _ name details; do
    name=${name%:}
    name=${name%@*}
    case "$name $details" in "$1 "* | *" link/ether $1 "* | *" altname $1" | *" altname $1\\"*)
      printf '%s\n' "$name"
      break
    esac
  done
}

# Deletes the routes that the arguments select. A flush can fail where there is no table yet.
drop_routes() {
  [ -z "$(ip -4 route show "$@" 2>/dev/null)" ] || ip -4 route flush "$@"
}

# Succeeds if interface $1 has the address $2.
has_address() {
  [ -n "$(ip -o -4 address show dev "$1" to "${2%/*}/32")" ]
}
