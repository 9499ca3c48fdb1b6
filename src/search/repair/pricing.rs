//! Finds the cheapest way to give a short pair one more shared switch, without making the move.

use rand::Rng as _;

use super::board::{Board, Cost};
use crate::search::budget::Rng;
use crate::search::graph::Neighbour;

/// `node` joins `switch`.
#[derive(Debug, Clone, Copy)]
pub struct Move {
    pub node: u32,
    pub switch: u32,
    /// The switch that `node` leaves, if it has no free NIC.
    pub leaves: Option<u32>,
    /// The member that makes room, if the switch is full.
    pub evicts: Option<u32>,
    /// Whether the evicted member takes the place that `node` left.
    pub swaps: bool,
    /// The exact change in cost.
    pub change: Cost,
}

/// What the search adds to the cost of the pairs.
pub trait Bias {
    /// The reward for having this cable.
    fn reward(&self, node: u32, switch: u32) -> Cost;
    /// The largest reward.
    fn most(&self) -> Cost;
}

impl Bias for () {
    #[inline]
    fn reward(&self, _: u32, _: u32) -> Cost {
        0
    }

    #[inline]
    fn most(&self) -> Cost {
        0
    }
}

/// Scratch space, all zero between calls, and the short memory that stops moves being undone.
pub struct Pricer {
    pub step: u32,
    tenure: u32,
    /// The switch that each node last left, and when.
    left: Vec<(u32, u32)>,
    /// By switch: what the moving node gains there, and what it keeps of a switch that it leaves.
    gain: Vec<Cost>,
    kept: Vec<Cost>,
    /// By node: the gain that evicting it forfeits, and what it regains in a swap.
    forfeit: Vec<Cost>,
    regain: Vec<Cost>,
    regainers: Vec<u32>,
    best: Option<Move>,
    best_key: i64,
    noise: u32,
    pub work: u64,
    /// Whether the last pair had any move, however dear.
    pub had_choice: bool,
}

impl Pricer {
    pub fn new(nodes: usize, switches: usize, tenure: u32) -> Self {
        Self {
            step: tenure + 1,
            tenure,
            left: vec![(0, 0); nodes],
            gain: vec![0; switches],
            kept: vec![0; switches],
            forfeit: vec![0; nodes],
            regain: vec![0; nodes],
            regainers: Vec::new(),
            best: None,
            best_key: 0,
            noise: 0,
            work: 0,
            had_choice: false,
        }
    }

    pub fn note_leaving(&mut self, node: u32, switch: u32) {
        self.left[node as usize] = (switch, self.step);
    }

    #[inline]
    fn is_recent(&self, step: u32) -> bool {
        self.step.wrapping_sub(step) <= self.tenure
    }

    #[inline]
    fn may_join(&self, node: u32, switch: u32) -> bool {
        let (last, step) = self.left[node as usize];
        last != switch || !self.is_recent(step)
    }

    /// Orders moves by cost, and equal ones at random.
    #[inline]
    fn key(&self, change: Cost, salt: u32) -> i64 {
        i64::from(change) << 32 | i64::from((salt ^ self.noise).wrapping_mul(0x9E37_79B1))
    }

    /// The best move for `pair` that does not raise the cost.
    pub fn best_move<const DENSE: bool>(
        &mut self,
        board: &Board<DENSE>,
        bias: &impl Bias,
        pair: u32,
        rng: &mut Rng,
    ) -> Option<Move> {
        (self.best, self.best_key, self.noise) = (None, 1 << 32, rng.next_u32());
        self.had_choice = false;
        let (a, b) = board.ends(pair);
        for (node, anchor) in if self.noise & 1 == 0 { [(a, b), (b, a)] } else { [(b, a), (a, b)] }
        {
            self.spread_gains(board, node, 1);
            for seat in board.seating.own(anchor) {
                if self.may_join(node, seat.switch) && !board.seating.is_on(node, seat.switch) {
                    self.price_joining(board, bias, node, anchor, seat.switch);
                }
            }
            self.spread_gains(board, node, 0);
        }
        self.best
    }

    /// Fills `gain` and `forfeit` for `node` if `on` is 1, and clears them if it is 0.
    #[inline]
    fn spread_gains<const DENSE: bool>(&mut self, board: &Board<DENSE>, node: u32, on: Cost) {
        for other in &board.short_of[node as usize] {
            let weight = board.weight[other.edge as usize];
            self.forfeit[other.node as usize] = weight * on;
            for seat in board.seating.own(other.node) {
                let gain = &mut self.gain[seat.switch as usize];
                *gain = (*gain + weight) * on;
            }
            self.work += 8;
        }
    }

    fn price_joining<const DENSE: bool>(
        &mut self,
        board: &Board<DENSE>,
        bias: &impl Bias,
        node: u32,
        anchor: u32,
        switch: u32,
    ) {
        let change = -self.gain[switch as usize] - bias.reward(node, switch);
        let joining = Move { node, switch, leaves: None, evicts: None, swaps: false, change };
        if board.seating.has_free_nic(node) {
            return self.price_room(board, bias, joining, anchor);
        }
        // Pairs that hang on the switch that is left are kept if the partner is on the new one too.
        let own = board.seating.own(node);
        own.iter().for_each(|seat| self.kept[seat.switch as usize] = 0);
        board.partners_on(node, switch, |other, _| {
            if board.slack[other.edge as usize] == 0 {
                for seat in board.seating.own(other.node) {
                    let kept = &mut self.kept[seat.switch as usize];
                    *kept = kept.wrapping_add(board.weight[other.edge as usize]);
                }
            }
        });
        self.work += 4 * reach(board, node, switch);
        let (mut cheapest, mut cheapest_key) = (None, i64::MAX);
        for seat in own {
            let loss = board.loss[seat.index as usize] - self.kept[seat.switch as usize]
                + bias.reward(node, seat.switch);
            let key = self.key(loss, seat.index);
            if key < cheapest_key
                && !self.is_recent(board.taken[seat.index as usize])
                && !board.seating.is_on(anchor, seat.switch)
            {
                (cheapest, cheapest_key) = (
                    Some(Move { leaves: Some(seat.switch), change: change + loss, ..joining }),
                    key,
                );
            }
        }
        if let Some(leaving) = cheapest {
            self.price_room(board, bias, leaving, anchor);
        }
    }

