//! Typed tables: `switch: nodes`, `node: switches`, or one switch's nodes on each line.

mod blocks;
mod line;
mod pick;
mod ranges;

use rustc_hash::FxHashMap;

pub(super) use ranges::Ranges;

use super::alias::{bare_number, is_among};
use super::listing::{End, Listing, too_many};
use super::place::{line_list, on_line, quoted};
use super::roles::orient;
use super::{ReadOptions, Role};
use crate::model::names;
use crate::{Error, Result, limits};
use line::Line;

/// Whether most of the text is `label: members` rows.
pub(super) fn is_labelled(text: &str) -> bool {
    let lines =
        text.lines().take(200).map(|line| Line::new(0, line)).filter(|line| !line.body.is_empty());
    let (labelled, other): (Vec<Line>, Vec<Line>) =
        lines.partition(|line| line.label.is_some() && !line.body.contains(':'));
    labelled.len() > other.len()
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Listing> {
    let (mut listing, mut lines, mut titled) = (Listing::default(), Vec::new(), None);
    for (text, number) in text.lines().zip(1..) {
        let comment = text.trim_start().strip_prefix('#');
        let line = Line::new(number, comment.unwrap_or(text));
        if comment.is_some() {
            listing.read_comment(text, number)?;
        }
        if let Some(role) = line.heading() {
            titled = Some(role);
        } else if comment.is_none() && (line.label.is_some() || !line.body.is_empty()) {
            lines.push(line);
        }
        if lines.len() > 4 * limits::NODES {
            return Err(too_many(4 * limits::NODES, "rows"));
        }
    }
    let (rows, other) = pick::rows(lines, &mut listing)?;
    if rows.is_empty() {
        return Err(Error::new("no wiring table was found in it").hint(super::FORMATS));
    }
    if !other.is_empty() {
        listing.notes.push(format!("other text is passed over on {}", line_list(&other)));
    }
    let expand = Ranges::of(&rows);
    if rows[0].label.is_some() {
        let labelled_as = add_labelled(&rows, expand, &mut listing)?;
        listing.reading = match orient(&mut listing, titled.or(labelled_as), options) {
            Role::Switch => "a table of `switch: nodes`".into(),
            Role::Node => "a table of `node: switches`".into(),
        };
    } else {
        let above = rows[0].number.checked_sub(2).and_then(|above| text.lines().nth(above));
        blocks::add(&rows, above.unwrap_or_default(), expand, &mut listing, options)?;
    }
    Ok(listing)
}

/// Adds the rows as switches. Returns what labels such as `node 5` say that they are.
fn add_labelled(rows: &[Line], ranges: Ranges, listing: &mut Listing) -> Result<Option<Role>> {
    let (mut first_on, mut repeats, mut stated) = (FxHashMap::default(), Vec::new(), None);
    for row in rows {
        let label = row.label.unwrap_or_default();
        let (role, label) = without_title(label);
        stated = stated.or(role);
        let first = *first_on.entry(label).or_insert(row.number);
        if first != row.number {
            repeats.push((row.number, label, first));
        }
        let owners =
            if label.contains('[') { names::expand(label) } else { Ok(vec![label.into()]) };
        let (owners, members) =
            owners.and_then(|owners| Ok((owners, ranges.names(row.body)?))).or_else(|error| {
                listing.errors.add(error.at(row.number))?;
                Ok::<_, Error>((Vec::new(), Vec::new()))
            })?;
        if owners.len() * members.len() > limits::CABLES {
            return Err(too_many(limits::CABLES, "cables"));
        }
        for owner in &owners {
            listing.switch(owner, row.number)?;
            for member in without_titles(&members) {
                listing.add(End::from(&**member), End::from(owner.as_str()), row.number)?;
            }
        }
    }
    // A table may give each cable or each few a row. Otherwise a repeat would merge two switches.
    if 2 * repeats.len() <= first_on.len() {
        for (line, label, first) in repeats {
            let error =
                on_line(line, format!("{} already has a row, on line {first}", quoted(label)));
            listing.errors.add(error.hint("correct the label, or join the two rows"))?;
        }
    }
    Ok(stated)
}

/// `3 4` for `switch 3, switch 4`.
fn without_titles<T: AsRef<str>>(members: &[T]) -> impl Iterator<Item = &T> {
    let is_title = |at: usize| {
        let next = members.get(at + 1).and_then(|next| bare_number(next.as_ref()));
        next.is_some() && role_of_title(members[at].as_ref()).is_some()
    };
    members.iter().enumerate().filter(move |&(at, _)| !is_title(at)).map(|(_, member)| member)
}

fn role_of_title(word: &str) -> Option<Role> {
    let is_switch = is_among(&["switch", "sw", "block"], word).then_some(Role::Switch);
    is_switch.or(is_among(&["node", "host"], word).then_some(Role::Node))
}

/// `[[0, 1], [1, 2]]` and the like, with one inner list on each line.
pub(super) fn unnested(text: &str) -> Option<String> {
    const OPENERS: [char; 3] = ['[', '{', '('];
    text.trim_start().strip_prefix(OPENERS)?.trim_start().strip_prefix(OPENERS)?;
    let lists = text.split([']', '}', ')']).filter_map(|list| Some(list.rsplit_once(OPENERS)?.1));
    Some(lists.map(|list| list.replace(['"', '\'', '\n', '\r'], " ") + "\n").collect())
}

/// `3` for `Switch 3` or `switch #3`.
fn without_title(label: &str) -> (Option<Role>, &str) {
    let Some((title, name)) = label.split_once([' ', '\t']) else { return (None, label) };
    let name = name.trim_start_matches([' ', '\t', '#']);
    role_of_title(title).map_or((None, label), |role| (Some(role), name))
}
