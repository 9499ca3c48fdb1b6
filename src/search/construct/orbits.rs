//! The search for the first switch of each wheel of a cyclic cover. It weights the classes of pairs
//! that stay short, as `repair` weights pairs.

use rand::RngExt;

use crate::model::Wiring;
use crate::search::budget::{Budget, Rng};

/// `length` kinds of node, with `size` twins of each.
#[derive(Debug, Clone, Copy)]
pub struct Wheel {
    pub length: usize,
    pub size: u32,
}

#[derive(Debug, Clone)]
pub struct Wheels {
    pub nodes: Vec<Wheel>,
    /// The length of each wheel of switches.
    pub switches: Vec<usize>,
    pub ports: u32,
    pub nics: u32,
    pub links: u8,
}

#[derive(Clone, Copy)]
struct Kind {
    wheel: usize,
    /// The first kind of its wheel.
    first: usize,
    length: usize,
    size: u32,
}

/// The first switch of a wheel. A turn of `length` steps must leave it as it is, so kinds join and
/// leave it in whole *spokes*.
#[derive(Clone)]
struct Base {
    length: usize,
    members: Vec<usize>,
    load: u32,
}

struct State<'a> {
    wheels: &'a Wheels,
    kinds: Vec<Kind>,
    class_of: Vec<u32>,
    /// By class: one of its pairs of kinds, and how many pairs of nodes it has.
    samples: Vec<(usize, usize)>,
    nodes: Vec<u32>,
    /// Meetings, less those that are needed.
    slack: Vec<i32>,
    weight: Vec<i32>,
    cost: i32,
    bases: Vec<Base>,
    /// By wheel: the cables of all its kinds.
    cables: Vec<usize>,
    work: u64,
}

