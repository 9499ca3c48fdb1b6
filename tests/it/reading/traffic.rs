use fnn::import::{PatternContext, parse_traffic};
use fnn::model::Flow;
use fnn::plan::Node;

use crate::common::Scratch;
use crate::tables::workbook;

fn flows_with(
    content: impl AsRef<[u8]>,
    nodes: usize,
    ranks_per_node: usize,
) -> Result<Vec<Flow>, String> {
    let nodes: Vec<Node> =
        (0..nodes).map(|at| Node { name: format!("n{at}"), ..Node::default() }).collect();
    let context = PatternContext { folder: "".as_ref(), ranks_per_node, nodes: &nodes };
    parse_traffic(content.as_ref(), context).map_err(|error| error.to_string())
}

fn flows(content: impl AsRef<[u8]>) -> Result<Vec<Flow>, String> {
    flows_with(content, 4, 1)
}

#[test]
fn pair_lists_read_alike_however_they_are_saved() {
    for text in [
        "0,1\n3,2\n",
        "a,b\r\n0,1\r\n\r\n2,3\r\n1,0\r\n2,2\r\n",
        "# halo exchange\n0 1 # east\n2   3\n",
        "Pairs that talk\n\nfirst;second\n0;1\n2;3\n",
        "n0\tN1\nn3.example.org\tn2\n",
        "0.0e+00 1.0e+00\n2.0e+00 3.0e+00\n",
        "id,to,from\n7,1,0\n8,3,2\n",
    ] {
        assert_eq!(flows(text), Ok(vec![(0, 1, 0.0), (2, 3, 0.0)]), "{text}");
    }
}

#[test]
fn every_form_of_weighted_traffic_gives_the_same_flows() {
    let listed = "source,destination,bytes\n0,1,3\n1,0,3\n2,3,1\n0,2,0\n";
    let forms = [
        listed,
        "0;1;5,5\n1;0;0,5\n2;3;1\n1;2;0\n",
        "weight,b,a\n6,n1,n0\n1e0,n3,n2\n",
        "0 3 0 0 \n3 0 0 0 \n0 0 9 1 \n0 0 0 0 \n",
        ",n1,n0,n2,n3\nn1,,3,,\nn0,3,,,\nn2,,,,1\nn3,,,,\n",
        "rank,0,1,2,3\n0,0,6,0,0\n1,0,0,0,0\n2,0,0,0,0\n3,0,0,1,0\n",
        "n0,n1,n2,n3\n0,6,0,0\n0,0,0,0\n0,0,0,0\n0,0,1,0\n",
        "%%MatrixMarket matrix coordinate real general\n% made up\n4 4 3\n1 2 -4\n2 1 2\n4 3 1\n",
        "%%matrixmarket MATRIX coordinate real symmetric\n4 4 2\n2 1 3\n3 4 0.5\n",
        "%%MatrixMarket matrix array real symmetric\n4 4\n0\n3\n0\n0\n0\n0\n0\n0\n0.5\n0\n",
    ];
    for content in forms.map(Vec::from).into_iter().chain([workbook(&[("Traffic", listed)], None)])
    {
        assert_eq!(
            flows(&content),
            Ok(vec![(0, 1, 6.0), (2, 3, 1.0)]),
            "{}",
            String::from_utf8_lossy(&content)
        );
    }
}

#[test]
fn ranks_on_one_node_are_summed_and_their_own_traffic_is_dropped() {
    assert_eq!(
        flows_with("0,1,9\n0,2,1\n3,1,2\n7,0,4\n", 4, 2),
        Ok(vec![(0, 1, 3.0), (0, 3, 4.0)])
    );
    assert!(flows("0,1\n7,0\n").unwrap_err().contains("--ranks-per-node"));
    assert_eq!(flows_with("0,700\n", 0, 1), Ok(vec![(0, 700, 0.0)]));
}

#[test]
fn three_rows_of_three_say_how_to_settle_them() {
    let text = "0 1 2\n1 0 3\n2 3 0\n";
    assert!(flows(text).unwrap_err().contains("`# matrix` or `a,b,weight`"));
    assert_eq!(flows(format!("# matrix\n{text}")), Ok(vec![(0, 1, 2.0), (0, 2, 4.0), (1, 2, 6.0)]));
    assert_eq!(flows(format!("a,b,weight\n{text}")), Ok(vec![(0, 1, 5.0)]));
    assert_eq!(flows("0,1,50\n1,2,60\n2,3,70\n").unwrap().len(), 3);
    assert_eq!(flows("0,50,0\n50,0,0\n0,0,0\n"), Ok(vec![(0, 1, 100.0)]));
}

#[test]
fn every_bad_line_of_a_traffic_file_is_reported() {
    let error = flows("1O;1;1\n0;1;-1\n0;1;NaN\n0;n9;1\n0;1;1,234\n0;1\n0;1;1.200\n").unwrap_err();
    assert!((1..=7).all(|line| error.contains(&format!("error: {line}: "))), "{error}");
    let banner = "%%MatrixMarket matrix coordinate pattern general\n";
    for (rest, cause) in
        [("4 4 2\n1 2\n", "promises 2"), ("4 4 1\n0 1\n", "from 1 to 4"), ("4 3 0\n", "square")]
    {
        assert!(flows(format!("{banner}{rest}")).unwrap_err().contains(cause), "{rest}");
    }
    assert!(flows("").unwrap_err().contains("no traffic"));
}

#[test]
fn open_mpi_output_counts_each_byte_once() {
    let scratch = Scratch::new();
    scratch.write("wiring.txt", "sw1: n0 n1\nsw2: n1 n2\n");
    for (rank, peer, bytes) in [(0, 1, 200), (1, 2, 300), (2, 0, 200)] {
        let text = format!(
            "# POINT TO POINT\nE\t{rank}\t{peer}\t{bytes} bytes\t1 msgs sent\t0,1,0\nI\t{rank}\t{peer}\t100 bytes\t2 msgs sent\n\
             # OSC\n# COLLECTIVES\nC\t{rank}\t{peer}\t100 bytes\t2 msgs sent\nD\tMPI_COMM_WORLD\tprocs: 0,1,2\nA2A\t{rank}\t100 bytes\t2 msgs sent\n"
        );
        scratch.write(&format!("run/mon.{rank}.prof"), text);
    }
    let verify = |status, file| {
        scratch.expect(status, &format!("verify wiring.txt --json --require file:{file}"))
    };
    assert_eq!(verify(1, "run").json()["traffic_share"], 0.7);
    assert_eq!(verify(1, "run/mon").json()["traffic_share"], 0.7);
    assert_eq!(verify(0, "run/mon.0.prof").json()["required_pairs"], 1);
    assert_eq!(verify(0, "run --ranks-per-node 2").json()["required_pairs"], 1);
    scratch.write("run/other.1.prof", "");
    verify(2, "run").says("several runs");
    verify(2, "run/other").says("other.0.prof is missing");
}
