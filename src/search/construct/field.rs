//! Finite fields. An element is a polynomial over GF(p), written as a number in base p.

pub struct Field {
    prime: usize,
    /// The powers of a generator, and their inverse table.
    powers: Vec<usize>,
    logs: Vec<usize>,
}

/// The prime of which `order` is a power, if there is one.
pub fn prime_of(order: usize) -> Option<usize> {
    let prime = (2..=order).find(|&factor| order.is_multiple_of(factor))?;
    (prime.pow(order.ilog(prime)) == order).then_some(prime)
}

impl Field {
    /// Tries each rule `x^degree = tail` until the powers of x run through all nonzero elements.
    pub fn new(order: usize) -> Option<Self> {
        let mut field = Self { prime: prime_of(order)?, powers: Vec::new(), logs: vec![0; order] };
        field.powers = (1..order).find_map(|tail| {
            let times_x = |&element: &usize| {
                let shifted = element * field.prime;
                Some((0..shifted / order).fold(shifted % order, |sum, _| field.add(sum, tail)))
            };
            let mut powers: Vec<usize> =
                std::iter::successors(Some(1), times_x).take(order).collect();
            let closes = powers.pop() == Some(1) && !powers[1..].contains(&1);
            closes.then_some(powers)
        })?;
        for (log, &element) in field.powers.iter().enumerate() {
            field.logs[element] = log;
        }
        Some(field)
    }

    pub fn add(&self, a: usize, b: usize) -> usize {
        if a == 0 || b == 0 {
            a + b
        } else {
            (a + b) % self.prime + self.prime * self.add(a / self.prime, b / self.prime)
        }
    }

    pub fn multiply(&self, a: usize, b: usize) -> usize {
        if a == 0 || b == 0 {
            0
        } else {
            self.powers[(self.logs[a] + self.logs[b]) % self.powers.len()]
        }
    }
}
