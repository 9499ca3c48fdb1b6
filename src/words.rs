//! Numbers and suggestions as they appear in messages and reports.

/// `2016` as `2,016`.
pub fn number(value: impl TryInto<u64>) -> String {
    indicatif::HumanCount(value.try_into().unwrap_or(u64::MAX)).to_string()
}

/// `1 switch`, `2,016 pairs`. The noun is singular, with a regular plural.
pub fn count(value: impl TryInto<u64> + Copy, noun: &str) -> String {
    let ending = match value.try_into() {
        Ok(1) => "",
        _ if noun.ends_with("ch") || noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", number(value))
}

/// The known word that `typed` most likely stands for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    known
        .into_iter()
        .map(|word| (strsim::jaro_winkler(&typed, &word.to_lowercase()), word))
        .filter(|&(likeness, _)| likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}

/// A hint for an unknown word: the nearest known one, or else all of them.
pub fn suggestion(typed: &str, known: &[&str]) -> String {
    match nearest(typed, known.iter().copied()) {
        Some(word) => format!("did you mean `{word}`?"),
        None => format!("choose from {}", known.join(", ")),
    }
}

/// `name`, with its `kind` before it if it is a bare number.
pub(crate) fn titled(kind: &str, name: &str) -> String {
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { format!("{kind} {name}") } else { name.to_owned() }
}
