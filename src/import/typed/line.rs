//! One line of a typed table, without its comment, quote marks and brackets.

use crate::import::Role;
use crate::import::alias::is_among;
use crate::import::roles::role_in_words;

/// Labels that open a remark or a mail header.
#[rustfmt::skip]
const REMARKS: [&str; 24] = [
    "note", "notes", "from", "to", "cc", "date", "sent", "subject", "re", "source", "total",
    "nodes", "switches", "nics", "ports", "cables", "spares", "uplinks", "version", "updated",
    "author", "http", "https", "link speed",
];
pub(super) const PROSE: [&str; 16] = [
    "the", "is", "are", "was", "of", "and", "to", "this", "for", "with", "has", "have", "on", "in",
    "our", "each",
];

pub(super) struct Line<'a> {
    pub number: usize,
    pub label: Option<&'a str>,
    pub body: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, text: &'a str) -> Self {
        let starts_comment =
            |&(at, _): &(usize, &str)| !text[at + 1..].starts_with(char::is_numeric);
        let text =
            &text[..text.match_indices('#').find(starts_comment).map_or(text.len(), |m| m.0)];
        let text = text.trim_start_matches(['>', ' ', '\t']).trim();
        let text =
            ["<br>", "<br/>", "</pre>"].iter().fold(text, |text, tag| text.trim_end_matches(tag));
        let text = ["- ", "* ", "<pre>"]
            .iter()
            .find_map(|bullet| text.strip_prefix(bullet))
            .unwrap_or(text);
        let is_label = |label: &str| {
            !label.is_empty() && !label.contains([',', ';', '|']) && words(label).nth(3).is_none()
        };
        let (label, body) = match text.split_once(':').or_else(|| split_at_rule(text)) {
            Some((label, body)) if is_label(label) => {
                (Some(label.split_once(" (").map_or(label, |(name, _)| name).trim()), body.trim())
            }
            _ => (None, text),
        };
        let bare =
            |(open, close)| body.trim_end_matches(',').strip_prefix(open)?.strip_suffix(close);
        let unwrapped = [('{', '}'), ('(', ')'), ('[', ']')].into_iter().find_map(bare);
        Self { number, label, body: unwrapped.unwrap_or(body) }
    }

    pub fn is_remark(&self) -> bool {
        self.label.is_some_and(|label| is_among(&REMARKS, label))
    }

    pub fn is_prose(&self) -> bool {
        self.body.ends_with(['.', '!', '?', ':', ','])
            || words(self.body).any(|word| is_among(&PROSE, word))
    }

    /// What a heading such as `switch: nodes` says that the rows are.
    pub fn heading(&self) -> Option<Role> {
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

pub(super) fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// `sw1 | n1 n2` and the like, where something other than a colon sets off the label.
fn split_at_rule(text: &str) -> Option<(&str, &str)> {
    ["|", " = ", "->", "\t"].into_iter().find_map(|rule| {
        let (label, body) = text.split_once(rule)?;
        (!body.contains(rule) && body.trim().contains(' ')).then_some((label, body))
    })
}
