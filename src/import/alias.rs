//! When two spellings name the same device or the same port.

use rustc_hash::FxHashMap;

use crate::model::names::split_number;

/// Finds devices by name, whatever the letter case and with or without a domain.
pub struct Hosts<'a> {
    exact: FxHashMap<&'a str, usize>,
    /// By lower-case name. `None` marks a spelling that several devices answer to.
    whole: FxHashMap<String, Option<usize>>,
    /// By lower-case name with some or all of its domain cut off.
    shortened: FxHashMap<String, Option<usize>>,
}

impl<'a> Hosts<'a> {
    pub fn new(names: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut exact, mut whole, mut shortened) = <(
            FxHashMap<&str, usize>,
            FxHashMap<String, Option<usize>>,
            FxHashMap<String, Option<usize>>,
        )>::default();
        for (index, name) in names.into_iter().enumerate() {
            exact.entry(name).or_insert(index);
            let lower = name.to_lowercase();
            for short in without_domains(&lower) {
                shortened
                    .entry(short.to_owned())
                    .and_modify(|at| *at = None)
                    .or_insert(Some(index));
            }
            whole.entry(lower).and_modify(|at| *at = None).or_insert(Some(index));
        }
        Self { exact, whole, shortened }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        if let Some(&index) = self.exact.get(name) {
            return Some(index);
        }
        let lower = name.to_lowercase();
        let found = self.whole.get(&lower).or_else(|| self.shortened.get(&lower));
        *found.or_else(|| without_domains(&lower).find_map(|short| self.whole.get(short)))?
    }
}

/// `sw1.example` and `sw1` for `sw1.example.org`. A domain ends in a word, so `sw.1` has none.
fn without_domains(name: &str) -> impl Iterator<Item = &str> {
    let name = name.strip_suffix('.').unwrap_or(name);
    let has_domain =
        name.rsplit('.').next().is_some_and(|last| last.starts_with(char::is_alphabetic));
    name.rmatch_indices('.').filter(move |_| has_domain).map(|(dot, _)| &name[..dot])
}

/// For each of `names`, the one whose spelling stands for it: the shortest, then the first.
pub(super) fn main_spellings(names: &[String]) -> Vec<usize> {
    let lower: Vec<String> = names.iter().map(|name| name.to_lowercase()).collect();
    let mut first: FxHashMap<&str, usize> = FxHashMap::default();
    let mut main: Vec<usize> =
        lower.iter().enumerate().map(|(index, name)| *first.entry(name).or_insert(index)).collect();
    let short = |index: usize| {
        without_domains(&lower[index]).filter_map(|short| first.get(short).copied()).last()
    };
    // With both `sw.a` and `sw.b` about, nothing says which of them `sw` is.
    let mut claims = vec![0; names.len()];
    first.values().filter_map(|&index| short(index)).for_each(|short| claims[short] += 1);
    for index in &mut main {
        *index = short(*index).filter(|&short| claims[short] == 1).unwrap_or(*index);
    }
    main
}

/// Whether two names mean one NIC or port. `Te1/49` is `TenGigabitEthernet1/49`, and `5` is `swp5`.
pub fn same_socket(a: &str, b: &str) -> bool {
    a == b || is_abbreviation(a, b) || has_same_number(a, b)
}

fn is_abbreviation(a: &str, b: &str) -> bool {
    fn halves(name: &str) -> (&[u8], &str) {
        let (kind, place) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        (kind.trim().as_bytes(), place)
    }
    let ((a_kind, a_place), (b_kind, b_place)) = (halves(a), halves(b));
    let shared = a_kind.len().min(b_kind.len());
    a_place.eq_ignore_ascii_case(b_place)
        && (shared > 0 || a_kind.len() == b_kind.len())
        && a_kind[..shared].eq_ignore_ascii_case(&b_kind[..shared])
}

fn has_same_number(a: &str, b: &str) -> bool {
    match (split_number(a), split_number(b)) {
        (Some((a_stem, a)), Some((b_stem, b))) => {
            a == b && (a_stem.is_empty() || b_stem.is_empty())
        }
        _ => false,
    }
}

/// The value of a number written plainly. `007`, `+7` and `1e3` are names.
pub fn bare_number(name: &str) -> Option<usize> {
    let plain = name == "0" || !name.starts_with('0');
    split_number(name).filter(|(stem, _)| stem.is_empty() && plain).map(|(_, number)| number)
}

/// A name in lower case, with each number or range as `#`: what the names of a series share.
pub fn shape(name: &str) -> String {
    let (mut shape, mut in_range) = (String::new(), false);
    for letter in name.chars() {
        in_range |= letter == '[';
        if !in_range && !letter.is_ascii_digit() {
            shape.push(letter.to_ascii_lowercase());
        } else if !shape.ends_with('#') {
            shape.push('#');
        }
        in_range &= letter != ']';
    }
    shape
}

/// Whether `word` is one of `known`, whatever its letter case.
pub(super) fn is_among(known: &[&str], word: &str) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// A MAC address in any of its usual notations, as lower case with colons.
pub(super) fn mac_address(text: &str) -> Option<String> {
    let digits: Vec<char> = text.chars().filter(|c| !":-. ".contains(*c)).take(13).collect();
    (digits.len() == 12 && digits.iter().all(char::is_ascii_hexdigit)).then(|| {
        let bytes: Vec<String> = digits.chunks(2).map(String::from_iter).collect();
        bytes.join(":").to_lowercase()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_domain_is_optional_but_a_dotted_number_is_part_of_the_name() {
        let hosts = Hosts::new(["sw1", "sw.1", "sw.2", "b.example.org", "c.one.org", "c.two.org"]);
        let found =
            ["SW1.example.org", "sw.2", "sw.2.example.org", "sw.3", "sw", "b", "b.other.org", "c"]
                .map(|name| hosts.find(name));
        assert_eq!(found, [Some(0), Some(2), Some(2), None, None, Some(3), None, None]);
    }

    #[test]
    fn a_port_name_may_be_abbreviated_but_its_number_may_not() {
        for (a, b) in [("Te1/49", "TenGigabitEthernet1/49"), ("te 1/49", "Te1/49"), ("7", "swp7")] {
            assert!(same_socket(a, b) && same_socket(b, a), "{a} {b}");
        }
        for (a, b) in [("Te1/4", "TenGigabitEthernet1/49"), ("Gi1/49", "Te1/49"), ("7", "swp17")] {
            assert!(!same_socket(a, b) && !same_socket(b, a), "{a} {b}");
        }
    }
}
