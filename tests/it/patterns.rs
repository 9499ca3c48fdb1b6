//! Each pattern against its definition.

use fnn::model::{Groups, Needs, Pattern};
use itertools::Itertools;

fn needs(text: &str, nodes: usize) -> fnn::Result<Needs> {
    let patterns: Vec<Pattern> = text.split(' ').map(str::parse).try_collect()?;
    let groups = Groups::from([("odd".into(), vec![1, 3, 5]), ("disk".into(), vec![4])]);
    Needs::new(&patterns, &patterns, nodes, &groups)
}

fn pairs(text: &str, nodes: usize) -> Vec<(u32, u32)> {
    needs(text, nodes).unwrap().required.pairs().map(|pair| (pair.a, pair.b)).collect()
}

#[test]
fn grids_agree_with_distances_between_coordinates() {
    let sizes = [4_u32, 2, 1, 5];
    let gaps = |a: u32, b: u32| {
        let strides = [1, 4, 8, 8];
        (0..4)
            .map(|axis| (a / strides[axis] % sizes[axis]).abs_diff(b / strides[axis] % sizes[axis]))
            .collect_vec()
    };
    let wrapped =
        |a, b| gaps(a, b).iter().zip(sizes).map(|(&gap, size)| gap.min(size - gap)).collect_vec();
    let such = |is_pair: &dyn Fn(u32, u32) -> bool| {
        (0..40).tuple_combinations().filter(|&(a, b)| is_pair(a, b)).collect_vec()
    };
    assert_eq!(pairs("mesh:4x2x1x5", 42), such(&|a, b| gaps(a, b).iter().sum::<u32>() == 1));
    assert_eq!(pairs("torus:4x2x1x5", 42), such(&|a, b| wrapped(a, b).iter().sum::<u32>() == 1));
    assert_eq!(
        pairs("stencil:4x2x1x5", 42),
        such(&|a, b| wrapped(a, b).iter().all(|&gap| gap <= 1))
    );
    assert_eq!(
        pairs("lines:4x2x1x5", 42),
        such(&|a, b| gaps(a, b).iter().filter(|&&gap| gap > 0).count() == 1)
    );
    assert_eq!(
        [pairs("stencil:4x4", 16).len(), pairs("stencil:4x4x4", 64).len()],
        [16 * 8 / 2, 64 * 26 / 2]
    );
}

#[test]
fn small_patterns_give_the_pairs_worked_out_by_hand() {
    assert_eq!(pairs("ring", 4), [(0, 1), (0, 3), (1, 2), (2, 3)]);
    assert_eq!(pairs("hypercube", 5), [(0, 1), (0, 2), (0, 4), (1, 3), (2, 3)]);
    assert_eq!(pairs("bit-reversal", 8), [(1, 4), (3, 6)]);
    assert_eq!(pairs("shuffle", 8), [(1, 2), (1, 4), (2, 4), (3, 5), (3, 6), (5, 6)]);
    assert_eq!(pairs("binomial-tree", 7), [(0, 1), (0, 2), (0, 4), (2, 3), (4, 5), (4, 6)]);
    assert_eq!(pairs("transpose", 10), [(1, 3), (2, 6), (5, 7)]);
    assert_eq!(pairs("transpose:3x2", 6), [(1, 2), (1, 3), (2, 4), (3, 4)]);
    assert_eq!(pairs("bruck", 16).len(), 16 * 3 + 8);
    assert_eq!(pairs("odd/mesh:3", 6), [(1, 3), (3, 5)]);
    assert_eq!(pairs("odd/to:disk", 6), [(1, 4), (3, 4), (4, 5)]);
    assert_eq!(pairs("to:disk", 6).len(), 5);
    assert_eq!(pairs("ring hypercube bit-reversal shuffle bruck transpose", 1), []);
}

#[test]
fn kasy0_has_1536_pairs() {
    assert_eq!(pairs("ring lines:16x8 lines:8x4x4 bit-reversal hypercube", 128).len(), 1536);
}

#[test]
fn a_pair_needs_the_most_links_that_any_pattern_asks() {
    let Needs { required, preferred } = needs("all ring@3", 6).unwrap();
    assert_eq!(
        [required.links(0, 1), required.links(0, 2), preferred.links(1, 0), preferred.links(0, 2)],
        [3, 1, 3, 2]
    );
}

#[test]
fn bad_patterns_name_the_way_out() {
    for (text, way_out) in [
        ("hypercub", "did you mean `hypercube`"),
        ("torus", "torus:8x4x4"),
        ("torus:0x4", "8x4x4"),
        ("torus:99999x99999", "131,072"),
        ("torus:4x4", "spans 16 nodes"),
        ("ring@0", "1 to 64"),
        ("to:disks", "did you mean `disk`"),
    ] {
        let error = needs(text, 6).unwrap_err().to_string();
        assert!(error.contains(way_out), "{error}");
    }
    assert!(needs("lines:131072", 131_072).unwrap_err().to_string().contains("20,000,000"));
}
