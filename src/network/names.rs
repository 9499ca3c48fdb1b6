//! The plan's names as resolvers, Linux and schedulers can take them.
//!
//! Host and interface names must be the machine's own, so one that cannot be is refused. What
//! passes holds no character that means anything to a shell or in a config file.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::IDENTITY_DEVICE;
use super::files::SHARED_FILES;
use crate::model::names::is_mac;
use crate::plan::{Nic, Node, Plan};
use crate::{Error, Result};

/// Names that a resolver, Slurm or LSF reads as something else.
const KEYWORDS: [&str; 5] = ["localhost", "all", "default", "none", "others"];
const HOST_NAME_BYTES: usize = 64;
const INTERFACE_NAME_BYTES: usize = 15;

/// The host name of each node. It differs from the node's name only where that is a number.
pub fn hosts(nodes: &[Node]) -> Result<Vec<String>> {
    let hosts: Vec<String> = nodes.iter().map(|node| host(&node.name)).collect();
    let mut taken: FxHashMap<String, &str> = FxHashMap::default();
    Error::check(nodes.iter().zip(&hosts).filter_map(|(node, host)| {
        let (name, folded) = (node.name.as_str(), host.to_ascii_lowercase());
        let fault = if !is_plain(host, HOST_NAME_BYTES) || name.split('.').any(str::is_empty) {
            "cannot be a host name".to_owned()
        } else if KEYWORDS.iter().chain(&SHARED_FILES).any(|&word| word == folded) {
            "is reserved".to_owned()
        } else {
            format!("gives the same host name as {:?}", taken.insert(folded, name)?)
        };
        Some(Error::new(format!("the node name {name:?} {fault}")).hint(format!(
            "rename it, with up to {HOST_NAME_BYTES} ASCII letters, digits, `-`, `_` and `.`"
        )))
    }))?;
    Ok(hosts)
}

/// Resolvers take `17`, `0x11` and `1.17` for addresses, and never look them up.
fn host(name: &str) -> String {
    let is_number = |part: &str| match part.strip_prefix("0x").or(part.strip_prefix("0X")) {
        Some(digits) => digits.bytes().all(|digit| digit.is_ascii_hexdigit()),
        None => part.bytes().all(|digit| digit.is_ascii_digit()),
    };
    if name.split('.').all(is_number) {
        format!("n{}", name.replace('.', "-"))
    } else {
        name.into()
    }
}

fn is_plain(name: &str, most_bytes: usize) -> bool {
    name.len() <= most_bytes
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

/// Checks that each of a node's `nics` can be found, by its MAC address or else by its name.
pub fn check_nics<'a>(node: &Node, nics: impl Iterator<Item = &'a Nic>) -> Result<()> {
    let is_interface = |name: &str| {
        is_plain(name, INTERFACE_NAME_BYTES)
            && !name.bytes().all(|byte| byte.is_ascii_digit())
            && !["lo", "all", "default", IDENTITY_DEVICE].contains(&name)
    };
    let mut seen = FxHashSet::default();
    Error::check(nics.filter_map(|nic| {
        let fault = match &nic.mac {
            Some(mac) if !is_mac(mac) => format!("has {mac:?} for its MAC address"),
            None if !is_interface(&nic.name) => "cannot be a Linux interface name".to_owned(),
            mac if !seen.insert(mac.as_ref().unwrap_or(&nic.name)) => "is there twice".to_owned(),
            _ => return None,
        };
        Some(Error::new(format!("the NIC {:?} of node {:?} {fault}", nic.name, node.name)).hint(
            "give each NIC the name that `ip link` shows, or its MAC address in an inventory",
        ))
    }))
}

/// A name for each switch that Slurm, PBS and LSF all take: letters and digits, led by a letter,
/// and no host's name. If the switches' own names do not give that, they are numbered.
pub fn switch_tags(plan: &Plan, hosts: &[String]) -> Vec<String> {
    let tag = |name: &str| {
        let kept: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
        if kept.starts_with(char::is_alphabetic) { kept } else { format!("sw{kept}") }
    };
    let tags: Vec<String> = plan.switches.iter().map(|switch| tag(&switch.name)).collect();
    let names = tags.iter().chain(hosts).map(String::as_str).chain(KEYWORDS);
    if names.map(str::to_ascii_lowercase).all_unique() {
        return tags;
    }
    (0..tags.len()).map(|switch| format!("fnnswitch{switch}")).collect()
}

/// Free text, made fit to end a line of a comment or a quoted here-document. Some config files
/// join a line that ends in a backslash to the next.
pub fn one_line(text: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\\' | '\u{2028}' | '\u{2029}');
    text.replace(is_unsafe, "?")
}
