//! Which nodes are on which switches: every cable drawn, a card for each switch, or charts.

use itertools::Itertools;

use super::charts::histogram;
use super::{BODY, Figure, PAGE_WIDTH, SMALL, classes, switch_and_colour, tiled};
use crate::draw::{Area, Canvas, MUTED, PAPER, Pen, Point, RULE, Type};
use crate::export::Kit;
use crate::export::swatch::{chip, swatch};
use crate::plan::{Cable, Look};
use crate::words::count;

/// Past these, drawn cables are only a tangle.
const DRAWN_CABLES: usize = 400;
const DRAWN_NODES: usize = 128;
const DRAWN_SWITCHES: usize = 32;
const DRAWN_NICS: usize = 8;

pub fn detail(kit: &Kit) -> Figure {
    let plan = kit.plan;
    let nics = kit.on_node.iter().map(Vec::len).max().unwrap_or(0);
    let sizes = [plan.cables.len(), plan.nodes.len(), plan.switches.len(), nics];
    let limits = [DRAWN_CABLES, DRAWN_NODES, DRAWN_SWITCHES, DRAWN_NICS];
    if sizes.iter().zip(limits).all(|(&size, limit)| size <= limit) {
        let caption = "Two nodes talk through the switches that they share. Each node's tabs give \
                       switch:port for its NICs, from left to right.";
        return Figure::new(Drawing::new(kit, nics).draw(), caption);
    }
    let name = BODY.widest(plan.nodes.iter().map(|node| &node.name)) + 10.0;
    let cards = (0..plan.switches.len()).map(|switch| card(kit, switch, name));
    let caption = "Each card is a switch and its nodes. Two nodes on one card talk through it.";
    Figure::new(tiled(cards, 14.0), caption)
}

/// Nodes down both sides, and switches down the middle.
struct Drawing<'a> {
    kit: &'a Kit<'a>,
    nics: usize,
    tab_width: f32,
    /// The nodes on the left.
    rows: usize,
    left: Area,
    middle: Area,
    right: Area,
}

impl<'a> Drawing<'a> {
    fn new(kit: &'a Kit, nics: usize) -> Self {
        let (nodes, switches) = (kit.plan.nodes.len(), kit.plan.switches.len());
        let rows = nodes.div_ceil(2);
        let height =
            (rows as f32 * 24.0).max(switches as f32 * 56.0).max(rows.min(6) as f32 * 56.0);
        let tab_width = SMALL.widest(kit.plan.cables.iter().map(|cable| tab(kit, cable))) + 18.0;
        let name = BODY.bold().widest((0..nodes).map(|node| kit.node_title(node))) + 14.0;
        let titles = (0..switches).flat_map(|one| [kit.switch_title(one), kit.colour(one).into()]);
        let reach = (height * 0.33).clamp(110.0, 300.0);
        let left = Area::new(0.0, 0.0, name + tab_width * nics as f32 + 2.0, height);
        let middle = Area::new(left.width + reach, 0.0, BODY.bold().widest(titles) + 50.0, height);
        let right = Area { x: middle.x + middle.width + reach, ..left };
        Self { kit, nics, tab_width, rows, left, middle, right }
    }

    fn node_box(&self, node: usize) -> Area {
        let side = if node < self.rows { self.left } else { self.right };
        let row = side.row(node % self.rows, self.rows);
        row.inset(0.0, (row.height - 28.0).max(4.0) / 2.0)
    }

    fn switch_box(&self, switch: usize) -> Area {
        let row = self.middle.row(switch, self.kit.plan.switches.len());
        row.inset(0.0, (row.height - 56.0).max(14.0) / 2.0)
    }

    fn draw(&self) -> Canvas {
        let mut canvas = Canvas::new(self.right.x + self.right.width, self.right.height);
        for switch in 0..self.kit.plan.switches.len() {
            let cables = self.kit.cables_of(switch).map(|(_, cable)| cable);
            let (left, right): (Vec<_>, Vec<_>) =
                cables.sorted_by_key(|cable| cable.node).partition(|cable| cable.node < self.rows);
            self.draw_cables(&mut canvas, &left, true);
            self.draw_cables(&mut canvas, &right, false);
            canvas.group(classes(None, Some(switch)), |canvas| self.draw_switch(canvas, switch));
        }
        (0..self.kit.plan.nodes.len()).for_each(|node| self.draw_node(&mut canvas, node));
        canvas
    }

