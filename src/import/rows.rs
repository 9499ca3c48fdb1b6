//! Typed tables: `switch: nodes`, `node: switches`, or one switch's nodes on each line.
//!
//! They get pasted from mail and web pages, with text around them. A row is told from that text
//! by its members, whose names have the shape of those in the other rows.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::alias::{bare_number, shape};
use super::listing::{End, Listing, too_many};
use super::place::{line_list, on_line, quoted};
use super::roles::{orient, role_in_words};
use super::{ReadOptions, Role};
use crate::model::names;
use crate::{Error, Result, limits};

/// Labels that open a remark or a mail header.
const REMARKS: [&str; 24] = [
    "note",
    "notes",
    "from",
    "to",
    "cc",
    "date",
    "sent",
    "subject",
    "re",
    "source",
    "total",
    "nodes",
    "switches",
    "nics",
    "ports",
    "cables",
    "spares",
    "uplinks",
    "version",
    "updated",
    "author",
    "http",
    "https",
    "link speed",
];
const PROSE: [&str; 16] = [
    "the", "is", "are", "was", "of", "and", "to", "this", "for", "with", "has", "have", "on", "in",
    "our", "each",
];

struct Line<'a> {
    number: usize,
    label: Option<&'a str>,
    body: &'a str,
}

impl<'a> Line<'a> {
    fn new(number: usize, text: &'a str) -> Self {
        let starts_comment =
            |&(at, _): &(usize, &str)| !text[at + 1..].starts_with(char::is_numeric);
        let text =
            &text[..text.match_indices('#').find(starts_comment).map_or(text.len(), |m| m.0)];
        let text = text.trim_start_matches(['>', ' ', '\t']).trim();
        let text = ["- ", "* "].iter().find_map(|bullet| text.strip_prefix(bullet)).unwrap_or(text);
        let is_label = |label: &str| {
            !label.is_empty() && !label.contains([',', ';', '|']) && words(label).nth(3).is_none()
        };
        let (label, body) = match text.split_once(':') {
            Some((label, body)) if is_label(label) => (Some(label.trim()), body.trim()),
            _ => (None, text),
        };
        let bare =
            |(open, close)| body.trim_end_matches(',').strip_prefix(open)?.strip_suffix(close);
        let unwrapped = [('{', '}'), ('(', ')'), ('[', ']')].into_iter().find_map(bare);
        Self { number, label, body: unwrapped.unwrap_or(body) }
    }

    fn is_remark(&self) -> bool {
        let among = |known: &[&str], word: &str| known.iter().any(|k| k.eq_ignore_ascii_case(word));
        self.label.is_some_and(|label| among(&REMARKS, label))
    }

    fn is_prose(&self) -> bool {
        self.body.ends_with(['.', '!', '?', ':', ','])
            || words(self.body)
                .any(|word| PROSE.iter().any(|known| known.eq_ignore_ascii_case(word)))
    }

    /// What a heading such as `switch: nodes` says that the rows are.
    fn heading(&self) -> Option<Role> {
        let label = self.label.filter(|label| label.len() > 3 && !has_digit(label))?;
        let role = role_in_words(label).filter(|_| !has_digit(self.body))?;
        let plural = if role == Role::Switch { "nodes" } else { "switches" };
        words(self.body).any(|word| word.eq_ignore_ascii_case(plural)).then_some(role)
    }
}

/// The words of a list, parted by spaces or punctuation outside the brackets of a host range.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut in_range = false;
    let parts = text.split(move |letter: char| {
        in_range = letter == '[' || (in_range && letter != ']');
        !in_range && (letter.is_whitespace() || matches!(letter, ',' | ';' | '|'))
    });
    parts.filter(|word| !word.is_empty())
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether most of the text is `label: members` rows.
pub(super) fn is_labelled(text: &str) -> bool {
    let lines =
        text.lines().take(200).map(|line| Line::new(0, line)).filter(|line| !line.body.is_empty());
    let (labelled, other): (Vec<Line>, Vec<Line>) = lines.partition(|line| line.label.is_some());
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
    let (rows, other) = pick_rows(lines, &mut listing)?;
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
        add_unlabelled(&rows, expand, &mut listing, options)?;
    }
    Ok(listing)
}

/// Parts the rows of the table from the numbers of the other lines.
fn pick_rows<'a>(
    lines: Vec<Line<'a>>,
    listing: &mut Listing,
) -> Result<(Vec<Line<'a>>, Vec<usize>)> {
    let mut fits = fitting_members(&lines)?;
    let tally = |labelled: bool| {
        lines
            .iter()
            .zip(&fits)
            .filter(|&(line, &fits)| fits && line.label.is_some() == labelled)
            .count()
    };
    let is_labelled = tally(true) > 0 && 3 * tally(true) >= tally(false);
    if is_labelled {
        weigh_labels(&lines, &mut fits);
    }
    let (mut rows, mut other) = (Vec::new(), Vec::new());
    for (line, fits) in lines.into_iter().zip(fits) {
        if fits && line.label.is_some() == is_labelled {
            rows.push(line);
        } else if fits && is_labelled && is_stray_row(&line, rows.is_empty()) {
            let error = on_line(line.number, "this row has no label before a colon");
            let hint = "start it as in `3:`, or join it to the line above, or start it with `#`";
            listing.errors.add(error.hint(hint))?;
        } else {
            other.push(line.number);
        }
    }
    Ok((rows, other))
}

