refuse() {
  printf '%s: %s; nothing was changed\n' "$0" "$1" >&2
  exit 1
}

# Like find_nic, but the NIC must exist and must not be the management interface.
claim_nic() {
  nic=$(find_nic "$1")
  [ -n "$nic" ] || refuse "this machine has no NIC $1"
  [ -z "$(ip -4 route show default dev "$nic" 2>/dev/null)" ] ||
    refuse "$nic carries the default route, so correct the NIC names in the design"
  printf '%s\n' "$nic"
}

# Stops if an interface other than those given already uses the FNN's addresses.
refuse_overlap() {
  for block in "$node_block" "$switch_block"; do
    ip -o -4 address show to "$block" | while read -r _ name _ address _; do
      case " $identity_device $* " in
        *" $name "*) ;;
        *) refuse "$name has $address, within $block, so choose other ranges for the FNN" ;;
      esac
    done
  done
}

# Raises setting $1 to at least $2. A container may not have it.
raise() {
  now=$(sysctl -n "$1" 2>/dev/null) || return 0
  [ "$now" -ge "$2" ] || sysctl -qw "$1=$2"
}

# Deletes from interface $1 the addresses in block $2 that an earlier plan gave it: all but $3.
drop_addresses() {
  ip -o -4 address show dev "$1" to "$2" | while read -r _ _ _ address _; do
    [ "$address" = "$3" ] || ip address del "$address" dev "$1"
  done
}

# An empty bridge serves on a kernel without dummy devices.
identity_up() {
  [ -n "$(find_nic "$identity_device")" ] ||
    ip link add name "$identity_device" type dummy 2>/dev/null ||
    ip link add name "$identity_device" type bridge
  drop_addresses "$identity_device" 0.0.0.0/0 "$1"
  ip address replace "$1" dev "$identity_device"
  ip link set dev "$identity_device" up
  ip link set dev lo up
}

# Gives interface $1 the address $2, and the settings that follow.
nic_up() {
  nic=$1 address=$2
  shift 2
  for setting; do sysctl -qw "net/ipv4/conf/$nic/$setting"; done
  drop_addresses "$nic" "$switch_block" "$address"
  ip address replace "$address" dev "$nic"
  ip link set dev "$nic" up
}
