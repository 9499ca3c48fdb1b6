//! Finds the table among the text that was pasted with it.
//!
//! A row is told from that text by its members, whose names have the shape of those in other rows.

use std::cell::OnceCell;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Ranges;
use super::line::{Line, PROSE, has_digit, words};
use crate::import::alias::{bare_number, shape};
use crate::import::listing::{Listing, too_many};
use crate::import::place::on_line;
use crate::{Result, limits};

/// Parts the rows of the table from the numbers of the other lines.
pub(super) fn rows<'a>(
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
    let is_row = |(line, fits): &(Line, bool)| *fits && line.label.is_some() == is_labelled;
    let (rows, rest): (Vec<_>, Vec<_>) = lines.into_iter().zip(fits).partition(is_row);
    let rows: Vec<Line> = rows.into_iter().map(|row| row.0).collect();
    let (members, mut other) = (OnceCell::new(), Vec::new());
    for (line, fits) in rest {
        let members =
            || members.get_or_init(|| rows.iter().flat_map(|row| words(row.body)).collect());
        if fits && is_labelled && is_stray_row(&line, &rows, members()) {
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
fn is_stray_row(line: &Line, rows: &[Line], members: &FxHashSet<&str>) -> bool {
    let above = rows.partition_point(|row| row.number < line.number).checked_sub(1);
    let is_wrapped = above.is_some_and(|at| rows[at].number + 1 == line.number)
        && words(line.body).nth(1).is_some()
        && words(line.body).all(has_digit);
    let counts_up =
        words(line.body).map(bare_number).tuple_windows().all(|(a, b)| a.map(|a| a + 1) == b);
    let known = words(line.body).filter(|word| members.contains(word)).count();
    is_wrapped || (!(above.is_none() && counts_up) && 2 * known > words(line.body).count())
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
    shape(Ranges::bounds(word).map_or(word, |(low, _)| low))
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
            let is_alike =
                line.body.is_empty() || has_digit(line.body) || !has_digit(lines[first].body);
            fits[index] |= is_inside || (is_alike && !line.is_prose() && !line.body.contains(':'));
        } else if let Some(label) = line.label.filter(|_| are_numbers && !is_inside) {
            // Such as `Racks: 2`, whose figure looks like a node.
            fits[index] &= has_digit(label) || words(line.body).nth(2).is_some();
        }
    }
}
