//! Counts of nodes by lean, in a fixed width so that they are added in vector instructions.

use std::ops::{Add, Sub};

/// `i16` where the nodes allow it, which is twice as fast, and `i32` otherwise.
pub trait Count:
    Copy
    + Default
    + Ord
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Into<i32>
    + TryFrom<u32>
{
}

impl Count for i16 {}
impl Count for i32 {}

/// For each lean, with 0 in the middle, the nodes that have at most that lean.
#[derive(Clone, Copy)]
pub struct Row<T, const WIDTH: usize>([T; WIDTH]);

impl<T: Count, const WIDTH: usize> Row<T, WIDTH> {
    const MIDDLE: usize = WIDTH / 2 - 1;

    /// So many nodes with a lean of 0.
    pub fn upright(nodes: u32) -> Self {
        let nodes =
            T::try_from(nodes).unwrap_or_else(|_| unreachable!("the type was chosen to fit"));
        Self(std::array::from_fn(|lean| if lean < Self::MIDDLE { T::default() } else { nodes }))
    }

    pub fn nodes(&self) -> i32 {
        self.0[WIDTH - 1].into()
    }

    /// Adds `other`, or with `ON` false takes it away, with each of its leans changed by `shift`.
    #[inline(always)]
    pub fn add<const ON: bool>(&mut self, other: &Self, shift: i8) {
        let source = |lean: usize| match shift {
            0 => other.0[lean],
            1 if lean == 0 => T::default(),
            1 => other.0[lean - 1],
            _ => other.0[(lean + 1).min(WIDTH - 1)],
        };
        for lean in 0..WIDTH {
            self.0[lean] =
                if ON { self.0[lean] + source(lean) } else { self.0[lean] - source(lean) };
        }
    }

    /// What it adds to the cost to put the `half` nodes of lowest lean in the first half. Each place
    /// costs the lowest lean, and one more for each lean that leaves it unfilled.
    #[inline(always)]
    pub fn cost_of(&self, half: T) -> i32 {
        let unfilled = self.0.iter().map(|&nodes| (half - nodes).max(T::default()).into());
        unfilled.sum::<i32>() - half.into() * Self::MIDDLE as i32
    }
}
