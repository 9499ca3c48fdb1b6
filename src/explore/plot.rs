//! Cost against bandwidth, with a panel for each node count and link speed. Topologies differ in
//! shape as well as colour, so that the plot survives a monochrome print.

use std::io::{self, Write};

use itertools::Itertools;

use super::report::{EXAMPLE_WARNING, money, rate};
use super::{Comparison, Row, Topology};
use crate::draw::{Area, Canvas, MUTED, PAPER, Pen, Point, Rgb, Type, WHITE, svg};
use crate::import::prices::PriceList;
use crate::words::count;

const SIZE: Point = [760.0, 470.0];
const FIELD: Area = Area { x: 84.0, y: 74.0, width: 630.0, height: 346.0 };
const BODY: Type = Type::new(11.0);
const TAG: Type = Type::new(9.0);
const MARK: f32 = 10.0;
const GREY: Rgb = [0xa8, 0xae, 0xb6];

pub fn write(
    comparisons: &[Comparison],
    prices: &PriceList,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut page = Canvas::new(SIZE[0], 0.0);
    let key = [
        "Numbers are rows of the table. Pale ones are beaten. A line runs down to the proved bound.",
    ];
    for line in prices.is_example.then_some(EXAMPLE_WARNING).into_iter().chain(key) {
        page.height += 18.0;
        page.text([24.0, page.height + 4.0], line, BODY.colour(MUTED));
    }
    let panels = comparisons.iter().flat_map(|Comparison { nodes, rows, .. }| {
        let by_speed = rows.iter().into_group_map_by(|row| row.offer.speed).into_iter();
        by_speed
            .sorted_by_key(|group| group.0)
            .map(|(_, rows)| panel(*nodes, &rows, &prices.currency))
    });
    page.paste(Canvas::flow(panels, 2.0 * SIZE[0], 0.0), [0.0, page.height + 8.0]);
    svg::write(&page, "Cost against bandwidth", "px", out)
}

/// An axis in round steps, with every value between its ends.
struct Axis {
    ticks: Vec<f64>,
}

impl Axis {
    /// No step is finer than `unit`.
    fn spanning(values: impl Iterator<Item = f64>, unit: f64) -> Self {
        let (least, most) = values.minmax().into_option().unwrap_or_default();
        let span = (most - least).max(most / 4.0);
        let mut steps =
            (0..24).flat_map(|power| [1.0, 2.0, 5.0].map(|lead| lead * unit * 10_f64.powi(power)));
        let step = steps.find(|step| 6.0 * step > span).unwrap_or(span);
        let (first, last) = (((least / step).ceil() - 1.0).max(0.0), (most / step).floor() + 1.0);
        Self { ticks: (first as u64..=last as u64).map(|at| at as f64 * step).collect() }
    }

    /// How far along the axis a value lies, from 0 to 1.
    fn share(&self, value: f64) -> f32 {
        let (first, last) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        ((value - first) / (last - first)) as f32
    }
}

/// The rows have one link speed.
fn panel(nodes: usize, rows: &[&Row], currency: &str) -> Canvas {
    let mut canvas = Canvas::new(SIZE[0], SIZE[1]);
    let title = format!("{}, {} Gb/s links", count(nodes, "node"), rows[0].offer.link_gbps());
    canvas.text([24.0, 30.0], title, Type::new(15.0).bold());
    let costs = Axis::spanning(rows.iter().map(|row| row.offer.cost() as f64), 100.0);
    let rates = Axis::spanning(rows.iter().flat_map(|row| row.offer.bisection.gbps()), 0.01);
    let across = |cents: f64| FIELD.x + FIELD.width * costs.share(cents);
    let down = |gbps: f64| FIELD.y + FIELD.height * (1.0 - rates.share(gbps));
    let (grid, bottom) = (Pen::new(PAPER, 1.5), FIELD.y + FIELD.height);
    for &cents in &costs.ticks {
        canvas.curve([across(cents), FIELD.y], [across(cents), bottom], grid);
        canvas.text([across(cents), bottom + 16.0], money(cents as u64, currency), TAG.centred());
    }
    for &gbps in &rates.ticks {
        canvas.curve([FIELD.x, down(gbps)], [FIELD.x + FIELD.width, down(gbps)], grid);
        canvas.text([FIELD.x - 6.0, down(gbps) + 3.0], rate(gbps), TAG.right());
    }
    canvas.frame(FIELD, None, Pen::new(MUTED, 0.8));
    canvas.text([FIELD.x + FIELD.width / 2.0, bottom + 36.0], "cost", BODY.centred());
    canvas.text(
        [28.0, FIELD.y + FIELD.height / 2.0],
        "worst bisection, Gb/s",
        BODY.centred().turned(),
    );
    legend(&mut canvas, rows);

    let place = |row: &Row| [across(row.offer.cost() as f64), down(row.offer.bisection.gbps()[1])];
    for row in rows.iter().sorted_by_key(|row| row.beaten_by.is_none()) {
        let colour = if row.beaten_by.is_some() { GREY } else { colour(row.offer.topology) };
        if !row.offer.bisection.is_exact() {
            let foot = [place(row)[0], down(row.offer.bisection.gbps()[0])];
            canvas.curve(place(row), foot, Pen::new(colour, 1.0));
        }
        mark(&mut canvas, place(row), row.offer.topology, colour);
    }
    tags(&mut canvas, &rows.iter().map(|row| (place(row), row.number.to_string())).collect_vec());
    canvas
}