/// The fewest short pairs of nodes that were reached, with the wiring, if that is under `to_beat`.
pub fn search(
    wheels: &Wheels,
    to_beat: u64,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Option<(u64, Wiring)> {
    let mut state = State::new(wheels);
    let classes = state.samples.len();
    let mut best = (to_beat, None);
    // The step at which each kind last joined or left each base.
    let mut touched = vec![0; state.bases.len() * state.kinds.len()];
    let (mut step, mut patience) = (4, 3 * classes + 20);
    let mut own_best = u64::MAX;
    while step < patience && budget.spend(std::mem::take(&mut state.work) + 2 * classes as u64) {
        step += 1;
        let short = (0..classes).filter(|&class| state.slack[class] < 0);
        let (count, pairs) = short.clone().fold((0, 0), |(count, pairs), class| {
            (count + 1, pairs + u64::from(state.nodes[class]))
        });
        if pairs < own_best {
            own_best = pairs;
            // A search that is nearly there gets longer.
            if count <= 2 + classes / 30 {
                patience = patience.max(step + 10 * classes);
            }
        }
        if pairs < best.0 {
            best = (pairs, Some(state.bases.clone()));
        }
        let Some(class) = short.clone().nth(rng.random_range(0..count.max(1))) else { break };
        match state.best_swap(class as u32, &touched, step, rng) {
            Some((cost, base, joins, leaves)) if cost <= state.cost => {
                if cost == state.cost {
                    state.raise(class);
                }
                for (kind, way) in leaves.map(|kind| (kind, -1)).into_iter().chain([(joins, 1)]) {
                    state.turn_spoke(base, kind, way);
                    state
                        .spoke(base, kind)
                        .for_each(|kind| touched[base * state.kinds.len() + kind] = step);
                }
            }
            _ => state.raise(class),
        }
        if step % (1 + classes / 2) == 0 {
            state.decay();
        }
    }
    best.1.map(|bases| (best.0, state.wiring(&bases)))
}

impl<'a> State<'a> {
    fn new(wheels: &'a Wheels) -> Self {
        let mut kinds: Vec<Kind> = Vec::new();
        for (wheel, &Wheel { length, size }) in wheels.nodes.iter().enumerate() {
            kinds.extend(std::iter::repeat_n(
                Kind { wheel, first: kinds.len(), length, size },
                length,
            ));
        }
        let count = kinds.len();
        let next: Vec<usize> = kinds
            .iter()
            .enumerate()
            .map(|(at, kind)| kind.first + (at - kind.first + 1) % kind.length)
            .collect();
        let mut samples = Vec::new();
        let (mut class_of, mut span, mut nodes) =
            (vec![u32::MAX; count * count], Vec::new(), Vec::new());
        for (mut a, mut b) in (0..count)
            .filter(|&a| kinds[a].first == a)
            .flat_map(|a| (a + 1..count).map(move |b| (a, b)))
        {
            let mut pairs = 0;
            while class_of[a * count + b] == u32::MAX {
                (class_of[a * count + b], class_of[b * count + a]) =
                    (span.len() as u32, span.len() as u32);
                (a, b, pairs) = (next[a], next[b], pairs + 1);
            }
            if pairs > 0 {
                span.push(pairs);
                samples.push((a.min(b), a.max(b)));
                nodes.push(pairs * kinds[a].size * kinds[b].size);
            }
        }
        Self {
            slack: span.iter().map(|&pairs| -(pairs as i32) * i32::from(wheels.links)).collect(),
            weight: vec![1; span.len()],
            cost: span.len() as i32,
            bases: wheels
                .switches
                .iter()
                .map(|&length| Base { length, members: Vec::new(), load: 0 })
                .collect(),
            cables: vec![0; wheels.nodes.len()],
            work: 2000 + 2 * (count * count) as u64,
            wheels,
            kinds,
            class_of,
            samples,
            nodes,
        }
    }

    fn turned(&self, kind: usize, steps: usize) -> usize {
        let Kind { first, length, .. } = self.kinds[kind];
        first + (kind - first + steps) % length
    }

    /// The kinds that a whole turn of the base's wheel carries `kind` through.
    fn spoke(&self, base: usize, kind: usize) -> impl Iterator<Item = usize> + use<> {
        let (Kind { first, length, .. }, steps) = (self.kinds[kind], self.bases[base].length);
        let next = move |&at: &usize| {
            if steps == length {
                None
            } else {
                Some(first + (at - first + steps) % length).filter(|&next| next != kind)
            }
        };
        std::iter::successors(Some(kind), next)
    }

    /// Adds the spoke of `kind` to a base if `way` is 1, and takes it off if it is -1.
    fn turn_spoke(&mut self, base: usize, kind: usize, way: i32) {
        for kind in self.spoke(base, kind) {
            let Base { length, members, load } = &mut self.bases[base];
            if way < 0 {
                members.swap_remove(
                    members.iter().position(|&member| member == kind).expect("spokes are whole"),
                );
            }
            let classes = &self.class_of[kind * self.kinds.len()..][..self.kinds.len()];
            for &member in members.iter() {
                let class = classes[member] as usize;
                let was_short = self.slack[class] < 0;
                self.slack[class] += way * *length as i32;
                self.cost +=
                    (i32::from(self.slack[class] < 0) - i32::from(was_short)) * self.weight[class];
            }
            if way > 0 {
                members.push(kind);
            }
            *load = load.wrapping_add_signed(way * self.kinds[kind].size as i32);
            let cables = &mut self.cables[self.kinds[kind].wheel];
            *cables = cables.wrapping_add_signed(way as isize * *length as isize);
            self.work += 10 + 2 * members.len() as u64;
        }
    }

    fn fits(&self, base: usize, kind: usize) -> bool {
        let Kind { wheel, length, .. } = self.kinds[kind];
        self.bases[base].load <= self.wheels.ports
            && self.cables[wheel] <= self.wheels.nics as usize * length
    }

    /// The cheapest way to make a pair of `class` meet: its cost, base, and who joins and leaves.
    fn best_swap(
        &mut self,
        class: u32,
        touched: &[usize],
        step: usize,
        rng: &mut Rng,
    ) -> Option<(i32, usize, usize, Option<usize>)> {
        let count = self.kinds.len();
        let is_free = |base: usize, kind: usize| touched[base * count + kind] + 2 < step;
        let mut offers: Vec<(usize, usize, usize)> = Vec::new();
        let (a, b) = self.samples[class as usize];
        for (base, Base { members, .. }) in self.bases.iter().enumerate() {
            for (from, to) in [(a, b), (b, a)] {
                for &anchor in members
                    .iter()
                    .filter(|&&member| self.kinds[member].first == self.kinds[from].first)
                {
                    let turns =
                        self.kinds[from].length * rng.random_range(1..=self.kinds[to].length);
                    offers.push((base, anchor, self.turned(to, anchor + turns - from)));
                }
            }
            if self.bases[base].load + 2 * self.kinds[a].size <= self.wheels.ports {
                offers.push((
                    base,
                    usize::MAX,
                    self.turned(a, rng.random_range(0..self.kinds[a].length)),
                ));
            }
            self.work += 4 * members.len() as u64;
        }
        let (mut best, mut best_key) = (None, (i32::MAX, 0));
        let mut members = Vec::new();
        for (base, anchor, joins) in offers {
            if !is_free(base, joins) || self.bases[base].members.contains(&joins) {
                continue;
            }
            members.clone_from(&self.bases[base].members);
            self.turn_spoke(base, joins, 1);
            let mut offer = |cost: i32, leaves: Option<usize>| {
                let key = (cost, rng.random::<u32>());
                if key < best_key {
                    (best, best_key) = (Some((cost, base, joins, leaves)), key);
                }
            };
            if self.fits(base, joins) {
                offer(self.cost, None);
            } else {
                for &leaves in
                    members.iter().filter(|&&member| member != anchor && is_free(base, member))
                {
                    self.turn_spoke(base, leaves, -1);
                    if self.fits(base, joins) {
                        offer(self.cost, Some(leaves));
                    }
                    self.turn_spoke(base, leaves, 1);
                }
            }
            self.turn_spoke(base, joins, -1);
        }
        best
    }

    fn raise(&mut self, class: usize) {
        self.weight[class] += 1;
        self.cost += i32::from(self.slack[class] < 0);
    }

    fn decay(&mut self) {
        self.weight.iter_mut().for_each(|weight| *weight -= (*weight + 2) / 4);
        self.cost = self
            .weight
            .iter()
            .zip(&self.slack)
            .map(|(weight, &slack)| i32::from(slack < 0) * weight)
            .sum();
    }

    fn wiring(&self, bases: &[Base]) -> Wiring {
        let switches = bases.iter().flat_map(|base| {
            (0..base.length).map(|steps| {
                base.members.iter().map(|&kind| self.turned(kind, steps) as u32).collect()
            })
        });
        let kinds = Wiring::new(self.kinds.len(), switches.collect());
        kinds.cloned(&self.kinds.iter().map(|kind| kind.size).collect::<Vec<u32>>())
    }
}