    /// Completes `joining` with each member that could make room for it.
    #[inline]
    fn price_room<const DENSE: bool>(
        &mut self,
        board: &Board<DENSE>,
        bias: &impl Bias,
        joining: Move,
        anchor: u32,
    ) {
        let (seating, Move { node, switch, .. }) = (&board.seating, joining);
        let wanted = seating.size(node).saturating_sub(seating.room(switch));
        self.had_choice |= wanted <= 1
            || seating
                .members(switch)
                .iter()
                .any(|&member| member != anchor && seating.size(member) >= wanted);
        if wanted == 0 {
            return self.offer(joining, !switch);
        }
        if let Some(vacated) = joining.leaves {
            // A swap gives a member back at most what it loses, and what it lacked before.
            let most = self.spread_short_regains(board, node, switch, vacated) + bias.most();
            if i64::from(joining.change - most) << 32 >= self.best_key {
                return self.clear_regains();
            }
            self.spread_kept_regains(board, switch, vacated);
        }
        let span = seating.span(switch);
        self.work += 10 + 2 * span.len() as u64;
        let seats =
            itertools::izip!(span.start as u32.., seating.members(switch), &board.loss[span]);
        for (seat, &member, &loss) in seats {
            let mut change =
                joining.change + loss + self.forfeit[member as usize] + bias.reward(member, switch);
            let regain = joining
                .leaves
                .map_or(0, |vacated| self.regain[member as usize] + bias.reward(member, vacated));
            if self.key(change - regain, seat) >= self.best_key
                || member == anchor
                || self.is_recent(board.taken[seat as usize])
                || seating.size(member) < wanted
            {
                continue;
            }
            let mut swaps = false;
            if let Some(vacated) = joining.leaves {
                if seating.is_on(member, vacated) {
                    change += hanging_weight(board, node, member, switch);
                } else {
                    swaps = seating.size(member) <= seating.room(vacated) + seating.size(node)
                        && self.may_join(member, vacated);
                }
            }
            change -= if swaps { regain } else { 0 };
            self.offer(Move { evicts: Some(member), swaps, change, ..joining }, seat);
        }
        self.clear_regains();
    }

    /// Starts `regain` with the short pairs that each member of `switch` would meet on `vacated`.
    /// Returns the largest entry.
    fn spread_short_regains<const DENSE: bool>(
        &mut self,
        board: &Board<DENSE>,
        node: u32,
        switch: u32,
        vacated: u32,
    ) -> Cost {
        let mut most = 0;
        for &host in board.seating.members(vacated).iter().filter(|&&host| host != node) {
            for &member in &board.short_of[host as usize] {
                if board.seating.is_on(member.node, switch) {
                    most = most.max(self.add_regain(board, member));
                }
            }
            self.work += 3 + 3 * board.short_of[host as usize].len() as u64;
        }
        most
    }

    /// Adds the pairs that hang on `switch` and would hang on `vacated` instead.
    fn spread_kept_regains<const DENSE: bool>(
        &mut self,
        board: &Board<DENSE>,
        switch: u32,
        vacated: u32,
    ) {
        for &host in board.seating.members(vacated) {
            if board.seating.is_on(host, switch) {
                board.partners_on(host, switch, |member, _| {
                    if board.slack[member.edge as usize] == 0 {
                        self.add_regain(board, member);
                    }
                });
                self.work += 3 * reach(board, host, switch);
            }
        }
    }

    #[inline]
    fn add_regain<const DENSE: bool>(&mut self, board: &Board<DENSE>, member: Neighbour) -> Cost {
        self.regainers.push(member.node);
        self.regain[member.node as usize] += board.weight[member.edge as usize];
        self.regain[member.node as usize]
    }

    fn clear_regains(&mut self) {
        self.regainers.drain(..).for_each(|member| self.regain[member as usize] = 0);
    }

    #[inline]
    fn offer(&mut self, candidate: Move, salt: u32) {
        let key = self.key(candidate.change, salt);
        if key < self.best_key {
            (self.best, self.best_key) = (Some(candidate), key);
        }
    }
}

/// The weight of the pair of `node` and `member`, if it has no switch to spare.
fn hanging_weight<const DENSE: bool>(
    board: &Board<DENSE>,
    node: u32,
    member: u32,
    switch: u32,
) -> Cost {
    let mut weight = 0;
    board.partners_on(node, switch, |other, _| {
        if other.node == member && board.slack[other.edge as usize] == 0 {
            weight = board.weight[other.edge as usize];
        }
    });
    weight
}

/// How many nodes `partners_on` looks at.
#[inline]
pub fn reach<const DENSE: bool>(board: &Board<DENSE>, node: u32, switch: u32) -> u64 {
    if DENSE {
        board.seating.span(switch).len() as u64
    } else {
        board.seating.instance.required.around(node).len() as u64
    }
}