/// Port numbers above the table, or a date or page number beside it, are not rows.
fn is_stray_row(line: &Line, is_above: bool) -> bool {
    let counts_up =
        words(line.body).map(bare_number).tuple_windows().all(|(a, b)| a.map(|a| a + 1) == b);
    !(is_above && counts_up)
}

/// For each line, whether its words look like the members of the other rows.
fn fitting_members(lines: &[Line]) -> Result<Vec<bool>> {
    // For each shape: its words, the lines that they are on, and the last of those.
    let mut shapes: FxHashMap<String, (usize, usize, usize)> = FxHashMap::default();
    for line in lines.iter().filter(|line| !line.is_remark()) {
        for (index, word) in words(line.body).enumerate() {
            if index > limits::PORTS || shapes.len() > 4 * limits::NODES {
                return Err(too_many(limits::PORTS, "names in a row").at(line.number));
            }
            let (words, lines, last) = shapes.entry(member_shape(word)).or_default();
            *words += 1;
            *lines += usize::from(std::mem::replace(last, line.number) != line.number);
        }
    }
    let commonest = shapes.iter().max_by_key(|&(shape, seen)| (seen.0, shape));
    let series =
        commonest.filter(|(shape, seen)| shape.contains('#') && seen.0 > 1).map(|most| most.0);
    let fits = |line: &Line| {
        let (mut familiar, mut all) = (0, 0);
        for shape in words(line.body).map(member_shape) {
            let recurs = shapes.get(&shape).is_some_and(|seen| seen.1 > 1);
            familiar += usize::from(Some(&shape) == series || (recurs && !is_filler(&shape)));
            all += 1;
        }
        let is_list = !line.is_prose() && line.body.contains(char::is_alphanumeric);
        match series {
            Some(_) if line.label.is_none() => 3 * familiar >= 2 * all && familiar > 0,
            Some(_) => 2 * familiar > all || (is_list && 2 * familiar == all),
            None => is_list && (line.label.is_some() || (all > 1 && familiar > 0)),
        }
    };
    Ok(lines.iter().map(|line| !line.is_remark() && fits(line)).collect())
}

fn is_filler(shape: &str) -> bool {
    PROSE.contains(&shape) || !shape.contains(|c: char| c.is_alphanumeric() || c == '#')
}

fn member_shape(word: &str) -> String {
    if Ranges::bounds(word).is_some() { "#".into() } else { shape(word) }
}

/// Where the labels form a series, such as `sw1`, `sw2`, they say more than the members do.
fn weigh_labels(lines: &[Line], fits: &mut [bool]) {
    let shapes: Vec<Option<String>> = lines.iter().map(|line| line.label.map(shape)).collect();
    let fitting =
        shapes.iter().zip(&*fits).filter_map(|(shape, &fits)| shape.as_ref().filter(|_| fits));
    let (all, counts) = (fitting.clone().count(), fitting.counts());
    let series = counts.into_iter().find(|&(shape, rows)| shape.contains('#') && 2 * rows > all);
    let Some((series, _)) = series else { return };
    let in_series = |index: &usize| shapes[*index].as_ref() == Some(series);
    let Some((first, last)) =
        (0..lines.len()).filter(|i| in_series(i) && fits[*i]).minmax().into_option()
    else {
        return;
    };
    let are_numbers = words(lines[first].body).all(|word| bare_number(word).is_some());
    for (index, line) in lines.iter().enumerate() {
        let is_inside = (first..=last).contains(&index);
        if in_series(&index) {
            fits[index] |= is_inside || !(line.is_prose() || line.body.contains(':'));
        } else if let Some(label) = line.label.filter(|_| are_numbers && !is_inside) {
            // Such as `Racks: 2`, whose figure looks like a node.
            fits[index] &= has_digit(label) || words(line.body).nth(2).is_some();
        }
    }
}

/// Expands `n[1-4]`, and also `1-4` unless the table shows that such words are names.
#[derive(Clone, Copy)]
pub(super) struct Ranges {
    bare: bool,
}

impl Ranges {
    pub const BRACKETED: Self = Self { bare: false };

    fn of(rows: &[Line]) -> Self {
        let all = rows.iter().filter(|row| row.body.contains('-')).flat_map(|row| words(row.body));
        Self { bare: all.filter_map(Self::bounds).all(|(low, high)| low < high) }
    }

    fn bounds(word: &str) -> Option<(usize, usize)> {
        let (low, high) = word.split_once('-')?;
        bare_number(low).zip(bare_number(high))
    }

