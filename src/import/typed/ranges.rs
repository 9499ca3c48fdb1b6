//! Lists of names with ranges in them.

use std::borrow::Cow;

use super::line::{Line, words};
use crate::import::alias::bare_number;
use crate::import::listing::too_many;
use crate::model::names;
use crate::{Result, limits};

/// Expands `n[1-4]`, and also `1-4` unless the table shows that such words are names.
#[derive(Clone, Copy)]
pub struct Ranges {
    bare: bool,
}

impl Ranges {
    pub const BRACKETED: Self = Self { bare: false };

    pub(super) fn of(rows: &[Line]) -> Self {
        let all = rows.iter().filter(|row| row.body.contains('-')).flat_map(|row| words(row.body));
        Self { bare: all.filter_map(Self::bounds).all(|(low, high)| low < high) }
    }

    pub(super) fn bounds(word: &str) -> Option<(usize, usize)> {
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
