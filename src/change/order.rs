//! Puts steps in an order in which each finds its port free.
//!
//! A step waits for at most one other, the one that frees its port, and each frees one port. So the
//! steps form chains, done from their free end, and rings. A ring is opened by unplugging one
//! cable first and plugging it in last, so only one cable hangs loose at a time.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Action, Instruction, Run};

pub(super) struct Step {
    pub instruction: Instruction,
    /// The switches, by their place in the new plan.
    pub leaves: Option<usize>,
    pub enters: Option<usize>,
}

/// `room` is the free ports of each switch, for steps that name no port.
pub(super) fn in_workable_order(mut steps: Vec<Step>, mut room: Vec<isize>) -> Vec<Instruction> {
    relieve_overfull(&mut steps, &mut room);
    // Additions come last, since they may take a NIC or a port that any other step frees.
    steps.sort_by_key(|step| (step.enters.is_some(), step.instruction.from.is_none(), step.enters));
    let waits_for = blockers(&steps, room);
    let mut is_placed = vec![false; steps.len()];
    let mut ordered = Vec::with_capacity(steps.len());
    for start in 0..steps.len() {
        let (mut chain, mut next) = (Vec::new(), Some(start));
        while let Some(step) = next.filter(|&step| !is_placed[step]) {
            is_placed[step] = true;
            chain.push(step);
            next = waits_for[step];
        }
        let is_ring = chain.len() > 1 && next == Some(start);
        let half = |action| Instruction { action, ..steps[start].instruction.clone() };
        ordered.extend(is_ring.then(|| half(Action::Unplug)));
        let whole = chain.iter().skip(usize::from(is_ring)).rev();
        ordered.extend(whole.map(|&step| steps[step].instruction.clone()));
        ordered.extend(is_ring.then(|| half(Action::Plug)));
    }
    ordered
}

/// A switch that is overfull, and is also to gain cables, first loses those that it has too many.
fn relieve_overfull(steps: &mut Vec<Step>, room: &mut [isize]) {
    let gains: FxHashSet<usize> = steps.iter().filter_map(|step| step.enters).collect();
    let mut unplugs = Vec::new();
    for step in steps.iter_mut().sorted_by_key(|step| step.enters.is_some()) {
        let has_port = step.instruction.from.as_ref().is_some_and(|from| from.port.is_some());
        let is_excess =
            |switch: &mut usize| !has_port && room[*switch] < 0 && gains.contains(switch);
        let Some(switch) = step.leaves.take_if(is_excess) else { continue };
        room[switch] += 1;
        if step.enters.is_some() {
            let instruction = Instruction { action: Action::Unplug, ..step.instruction.clone() };
            unplugs.push(Step { instruction, leaves: None, enters: None });
            step.instruction.action = Action::Plug;
        }
    }
    steps.extend(unplugs);
}

/// For each step, the one that frees the port that it takes.
fn blockers(steps: &[Step], mut room: Vec<isize>) -> Vec<Option<usize>> {
    fn place(switch: Option<usize>, run: Option<&Run>) -> Option<(usize, Option<&str>)> {
        Some((switch?, run?.port.as_deref()))
    }
    let mut leaving: FxHashMap<(usize, Option<&str>), Vec<usize>> = FxHashMap::default();
    for (index, step) in steps.iter().enumerate().rev() {
        if let Some(place) = place(step.leaves, step.instruction.from.as_ref()) {
            leaving.entry(place).or_default().push(index);
        }
    }
    let mut blockers = Vec::with_capacity(steps.len());
    for step in steps {
        let taken = place(step.enters, step.instruction.to.as_ref()).filter(|&(switch, port)| {
            room[switch] -= 1;
            port.is_some() || room[switch] < 0
        });
        blockers.push(taken.and_then(|place| leaving.get_mut(&place)?.pop()));
    }
    blockers
}