    /// The names in a list of words.
    pub fn names(self, list: &str) -> Result<Vec<Cow<'_, str>>> {
        let mut found = Vec::new();
        for word in words(list) {
            let expanded = match Self::bounds(word).filter(|_| self.bare) {
                Some(_) => names::expand(&format!("[{word}]"))?,
                None if word.contains('[') => names::expand(word)?,
                None => {
                    found.push(Cow::Borrowed(word));
                    continue;
                }
            };
            found.extend(expanded.into_iter().map(Cow::Owned));
            if found.len() > limits::PORTS {
                return Err(too_many(limits::PORTS, "names in a row"));
            }
        }
        Ok(found)
    }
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
            for member in &members {
                listing.add(End::from(&**member), End::from(owner.as_str()), row.number)?;
            }
        }
    }
    // A table may give each cable or each few a row. Otherwise a repeat would merge two switches.
    if 2 * repeats.len() < first_on.len() {
        for (line, label, first) in repeats {
            let error =
                on_line(line, format!("{} already has a row, on line {first}", quoted(label)));
            listing.errors.add(error.hint("correct the label, or join the two rows"))?;
        }
    }
    Ok(stated)
}

/// `3` for `Switch 3` or `switch #3`.
fn without_title(label: &str) -> (Option<Role>, &str) {
    let Some((title, name)) = label.split_once([' ', '\t']) else { return (None, label) };
    let name = name.trim_start_matches([' ', '\t', '#']);
    match title.to_lowercase().as_str() {
        "switch" | "sw" | "block" => (Some(Role::Switch), name),
        "node" | "host" => (Some(Role::Node), name),
        _ => (None, label),
    }
}

/// Rows without colons: blocks, unless their columns show them to be something else.
fn add_unlabelled(
    rows: &[Line],
    ranges: Ranges,
    listing: &mut Listing,
    options: &ReadOptions,
) -> Result<()> {
    let width = words(rows[0].body).count();
    let is_mark = |word: &str| word == "0" || word == "1";
    if width > 2
        && rows.iter().all(|row| words(row.body).all(is_mark) && words(row.body).count() == width)
    {
        return add_matrix(rows, listing, options);
    }
    let split: Vec<Line> = rows.iter().filter_map(first_word_as_label).collect();
    let label_shapes: FxHashSet<String> =
        split.iter().filter_map(|row| row.label.map(shape)).collect();
    let is_apart = |row: &Line| words(row.body).all(|word| !label_shapes.contains(&shape(word)));
    let in_series = 2 * label_shapes.len() <= rows.len();
    let is_labelled = split.len() == rows.len() && split.iter().all(is_apart);
    let is_pairs = rows.iter().all(|row| words(row.body).count() == 2);
    if is_labelled && (in_series || is_pairs || options.rows_are.is_some()) {
        if !is_pairs && !split.iter().map(|row| row.label).all_unique() {
            let hint = "add a first row that names the columns, as in `node,nic,switch,port`";
            return Err(Error::new("its columns have no titles that fnn knows").hint(hint));
        }
        add_labelled(&split, ranges, listing)?;
        listing.reading = match orient(listing, None, options) {
            Role::Switch => "rows of a switch and then its nodes".into(),
            Role::Node => "rows of a node and then its switches".into(),
        };
        return Ok(());
    }
    for (index, row) in rows.iter().enumerate() {
        let (members, name) = (ranges.names(row.body), index.to_string());
        for member in listing.errors.keep(row.number, members)?.unwrap_or_default() {
            listing.add(End::from(&*member), End::from(name.as_str()), row.number)?;
        }
    }
    // Covering designs often have more blocks than points, so the counts say nothing here.
    listing.reading = match orient(listing, Some(Role::Switch), options) {
        Role::Switch => "a list of blocks, one switch's nodes on each line".into(),
        Role::Node => "a list of one node's switches on each line".into(),
    };
    if options.rows_are.is_none() && listing.switches.len() >= 2 * listing.nodes.len() {
        let note = "each line could also be one node's switches; `--rows-are nodes` reads them so";
        listing.notes.push(note.into());
    }
    Ok(())
}

fn first_word_as_label<'a>(row: &Line<'a>) -> Option<Line<'a>> {
    let label = words(row.body).next()?;
    let body = row.body.split_once(label)?.1;
    words(body).next().map(|_| Line { number: row.number, label: Some(label), body })
}

fn add_matrix(rows: &[Line], listing: &mut Listing, options: &ReadOptions) -> Result<()> {
    for (index, row) in rows.iter().enumerate() {
        let name = index.to_string();
        listing.switch(&name, row.number)?;
        for (column, mark) in words(row.body).enumerate() {
            let member = column.to_string();
            listing.node(&member, row.number)?;
            if mark == "1" {
                listing.add(End::from(member.as_str()), End::from(name.as_str()), row.number)?;
            }
        }
    }
    listing.reading = match orient(listing, None, options) {
        Role::Switch => "a grid of 0 and 1 with a row for each switch".into(),
        Role::Node => "a grid of 0 and 1 with a row for each node".into(),
    };
    Ok(())
}
