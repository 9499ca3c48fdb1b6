//! When to stop. Work is counted, so that a seed repeats; a unit is roughly a nanosecond.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// Work between looks at the clock and at the flags.
const POLL: u64 = 50_000;

/// The outside reasons to stop.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stop<'a> {
    pub deadline: Option<Instant>,
    pub interrupt: Option<&'a AtomicBool>,
}

impl Stop<'_> {
    pub fn is_due(&self) -> bool {
        self.interrupt.is_some_and(|flag| flag.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// An allowance of work.
#[derive(Debug, Clone)]
pub struct Budget<'a> {
    pub stop: Stop<'a>,
    limit: u64,
    spent: u64,
    next_poll: u64,
    halted: bool,
    /// The lowest-numbered sibling that has reached the goal, and this child's own number.
    race: Option<(&'a AtomicUsize, usize)>,
}

impl<'a> Budget<'a> {
    pub fn new(limit: u64, stop: Stop<'a>) -> Self {
        Self { stop, limit, spent: 0, next_poll: 0, halted: false, race: None }
    }

    /// Also ends when a sibling numbered below `number` wins. Those above never count, so the
    /// outcome does not depend on timing.
    pub fn racing(self, winner: &'a AtomicUsize, number: usize) -> Self {
        Self { race: Some((winner, number)), ..self }
    }

    /// Counts `work`, and says whether to go on.
    #[inline]
    pub fn spend(&mut self, work: u64) -> bool {
        self.spent += work;
        if self.spent >= self.next_poll {
            self.poll();
        }
        !self.halted && self.spent < self.limit
    }

    fn poll(&mut self) {
        self.next_poll = self.spent + POLL;
        let beaten = self.race.is_some_and(|(winner, number)| winner.load(Relaxed) < number);
        self.halted = beaten || self.stop.is_due();
    }

    pub fn is_left(&mut self) -> bool {
        self.poll();
        self.spend(0)
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// Runs `job` on at most `work` of this budget.
    pub fn within<T>(&mut self, work: u64, job: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = Self { limit: work.min(self.left()), spent: 0, next_poll: 0, ..*self };
        let result = job(&mut part);
        self.spent += part.spent;
        result
    }

    /// Runs `job` on a share of the work and of the time that are left.
    pub fn share<T>(&mut self, share: f64, job: impl FnOnce(&mut Self) -> T) -> T {
        self.within((self.left() as f64 * share) as u64, |part| {
            if let Some(deadline) = &mut part.stop.deadline {
                let now = Instant::now();
                *deadline = now + deadline.saturating_duration_since(now).mul_f64(share);
            }
            job(part)
        })
    }
}
