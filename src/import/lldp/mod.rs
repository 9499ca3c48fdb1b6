//! Wiring as the nodes' NICs heard it through LLDP.

mod dump;
mod segments;

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;

use super::listing::{Listing, too_many};
use super::place::{in_file, some_of};
use super::{ReadOptions, sheet};
use crate::plan::DESIGN_FILE;
use crate::words::count;
use crate::{Error, Result, files, limits};
use dump::Heard;

#[rustfmt::skip]
const ENDINGS: [&str; 11] = [
    ".json", ".json0", ".keyvalue", ".kv", ".txt", ".out", ".log", ".lldp", ".dump", "-lldp",
    "_lldp",
];
const STARTS: [&str; 5] = ["lldp-", "lldp_", "lldp.", "lldpctl-", "lldpctl_"];

/// What each node heard, by its name.
type Dumps = BTreeMap<String, Vec<Heard>>;

/// Whether `text` is one node's dump, or those of many with `host:` before each line, as from pdsh.
pub(super) fn is_dump(text: &str) -> bool {
    dump::is_dump(text) || is_gathered(text)
}

fn is_gathered(text: &str) -> bool {
    let mut rests =
        text.lines().take(50).filter_map(|line| Some(line.split_once(": ")?.1.trim_start()));
    !dump::is_dump(text) && rests.any(|rest| rest.starts_with("\"lldp\":") || dump::is_dump(rest))
}

pub(super) fn read_file(text: &str, path: &Path, options: &ReadOptions) -> Result<Listing> {
    let mut dumps = Dumps::new();
    add_file(text, path, &mut dumps)?;
    listing(dumps, options)
}

pub(super) fn read_folder(folder: &Path, options: &ReadOptions) -> Result<Listing> {
    let entries = std::fs::read_dir(folder)
        .and_then(|entries| entries.map_ok(|entry| entry.path()).collect());
    let paths: Vec<_> = entries.map_err(|cause| Error::io("read", folder, cause))?;
    if paths.len() > 4 * limits::NODES {
        return Err(too_many(4 * limits::NODES, "files").at(folder.display()));
    }
    let (mut dumps, mut passed, mut errors) = (Dumps::new(), Vec::new(), Vec::new());
    for path in paths.iter().filter(|path| path.is_file()).sorted() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match sheet::text(&files::read_bytes(path)?) {
            _ if name.starts_with('.') => {}
            // The keyvalue form of a node that hears nothing is empty.
            Ok(text) if is_dump(&text) || ["", "{"].contains(&text.trim()) => {
                errors.extend(
                    add_file(&text, path, &mut dumps).err().map(|error| in_file(error, path)),
                );
            }
            _ => passed.push(name),
        }
    }
    Error::check(errors)?;
    if dumps.is_empty() {
        let error = Error::new(format!("the folder holds neither {DESIGN_FILE} nor lldpctl dumps"));
        return Err(error
            .at(folder.display())
            .hint("name a design folder, or the wiring table itself"));
    }
    let mut listing = listing(dumps, options).map_err(|error| in_file(error, folder))?;
    if !passed.is_empty() {
        listing
            .notes
            .push(format!("files that are no dumps are passed over: {}", some_of(passed, 5)));
    }
    Ok(listing)
}

fn add_file(text: &str, path: &Path, dumps: &mut Dumps) -> Result<()> {
    if !is_gathered(text) {
        dumps.entry(host_name(path)).or_default().extend(dump::parse(text)?);
        return Ok(());
    }
    let by_host = text.lines().filter_map(|line| line.split_once(':')).into_group_map();
    for (host, lines) in by_host.into_iter().filter(|(host, _)| !host.starts_with("pdsh@")).sorted()
    {
        let heard = dump::parse(&lines.join("\n")).map_err(|mut error| {
            error.problems.iter_mut().for_each(|problem| problem.place = None);
            error.at(format!("{}, output of {host}", path.display()))
        })?;
        dumps.entry(host.trim().to_owned()).or_default().extend(heard);
    }
    Ok(())
}

/// A dump does not name its own host, so `n01.json` or `lldp-n01.json` must.
fn host_name(path: &Path) -> String {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let mut name = &*file;
    while let Some(shorter) = ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)) {
        name = shorter;
    }
    STARTS.iter().find_map(|start| name.strip_prefix(start)).unwrap_or(name).to_owned()
}

fn listing(mut dumps: Dumps, options: &ReadOptions) -> Result<Listing> {
    let reading = format!("LLDP dumps of {}", count(dumps.len(), "node"));
    let mut listing = Listing { reading, discovered: true, ..Listing::default() };
    for (node, heard) in &mut dumps {
        listing.node(node, 0)?;
        heard.sort();
        heard.dedup();
        // A VLAN interface such as `eth1.100` hears what its NIC hears.
        let nics: Vec<String> = heard.iter().map(|heard| heard.nic.clone()).dedup().collect();
        heard.retain(|heard| {
            heard.nic.rsplit_once('.').is_none_or(|(nic, _)| {
                nics.binary_search_by(|known| known.as_str().cmp(nic)).is_err()
            })
        });
    }
    segments::add(&dumps, &mut listing, options)?;
    Ok(listing)
}
