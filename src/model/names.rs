//! Names for nodes, switches, NICs and ports: host lists, counters and natural order.

use std::cmp::Ordering;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::words::{nearest, number};
use crate::{Error, Result, limits};

/// Orders `n2` before `n10` and `n02` before `n3`; letter case only breaks ties.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let (mut left, mut right) = (runs(a), runs(b));
    loop {
        let order = match (left.next(), right.next()) {
            (None, None) => return a.cmp(b),
            (Some(x), Some(y)) if x[0].is_ascii_digit() && y[0].is_ascii_digit() => {
                let (x, y) = (without_zeros(x), without_zeros(y));
                (x.len(), x).cmp(&(y.len(), y))
            }
            (Some(x), Some(y)) => {
                x.iter().map(u8::to_ascii_lowercase).cmp(y.iter().map(u8::to_ascii_lowercase))
            }
            (x, y) => x.is_some().cmp(&y.is_some()),
        };
        if order.is_ne() {
            return order;
        }
    }
}

fn runs(name: &str) -> impl Iterator<Item = &[u8]> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
}

fn without_zeros(digits: &[u8]) -> &[u8] {
    &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..]
}

/// `count` names from `prefix0` up, padded to one width.
pub fn numbered(prefix: &str, count: usize) -> Vec<String> {
    let width = count.saturating_sub(1).to_string().len();
    (0..count).map(|index| format!("{prefix}{index:0width$}")).collect()
}

/// Refuses a name that is empty, too long, or holds a control character.
pub fn check(name: &str) -> Result<()> {
    let fault = if name.trim().is_empty() {
        "is empty".to_owned()
    } else if name.chars().count() > limits::NAME_CHARS {
        format!("is longer than {} characters", limits::NAME_CHARS)
    } else if name.chars().any(char::is_control) {
        "holds a control character".to_owned()
    } else {
        return Ok(());
    };
    let shown: String = name.chars().take(40).collect();
    Err(Error::new(format!("the name {shown:?} {fault}")).hint("rename it"))
}

/// `Gi1/0/` and 4 for `Gi1/0/4`.
pub(crate) fn split_number(name: &str) -> Option<(&str, usize)> {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some((stem, name[stem.len()..].parse::<u32>().ok()? as usize))
}

/// Whether `text` is a MAC address with colons, such as `02:00:5e:10:00:01`.
pub(crate) fn is_mac(text: &str) -> bool {
    let is_octet =
        |part: &str| part.len() == 2 && part.bytes().all(|digit| digit.is_ascii_hexdigit());
    text.len() == 17 && text.split(':').all(is_octet)
}

/// Splits a counter pattern such as `rack1-n{01}` into prefix, first number and suffix.
pub fn counter(pattern: &str) -> Option<(&str, &str, &str)> {
    let (prefix, rest) = pattern.split_once('{')?;
    let (first, suffix) = rest.split_once('}')?;
    first.parse::<u32>().is_ok().then_some((prefix, first, suffix))
}

/// The first `count` names of a counter pattern (`n{001}`) or a host list (`n[001-064]`).
pub fn take(source: &str, count: usize) -> Result<Vec<String>> {
    let names = match counter(source) {
        Some((prefix, first, suffix)) => {
            let (start, width) = (first.parse::<usize>().unwrap_or(0), first.len());
            (start..start + count).map(|index| format!("{prefix}{index:0width$}{suffix}")).collect()
        }
        None => expand(source)?,
    };
    first(names, count, source)
}

fn first(mut names: Vec<String>, count: usize, source: &str) -> Result<Vec<String>> {
    if names.len() < count {
        return Err(Error::new(format!(
            "`{source}` gives {} new names, but {} are needed",
            number(names.len()),
            number(count)
        ))
        .hint("widen the range, or use a counter such as `n{001}`"));
    }
    names.truncate(count);
    names.iter().try_for_each(|name| check(name))?;
    Ok(names)
}

/// `count` names that are not among `taken`. They come from `source`, a counter or host list; or
/// else go on from the number that ends `last`; or else are `prefix` and a number.
pub fn more(
    taken: &[&str],
    count: usize,
    source: Option<&str>,
    last: Option<&str>,
    prefix: &str,
) -> Result<Vec<String>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let enough = taken.len() + count;
    let following = last.and_then(|last| {
        let (stem, first) = split_number(last)?;
        let width = last.len() - stem.len();
        Some((first..first + enough).map(|index| format!("{stem}{index:0width$}")).collect())
    });
    let mut names = match source {
        Some(list) if counter(list).is_none() => expand(list)?,
        Some(pattern) => take(pattern, enough)?,
        None => following.unwrap_or_else(|| numbered(prefix, enough)),
    };
    let mut seen: FxHashSet<String> = taken.iter().map(|&name| name.to_owned()).collect();
    names.retain(|name| seen.insert(name.clone()));
    first(names, count, source.unwrap_or(prefix))
}

