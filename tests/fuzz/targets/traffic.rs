//! Pair lists, matrices, Matrix Market and Open MPI monitoring output.
#![no_main]

use fnn::import::{self, PatternContext};
use fnn::plan::Node;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let nodes: Vec<Node> =
        (0..8).map(|at| Node { name: format!("n{at}"), ..Node::default() }).collect();
    for (nodes, ranks_per_node) in [(&nodes[..], 1), (&[][..], 3)] {
        let context = PatternContext { folder: "".as_ref(), ranks_per_node, nodes };
        for (a, b, weight) in import::parse_traffic(bytes, context).unwrap_or_default() {
            assert!(a < b && (nodes.is_empty() || b < 8) && weight.is_finite() && weight >= 0.0);
        }
    }
});
