//! The `PREFIX.RANK.prof` files of Open MPI's monitoring components.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::flows::Flows;
use crate::import::place::{quoted, some_of};
use crate::{Error, Result};

/// The application's messages, the library's, and one-sided puts and gets. `C` lines repeat `I`.
const KINDS: [&str; 4] = ["E", "I", "S", "R"];

/// The file of each rank, if `path` is a folder of them or their prefix.
pub(super) fn files_at(path: &Path) -> Result<Option<Vec<PathBuf>>> {
    let (folder, prefix) = match path.parent() {
        _ if path.is_dir() => (path, None),
        Some(parent) if !path.exists() => (parent, path.file_name().and_then(|name| name.to_str())),
        _ => return Ok(None),
    };
    let listed =
        std::fs::read_dir(if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
    let parts = listed.into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let (run, rank) = name.strip_suffix(".prof")?.rsplit_once('.')?;
        let is_wanted = prefix.is_none_or(|prefix| prefix.trim_end_matches('.') == run);
        is_wanted.then_some((run.to_owned(), rank.parse::<usize>().ok()?, folder.join(&name)))
    });
    let parts: Vec<(String, usize, PathBuf)> = parts.sorted().collect();
    let runs: Vec<&String> = parts.iter().map(|part| &part.0).dedup().collect();
    let gap = parts.iter().zip(0..).find(|(part, rank)| part.1 != *rank);
    let error = match (&runs[..], gap) {
        ([], _) if !path.is_dir() => return Ok(None),
        ([], _) => Error::new("the folder holds no `PREFIX.RANK.prof` files")
            .hint("name the traffic file itself"),
        ([_], None) => return Ok(Some(parts.into_iter().map(|part| part.2).collect())),
        ([run], Some((_, rank))) => Error::new(format!("{run}.{rank}.prof is missing"))
            .hint("gather the files from every node of the job"),
        ([first, ..], _) => {
            Error::new(format!("the folder holds several runs: {}", some_of(&runs, 5))).hint(
                format!("choose one by its prefix, as in `file:{}`", folder.join(first).display()),
            )
        }
    };
    Err(error.at(path.display()))
}

pub(super) fn is_output(text: &str) -> bool {
    let is_record = |line: &str| {
        line.starts_with(['E', 'I']) && line.contains(" bytes") && line.contains(" msgs sent")
    };
    text.lines().take(200).any(|line| line.trim() == "# POINT TO POINT" || is_record(line))
}

pub(super) fn add(text: &str, flows: &mut Flows) -> Result<()> {
    for (record, line) in text.lines().zip(1..) {
        let mut words = record.split_whitespace();
        if !words.next().is_some_and(|kind| KINDS.contains(&kind)) {
            continue;
        }
        let figures: Option<[u64; 4]> =
            words.next_array().and_then(|[a, b, bytes, unit, messages]| {
                let [a, b, bytes, messages] = [a, b, bytes, messages].map(|word| word.parse().ok());
                (unit == "bytes").then_some([a?, b?, bytes?, messages?])
            });
        let flow = match figures {
            // Empty messages, such as a barrier's, still need a path.
            Some([a, b, bytes, messages]) => flows.node_of_rank(a).and_then(|a| {
                Ok((a, flows.node_of_rank(b)?, (bytes > 0 || messages > 0).then_some(bytes as f64)))
            }),
            None => Err(Error::new(format!("cannot read {}", quoted(record)))
                .hint("check that the file is whole")),
        };
        flows.add(line, flow)?;
    }
    Ok(())
}
