use fnn::explore::{EXAMPLE_PRICES, node_counts};
use fnn::import::prices::PriceList;

const CLEAN: &str =
    "kind,name,ports,gbps,price\nswitch,big,48,2.5,1299.5\nnic,card,2,10,80\ncable,cord,,10,4.25\n";

fn parse(text: &str) -> PriceList {
    PriceList::parse(text.as_bytes()).unwrap()
}

fn refusal(text: &str) -> String {
    PriceList::parse(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_list_reads_the_same_however_it_is_saved() {
    let clean = parse(CLEAN).parts;
    assert_eq!(
        (clean[0].ports.count, clean[0].ports.speed, clean[0].price),
        (48, 2500, Some(129_950))
    );
    for (text, currency) in [
        (
            "Kind;Name;Ports;Gb/s;Price\r\nSwitch;big;48;2,5;1.299,50 €\r\n\r\nNIC;card;2;10;80 €\r\nCable;cord;;10;4,25 €",
            "€",
        ),
        (
            "Quote of May\n\nprice,name,kind,speed,ports\n\"$1,299.50\",big,switch,2.5GbE,48\n$80,card,nic,10 Gb/s,2.0\n4.25,cord,cable,10G,-\nTotal,,,,",
            "$",
        ),
        (
            "kind\tname\tports\tspeed (Mb/s)\tprice\nswitch\tbig\t48\t2500\tCHF 1'299.50\nnic\tcard\t2\t1.0E+04\t80\ncable\tcord\t1\t10G\t4.25",
            "CHF",
        ),
    ] {
        let list = parse(text);
        assert_eq!((&list.parts, list.currency.as_str()), (&clean, currency), "{text}");
    }
}

#[test]
fn a_mark_before_three_digits_is_read_only_where_the_list_settles_it() {
    let price = |big: &str, cord: &str| {
        let text = format!(
            "kind;name;ports;gbps;price\nswitch;big;48;1;{big}\nnic;card;1;1;9\ncable;cord;;1;{cord}"
        );
        PriceList::parse(text.as_bytes()).map(|list| list.parts[0].price.unwrap())
    };
    assert_eq!(price("1,299", "4.50"), Ok(129_900));
    assert_eq!(price("1.299", "4,50"), Ok(129_900));
    assert_eq!(price("$1,299", "4"), Ok(129_900));
    assert!(price("1.299", "4").unwrap_err().to_string().contains("may be 1.299 or 1299"));
}

#[test]
fn a_faulty_list_is_refused_with_its_line_and_cause() {
    for (old, new, message) in [
        ("1299.5", "1,299.5", "2: this row has more cells"),
        ("1299.5", "-5", "2: `-5` is not a price"),
        ("1299.5", "NaN", "is not a price"),
        ("1299.5", "1.3k", "is not a price"),
        ("1299.5", "1e30", "is not a price"),
        ("1299.5", "99999999999", "is not a price"),
        ("1299.5", "", "`big` has no price"),
        ("1299.5\nnic,card,2,10,80", "$12\nnic,card,2,10,€80", "3: this price is in €"),
        ("48", "0", "0 ports is out of range"),
        ("48", "5000", "5,000 ports is out of range"),
        ("48", "4.5", "is not a number of ports"),
        ("2.5", "0", "is not a speed"),
        ("2.5", "-1", "is not a speed"),
        ("switch", "swich", "did you mean `switch`?"),
        ("cord,", "cord,4", "a cable joins two ports"),
        (",price", ",amount", "1: there is no column `price`"),
        ("cable,cord,,10,4.25", "", "the list has no cable"),
    ] {
        let error = refusal(&CLEAN.replace(old, new));
        assert!(error.contains(message), "{new}: {error}");
    }
    assert!(refusal("").contains("no row names the columns"));
    assert!(
        refusal(&[CLEAN, &"nic,x,1,1,1\n".repeat(500)].concat()).contains("more than 500 parts")
    );
}

#[test]
fn only_example_prices_are_marked_as_such() {
    assert!(parse(EXAMPLE_PRICES).is_example && !parse(CLEAN).is_example);
}

#[test]
fn a_range_of_nodes_includes_both_ends() {
    assert_eq!(node_counts("64-128").unwrap(), [64, 80, 96, 112, 128]);
    assert_eq!(node_counts("10..25:10,7,20").unwrap(), [7, 10, 20, 25]);
    for text in ["", "1", "-4", "9-8", "4,096", "8-9:0", "2-131072:1", "131073", "x"] {
        assert!(node_counts(text).is_err(), "{text}");
    }
}
