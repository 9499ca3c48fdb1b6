//! Lists of names with ranges in them.

use std::borrow::Cow;

use super::line::{Line, words};
use crate::import::alias::bare_number;
use crate::import::listing::too_many;
use crate::model::names::split_number;
use crate::model::names::{self, natural_order};
use crate::{Result, limits};

/// Expands `n[1-4]`, and also `1-4` and `n1-n4` unless the table shows that such words are names.
#[derive(Clone, Copy)]
pub struct Ranges {
    bare: bool,
}

impl Ranges {
    pub const BRACKETED: Self = Self { bare: false };

    pub(super) fn of(rows: &[Line]) -> Self {
        let all = rows.iter().filter(|row| row.body.contains('-')).flat_map(|row| words(row.body));
        Self {
            bare: all.filter_map(Self::bounds).all(|(low, high)| natural_order(low, high).is_lt()),
        }
    }

    pub(super) fn bounds(word: &str) -> Option<(&str, &str)> {
        let (low, high) = word.split_once('-')?;
        let (stem, other) = (split_number(low)?.0, split_number(high)?.0);
        (stem == other && (!stem.is_empty() || bare_number(low).and(bare_number(high)).is_some()))
            .then_some((low, high))
    }

    /// The names in a list of words.
    pub fn names(self, list: &str) -> Result<Vec<Cow<'_, str>>> {
        let mut found = Vec::new();
        for word in words(list) {
            let expanded = match Self::bounds(word).filter(|_| self.bare) {
                Some((low, high)) => {
                    let (stem, low) =
                        low.split_at(split_number(low).map_or(0, |part| part.0.len()));
                    names::expand(&format!("{stem}[{low}-{}]", &high[stem.len()..]))?
                }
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
