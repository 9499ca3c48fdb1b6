use fnn::export::labels::write_for_cables;
use fnn::files::Stage;
use fnn::settings::Sheet;
use itertools::Itertools;

use super::{FIXTURE, fixture, table};
use crate::common::Scratch;

/// Where the first text of an SVG page starts, in points.
fn first_text(svg: &str) -> [f64; 2] {
    let line = svg.lines().find(|line| line.starts_with("<text")).unwrap();
    [" x=\"", " y=\""]
        .map(|key| line.split(key).nth(1).unwrap().split('"').next().unwrap().parse().unwrap())
}

#[test]
fn nak_takes_512_cable_labels_on_18_pages() {
    let scratch = Scratch::new();
    scratch
        .expect(0, "labels nak.txt --sheet avery-5160 --kind cables")
        .says("512 labels on 18 pages");
    scratch.expect(0, "labels nak.txt --kind cables --start 30").says("512 labels on 19 pages");
    scratch.expect(0, "labels nak.txt --kind nodes").says("64 labels on 3 pages");
    scratch
        .expect(0, "labels nak.txt --kind switches --sheet 50x12mm")
        .says("11 labels on 11 pages");
}

#[test]
fn usual_names_are_legible_on_every_sheet() {
    let scratch = Scratch::new();
    for sheet in Sheet::built_in().map(|(name, _)| name).into_iter().chain(["50x12mm", "2x0.5in"]) {
        let run = scratch.expect(0, &format!("labels nak.txt --sheet {sheet}"));
        assert!(!run.err.contains("warning"), "{sheet}: {}", run.err);
    }
}

#[test]
fn each_avery_sheet_is_centred_on_its_page() {
    for (name, sheet) in Sheet::built_in().into_iter().filter(|(name, _)| name.starts_with("avery"))
    {
        for axis in 0..2 {
            let span = (sheet.grid[axis] - 1) as f64 * sheet.pitch[axis] + sheet.label[axis];
            assert!((2.0 * sheet.margin[axis] + span - sheet.page[axis]).abs() < 0.1, "{name}");
        }
    }
}

#[test]
fn start_offset_and_scale_move_the_print() {
    let scratch = Scratch::new();
    let at = |flags: &str| {
        scratch.expect(0, &format!("labels nak.txt --cable C0001 -o a.svg {flags}"));
        first_text(&scratch.read("a.svg"))
    };
    let [x, y] = at("");
    let near =
        |a: [f64; 2], b: [f64; 2]| assert!((a[0] - b[0]).hypot(a[1] - b[1]) < 0.05, "{a:?} {b:?}");
    near(at("--start 5"), [x + 2.75 * 72.0, y + 72.0]);
    near(at("--offset -2.54,5.08"), [x - 7.2, y + 14.4]);
    near(at("--scale 0.9"), [306.0 + (x - 306.0) * 0.9, 396.0 + (y - 396.0) * 0.9]);
}

#[test]
fn a_reprint_has_only_what_was_chosen() {
    let scratch = Scratch::new();
    let printed = |flags: &str| {
        scratch.expect(0, &format!("labels nak.txt -o a.csv {flags}"));
        table(&scratch, "a.csv").iter().map(|row| row["kind"][..1].to_owned()).join("")
    };
    assert_eq!(printed("--cable C0007,C[0020-0021]"), "cccccc");
    assert_eq!(printed("--node 9"), "ccccccccn");
    assert_eq!(printed("--node 9 --switch 3 --kind nodes,switches"), "ns");
    scratch.expect(2, "labels nak.txt --cable C007").says("there is no cable `C007`");
}

#[test]
fn text_that_will_not_print_well_is_reported() {
    let scratch = Scratch::new();
    scratch.write("design.json", FIXTURE);
    scratch
        .expect(0, "labels . --sheet avery-5167")
        .says("forty-characters-x")
        .says("below 4.5 pt");
    scratch.write("design.json", FIXTURE.replace("n5", "n节点"));
    scratch.expect(0, "labels .").says("font lacks");
}

#[test]
fn bad_flags_are_refused_and_write_nothing() {
    let scratch = Scratch::new();
    for (flags, says) in [
        ("--start 0", "--start"),
        ("--start 31", "from 1 to 30"),
        ("--sheet avery5161", "did you mean"),
        ("--sheet NaNx12mm", "--sheet"),
        ("--scale NaN", "--scale"),
        ("--offset 1e9,0", "--offset"),
        ("--node n[1-9999999999]", "--node"),
        ("--cable C0001 --kind nodes", "no label"),
        ("-o labels.docx", ".pdf"),
    ] {
        scratch.expect(2, &format!("labels nak.txt {flags}")).says(says);
    }
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[test]
fn chosen_cables_get_a_pdf_and_no_cables_get_none() {
    let scratch = Scratch::new();
    let mut stage = Stage::new(&scratch.path("out")).unwrap();
    write_for_cables(&fixture(), &[], "none.pdf", &mut stage).unwrap();
    write_for_cables(&fixture(), &[0, 5], "some.pdf", &mut stage).unwrap();
    assert_eq!(stage.entries(), ["some.pdf"]);
}
