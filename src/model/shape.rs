//! The named communication patterns, as pairs of ranks. The first axis of a grid varies fastest.

use crate::words::{number, suggestion};
use crate::{Error, Result, limits};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Shape {
    All,
    Ring,
    Hypercube,
    BitReversal,
    Shuffle,
    Tree,
    Bruck,
    Torus(Vec<usize>),
    Mesh(Vec<usize>),
    Lines(Vec<usize>),
    Stencil(Vec<usize>),
    /// Without a grid, the largest square that the ranks fill.
    Transpose(Option<[usize; 2]>),
    /// Every rank to each node of a group.
    To(String),
    File(String),
}

const NAMES: [&str; 14] = [
    "all",
    "ring",
    "hypercube",
    "bit-reversal",
    "shuffle",
    "binomial-tree",
    "bruck",
    "torus",
    "mesh",
    "lines",
    "stencil",
    "transpose",
    "to",
    "file",
];

impl Shape {
    pub fn parse(name: &str, argument: Option<&str>) -> Result<Self> {
        let name = name.to_lowercase().replace('_', "-");
        let needed = |example: &str| {
            argument.filter(|text| !text.is_empty()).ok_or_else(|| {
                Error::new(format!("`{name}` needs a value"))
                    .hint(format!("write it as in `{name}:{example}`"))
            })
        };
        let plain = |shape: Self| match argument {
            None => Ok(shape),
            Some(_) => Err(Error::new(format!("`{name}` takes no value"))
                .hint("drop the colon and what follows it")),
        };
        match name.as_str() {
            "all" => plain(Self::All),
            "ring" => plain(Self::Ring),
            "hypercube" => plain(Self::Hypercube),
            "bit-reversal" => plain(Self::BitReversal),
            "shuffle" => plain(Self::Shuffle),
            "binomial-tree" | "binomial" | "tree" => plain(Self::Tree),
            "bruck" => plain(Self::Bruck),
            "torus" => grid(needed("8x4x4")?).map(Self::Torus),
            "mesh" => grid(needed("8x4x4")?).map(Self::Mesh),
            "lines" => grid(needed("16x8")?).map(Self::Lines),
            "stencil" => grid(needed("8x8")?).map(Self::Stencil),
            "transpose" => {
                match argument.map(grid).transpose()?.as_deref() {
                    None => Ok(Self::Transpose(None)),
                    Some(&[width, height]) => Ok(Self::Transpose(Some([width, height]))),
                    Some(_) => Err(Error::new("`transpose` takes two axes")
                        .hint("write it as in `transpose:8x8`")),
                }
            }
            "to" => Ok(Self::To(needed("storage")?.to_owned())),
            "file" => Ok(Self::File(needed("pairs.csv")?.to_owned())),
            _ => {
                Err(Error::new(format!("there is no pattern `{name}`"))
                    .hint(suggestion(&name, &NAMES)))
            }
        }
    }

    pub fn axes(&self) -> Option<&[usize]> {
        match self {
            Self::Torus(axes) | Self::Mesh(axes) | Self::Lines(axes) | Self::Stencil(axes) => {
                Some(axes)
            }
            Self::Transpose(Some(axes)) => Some(axes),
            _ => None,
        }
    }

    /// At least as many pairs as `visit` gives.
    pub fn most_pairs(&self, ranks: usize) -> usize {
        let ranks = self.axes().map_or(ranks, |axes| axes.iter().product());
        match self {
            Self::All => ranks * ranks.saturating_sub(1) / 2,
            Self::Hypercube | Self::Bruck => ranks * bits(ranks) as usize,
            Self::Torus(axes) | Self::Mesh(axes) => {
                ranks * axes.iter().filter(|&&size| size > 1).count()
            }
            Self::Lines(axes) => ranks * axes.iter().map(|size| size - 1).sum::<usize>() / 2,
            Self::Stencil(axes) => {
                ranks * axes.iter().map(|&size| size.min(3)).product::<usize>() / 2
            }
            _ => ranks,
        }
    }

    /// Gives each pair at least once. A pair may name one rank twice, or a rank past the last.
    pub fn visit(&self, ranks: usize, pair: &mut dyn FnMut(usize, usize)) {
        let bits = bits(ranks);
        for rank in 0..self.axes().map_or(ranks, |axes| axes.iter().product()) {
            let mut to = |other: usize| pair(rank, other);
            match self {
                Self::All => (0..rank).for_each(to),
                Self::Ring => to((rank + 1) % ranks),
                Self::Hypercube => (0..bits).for_each(|bit| to(rank | 1 << bit)),
                Self::BitReversal => to(rank.reverse_bits().unbounded_shr(usize::BITS - bits)),
                Self::Shuffle if rank + 1 < ranks => to(2 * rank % (ranks - 1)),
                Self::Tree => to(rank & rank.saturating_sub(1)),
                Self::Bruck => (0..bits).for_each(|bit| to((rank + (1 << bit)) % ranks)),
                Self::Torus(axes) => along(axes, rank).for_each(|axis| to(axis.moved(rank, 1))),
                Self::Mesh(axes) => along(axes, rank)
                    .filter(|axis| axis.at + 1 < axis.size)
                    .for_each(|axis| to(rank + axis.stride)),
                Self::Lines(axes) => along(axes, rank)
                    .for_each(|axis| (1..=axis.at).for_each(|step| to(rank - step * axis.stride))),
                Self::Stencil(axes) => {
                    let mut around = vec![rank];
                    for axis in along(axes, rank) {
                        let steps = &[0, 1, axis.size - 1][..axis.size.min(3)];
                        around = itertools::iproduct!(around, steps)
                            .map(|(other, &step)| axis.moved(other, step))
                            .collect();
                    }
                    around.into_iter().filter(|&other| other > rank).for_each(to);
                }
                Self::Transpose(axes) => {
                    let [width, height] = axes.unwrap_or([ranks.isqrt(); 2]);
                    if rank < width * height {
                        to(rank % width * height + rank / width);
                    }
                }
                Self::Shuffle | Self::To(_) | Self::File(_) => {}
            }
        }
    }
}

fn bits(ranks: usize) -> u32 {
    ranks.next_power_of_two().trailing_zeros()
}

fn grid(text: &str) -> Result<Vec<usize>> {
    let axes: Option<Vec<usize>> = text
        .split(['x', 'X', '×'])
        .map(|size| size.parse().ok().filter(|&size| size > 0))
        .collect();
    let axes = axes.ok_or_else(|| {
        Error::new(format!("`{text}` is not a grid")).hint("write sizes from 1 up, as in `8x4x4`")
    })?;
    if axes.iter().fold(1, |product: usize, &size| product.saturating_mul(size)) > limits::NODES {
        return Err(Error::new(format!("the grid `{text}` is too large"))
            .hint(format!("fnn takes at most {} nodes", number(limits::NODES))));
    }
    Ok(axes)
}

/// A rank's place on one axis of a grid.
struct Axis {
    size: usize,
    stride: usize,
    at: usize,
}

impl Axis {
    fn moved(&self, rank: usize, step: usize) -> usize {
        rank - self.at * self.stride + (self.at + step) % self.size * self.stride
    }
}

fn along(axes: &[usize], rank: usize) -> impl Iterator<Item = Axis> {
    axes.iter().filter(|&&size| size > 1).scan(1, move |next, &size| {
        let stride = std::mem::replace(next, *next * size);
        Some(Axis { size, stride, at: rank / stride % size })
    })
}
