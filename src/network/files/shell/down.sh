# If NIC $1 has the address $2, deletes it and returns the settings that follow to their defaults.
nic_down() {
  nic=$(find_nic "$1") address=$2
  shift 2
  [ -n "$nic" ] && has_address "$nic" "$address" || return 0
  ip address del "$address" dev "$nic"
  for setting; do
    sysctl -qw "net/ipv4/conf/$nic/$setting=$(sysctl -n "net/ipv4/conf/default/$setting")"
  done
}

identity_down() {
  [ -z "$(find_nic "$identity_device")" ] || ip link del dev "$identity_device"
}