fn legend(canvas: &mut Canvas, rows: &[&Row]) {
    let mut x = FIELD.x + MARK / 2.0;
    for topology in Topology::ALL {
        if rows.iter().any(|row| row.offer.topology == topology) {
            mark(canvas, [x, 56.0], topology, colour(topology));
            canvas.text([x + 11.0, 60.0], topology.name(), BODY);
            x += BODY.width(&topology.name()) + 36.0;
        }
    }
}

fn colour(topology: Topology) -> Rgb {
    match topology {
        Topology::Fnn => [0x0b, 0x4a, 0x9b],
        Topology::Single | Topology::Bonded => [0x00, 0x62, 0x46],
        Topology::LeafSpine { .. } => [0x9c, 0x3a, 0x00],
    }
}

fn around([x, y]: Point, width: f32, height: f32) -> Area {
    Area::new(x - width / 2.0, y - height / 2.0, width, height)
}

fn mark(canvas: &mut Canvas, at: Point, topology: Topology, colour: Rgb) {
    let [x, y] = at;
    let bars = match topology {
        Topology::Fnn => {
            return canvas.frame(around(at, MARK, MARK), Some(colour), Pen::new(WHITE, 0.8));
        }
        Topology::LeafSpine { ratio: 1 } => {
            return canvas.frame(around(at, MARK - 2.0, MARK - 2.0), None, Pen::new(colour, 1.6));
        }
        Topology::LeafSpine { .. } => vec![around(at, MARK, 2.0), around(at, 2.0, MARK)],
        Topology::Single => vec![around(at, MARK + 2.0, 4.0)],
        Topology::Bonded => [-2.5, 2.5].map(|off| around([x, y + off], MARK + 2.0, 3.0)).to_vec(),
    };
    bars.into_iter().for_each(|bar| canvas.fill(bar, colour));
}

/// Writes each text beside its point, on the side where it covers the least.
fn tags(canvas: &mut Canvas, points: &[(Point, String)]) {
    let mut taken = points.iter().map(|(at, _)| around(*at, MARK + 1.0, MARK + 1.0)).collect_vec();
    let overlap = |a: &Area, b: &Area| {
        let across = (a.x + a.width).min(b.x + b.width) - a.x.max(b.x);
        across.max(0.0) * ((a.y + a.height).min(b.y + b.height) - a.y.max(b.y)).max(0.0)
    };
    for ([x, y], text) in points {
        let (width, height) = (TAG.width(text) + 1.0, TAG.size);
        let (aside, above) = ((width + MARK) / 2.0 + 2.0, (height + MARK) / 2.0 + 1.0);
        let sides = [[-1, 0], [0, -1], [1, 0], [0, 1], [-1, -1], [1, 1], [1, -1], [-1, 1]];
        let areas = sides
            .map(|[dx, dy]| around([x + dx as f32 * aside, y + dy as f32 * above], width, height));
        let covered =
            |area: &Area| taken.iter().map(|other| overlap(area, other)).sum::<f32>() as u32;
        let best = areas.into_iter().min_by_key(covered).unwrap_or(areas[0]);
        canvas.text([best.x, best.y + height - 1.0], text, TAG);
        taken.push(best);
    }
}