    /// The cables from one side of a switch, fanned out along its edge.
    fn draw_cables(&self, canvas: &mut Canvas, cables: &[&Cable], on_left: bool) {
        let edge = |area: Area, right: bool, index: usize, count: usize| {
            let share = (index as f32 + 1.0) / (count as f32 + 1.0);
            [area.x + if right { area.width } else { 0.0 }, area.y + area.height * share]
        };
        let width = if self.kit.plan.cables.len() > 64 { 1.3 } else { 2.4 };
        for (index, cable) in cables.iter().enumerate() {
            let from = edge(self.node_box(cable.node), on_left, cable.nic, self.nics);
            let to = edge(self.switch_box(cable.switch), !on_left, index, cables.len());
            canvas.group(classes(Some(cable.node), Some(cable.switch)), |canvas| {
                draw_cable(canvas, [from, to], self.kit.looks[cable.switch], width);
            });
        }
    }

    fn draw_switch(&self, canvas: &mut Canvas, switch: usize) {
        let (kit, look) = (self.kit, self.kit.looks[switch]);
        let plain = swatch(canvas, self.switch_box(switch), look);
        let lines = plain.inset(4.0, (plain.height - 32.0) / 2.0);
        let style = BODY.centred().on(look.jacket);
        canvas.text_in(
            lines.row(0, 2),
            &kit.switch_title(switch),
            Type { size: 13.0, ..style.bold() },
        );
        canvas.text_in(lines.row(1, 2), kit.colour(switch), style);
    }

    fn draw_node(&self, canvas: &mut Canvas, node: usize) {
        let (kit, area) = (self.kit, self.node_box(node));
        let tabs_width = self.tab_width * self.nics as f32 + 2.0;
        let (name, tabs) = area.cut_left(area.width - tabs_width);
        canvas.group(classes(Some(node), None), |canvas| {
            canvas.frame(area, Some(PAPER), Pen::new(MUTED, 0.6));
            canvas.text_in(name.inset(6.0, 0.0), &kit.node_title(node), BODY.bold());
        });
        for cable in kit.on_node[node].iter().flatten().map(|&cable| &kit.plan.cables[cable]) {
            let area = tabs.inset(1.0, 0.0).column(cable.nic, self.nics).inset(1.5, 2.5);
            canvas.group(classes(Some(node), Some(cable.switch)), |canvas| {
                chip(canvas, area, kit.looks[cable.switch], &tab(kit, cable), SMALL);
            });
        }
    }
}

fn tab(kit: &Kit, cable: &Cable) -> String {
    let (switch, port) = kit.plan.switch_end(cable);
    format!("{}:{}", switch.name, port.name)
}

/// A pale jacket gets a dark edge, so that it shows on white paper.
fn draw_cable(canvas: &mut Canvas, [from, to]: [Point; 2], look: Look, width: f32) {
    if look.jacket[0] > 0xc0 && look.jacket[1] > 0xc0 {
        canvas.curve(from, to, Pen::new(MUTED, width + 0.9));
    }
    canvas.curve(from, to, Pen::new(look.jacket, width));
    if let Some(stripe) = look.stripe {
        canvas.curve(from, to, Pen { dashed: true, ..Pen::new(stripe, width * 0.7) });
    }
}

fn card(kit: &Kit, switch: usize, name_width: f32) -> Canvas {
    let nodes = kit.cables_of(switch).map(|(_, cable)| cable.node).sorted().collect_vec();
    let width = if nodes.len() > 96 { PAGE_WIDTH / 2.0 - 7.0 } else { PAGE_WIDTH / 4.0 - 12.0 };
    let width = width.max(name_width + 12.0);
    let columns = (((width - 12.0) / name_width) as usize).max(1);
    let rows = nodes.len().div_ceil(columns).max(1);
    let mut canvas = Canvas::new(width, 32.0 + 16.0 * rows as f32);
    let (head, body) = canvas.area().cut_top(22.0);
    canvas.frame(canvas.area(), Some(PAPER), Pen::new(RULE, 0.6));
    canvas.group(classes(None, Some(switch)), |canvas| {
        let title = format!("{} · {}", switch_and_colour(kit, switch), count(nodes.len(), "node"));
        chip(canvas, head, kit.looks[switch], &title, BODY.bold());
    });
    for (index, &node) in nodes.iter().enumerate() {
        let cell = body.inset(6.0, 5.0).row(index / columns, rows).column(index % columns, columns);
        canvas.group(classes(Some(node), Some(switch)), |canvas| {
            canvas.text_in(cell, &kit.plan.nodes[node].name, BODY.centred());
        });
    }
    canvas
}

pub fn summary(kit: &Kit) -> Figure {
    let cables = |ends: &Vec<Option<usize>>| ends.iter().flatten().count() as f64;
    let unit = format!(" {}", kit.settings.cabling.units.symbol());
    let charts = [
        histogram("Nodes, by their cables", " cables", kit.on_node.iter().map(cables)),
        histogram("Switches, by their cables", " cables", kit.on_switch.iter().map(cables)),
        histogram("Cables, by their length", &unit, kit.lengths.stock.iter().copied()),
    ];
    let caption = "A summary, as the design is too large to draw. cables.csv has every cable.";
    Figure::new(tiled(charts, 40.0), caption)
}