/// The names that a group states: `count` of a counter or host list, or else the whole host list.
/// A counter without a count states none.
pub(crate) fn stated(source: Option<&str>, count: Option<usize>) -> Result<Option<Vec<String>>> {
    match (source, count) {
        (Some(source), Some(count)) => take(source, count).map(Some),
        (Some(list), None) if counter(list).is_none() => expand(list).map(Some),
        _ => Ok(None),
    }
}

/// Expands a host list such as `head,n[001-064,070],r[1-2]c[1-4]`, keeping its order.
pub fn expand(list: &str) -> Result<Vec<String>> {
    let mut inside = false;
    let items = list.split(|letter: char| {
        inside = letter == '[' || (inside && letter != ']');
        letter == ',' && !inside
    });
    let mut names = Vec::new();
    for item in items.map(str::trim).filter(|item| !item.is_empty()) {
        let room = limits::NODES.saturating_sub(names.len());
        names.extend(expand_item(item, room).map_err(|fault| {
            let shown: String = item.chars().take(60).collect();
            Error::new(format!("the host list `{shown}` {fault}"))
                .hint("write ranges as in `n[001-064,070]`")
        })?);
    }
    Ok(names)
}

fn expand_item(item: &str, room: usize) -> Result<Vec<String>, String> {
    let too_many = || format!("gives more than {} names", number(limits::NODES));
    let too_long = || format!("gives names of more than {} characters", limits::NAME_CHARS);
    let overlong = |text: &str| text.chars().count() > limits::NAME_CHARS;
    let mut names = vec![String::new()];
    let mut rest = item;
    while let Some((prefix, tail)) = rest.split_once('[') {
        let (ranges, tail) = tail.split_once(']').ok_or("has a `[` that is never closed")?;
        let mut numbers: Vec<String> = Vec::new();
        for range in ranges.split(',') {
            let (low, high) = range.split_once('-').unwrap_or((range, range));
            let (low, width) = (low.trim(), low.trim().len());
            let (Ok(low), Ok(high)) = (low.parse::<u64>(), high.trim().parse::<u64>()) else {
                return Err("has something other than numbers in brackets".into());
            };
            let span = high.checked_sub(low).ok_or("has a range that runs backwards")?;
            if span >= (room / names.len()).saturating_sub(numbers.len()) as u64 {
                return Err(too_many());
            }
            if width > limits::NAME_CHARS || overlong(prefix) || overlong(&names[0]) {
                return Err(too_long());
            }
            numbers.extend((low..=high).map(|index| format!("{index:0width$}")));
        }
        names = itertools::iproduct!(&names, &numbers)
            .map(|(name, index)| format!("{name}{prefix}{index}"))
            .collect();
        rest = tail;
    }
    match () {
        () if names.len() > room => Err(too_many()),
        () if overlong(rest) => Err(too_long()),
        () => Ok(names.into_iter().map(|name| name + rest).collect()),
    }
}

/// The indices that the `typed` names and host lists stand for, ascending. `kind` is a noun.
pub(crate) fn select<'a>(
    typed: &[String],
    known: impl Iterator<Item = (&'a str, usize)>,
    kind: &str,
) -> Result<Vec<usize>> {
    if typed.is_empty() {
        return Ok(Vec::new());
    }
    let known: FxHashMap<&str, usize> = known.collect();
    let find = |name: &str| {
        known.get(name).copied().ok_or_else(|| {
            let hint = match nearest(name, known.keys().copied().sorted_unstable()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("give the {kind}'s name as the cable list has it"),
            };
            Error::new(format!("there is no {kind} `{name}`")).hint(hint)
        })
    };
    let mut chosen = Vec::new();
    for text in typed {
        let names = if known.contains_key(text.as_str()) { Vec::new() } else { expand(text)? };
        for name in if names.is_empty() { std::slice::from_ref(text) } else { &names } {
            chosen.push(find(name)?);
        }
    }
    Ok(chosen.into_iter().sorted_unstable().dedup().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn host_lists_keep_order_and_padding() {
        let names = expand("head, n[08-10,3]x,r[1-2]c[1-2]").unwrap();
        assert_eq!(names, ["head", "n08x", "n09x", "n10x", "n3x", "r1c1", "r1c2", "r2c1", "r2c2"]);
        assert_eq!(take("Gi1/0/{09}", 2).unwrap(), ["Gi1/0/09", "Gi1/0/10"]);
    }

    #[test]
    fn bad_host_lists_are_refused_without_expanding() {
        for list in ["n[1-9999999999]", "a[1-999]b[1-999]", "n[3-1]", "n[1-", "n[a]", "n[]"] {
            assert!(expand(list).is_err(), "{list}");
        }
    }

    #[test]
    fn natural_order_compares_numbers_by_value() {
        let mut names = ["n10", "N3", "n02", "n1", "010", "9", "n"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["9", "010", "n", "n1", "n02", "N3", "n10"]);
    }
}
