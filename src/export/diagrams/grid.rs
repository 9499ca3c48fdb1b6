//! Nodes down the side, switches along the top, and the port where they meet.

use std::ops::Range;

use itertools::Itertools;

use super::charts::{HeatMap, blocks};
use super::{BODY, Figure, SMALL, classes, switch_and_colour, tiled};
use crate::draw::{Area, Canvas, PAPER, Pen, RULE};
use crate::export::Kit;
use crate::export::swatch::{chip, swatch};
use crate::words::count;

const ROW: f32 = 18.0;
const PANEL_NODES: usize = 32;
/// A panel ends early rather than take more switches than this.
const PANEL_SWITCHES: usize = 96;

pub fn detail(kit: &Kit) -> Figure {
    let (nodes, mut start) = (kit.plan.nodes.len(), 0);
    let mut panels = Vec::new();
    while start < nodes {
        let fits = |&end: &usize| switches_of(kit, start..end).len() <= PANEL_SWITCHES;
        let end = (start + 2..=nodes.min(start + PANEL_NODES)).take_while(fits).last();
        let end = end.unwrap_or(start + 1);
        panels.push(panel(kit, start..end));
        start = end;
    }
    let caption = "A cell gives the port of that switch to which the node is cabled.";
    Figure::new(tiled(panels, 32.0), caption)
}

/// All switches if they are few, so that panels line up; or else those that the nodes use.
fn switches_of(kit: &Kit, nodes: Range<usize>) -> Vec<usize> {
    if kit.plan.switches.len() <= PANEL_SWITCHES / 2 {
        return (0..kit.plan.switches.len()).collect();
    }
    let cables = kit.on_node[nodes].iter().flatten().flatten();
    cables.map(|&cable| kit.plan.cables[cable].switch).sorted().dedup().collect()
}

fn panel(kit: &Kit, nodes: Range<usize>) -> Canvas {
    let (plan, switches) = (kit.plan, switches_of(kit, nodes.clone()));
    let cables = |node: usize| kit.on_node[node].iter().flatten().map(|&cable| &plan.cables[cable]);
    let ports = nodes.clone().flat_map(cables).map(|cable| &plan.switch_end(cable).1.name);
    let column = (SMALL.widest(ports) + 16.0).clamp(28.0, 120.0);
    let left = BODY.widest(nodes.clone().map(|node| kit.node_title(node))) + 12.0;
    let top = BODY.widest(switches.iter().map(|&switch| switch_and_colour(kit, switch))) + 18.0;
    let body = Area::new(left, top, column * switches.len() as f32, ROW * nodes.len() as f32);
    let mut canvas = Canvas::new(left + body.width, top + body.height);
    let row = |node: usize| body.row(node - nodes.start, nodes.len());
    for node in nodes.clone().step_by(2) {
        canvas.fill(Area { x: 0.0, width: canvas.width, ..row(node) }, PAPER);
    }
    for (index, &switch) in switches.iter().enumerate() {
        let Area { x, .. } = body.column(index, switches.len());
        canvas.curve([x, top], [x, canvas.height], Pen::new(RULE, 0.5));
        canvas.group(classes(None, Some(switch)), |canvas| {
            swatch(canvas, Area::new(x + 2.0, top - 11.0, column - 4.0, 8.0), kit.looks[switch]);
            let at = [x + column / 2.0 + 4.0, top - 16.0];
            canvas.text(at, switch_and_colour(kit, switch), BODY.turned());
        });
    }
    for node in nodes.clone() {
        let name = Area { x: 4.0, width: left - 10.0, ..row(node) };
        let draw = |canvas: &mut Canvas| canvas.text_in(name, &kit.node_title(node), BODY.right());
        canvas.group(classes(Some(node), None), draw);
        for cable in cables(node) {
            let index = switches.partition_point(|&switch| switch < cable.switch);
            let cell = row(node).column(index, switches.len()).inset(2.0, 1.5);
            canvas.group(classes(Some(node), Some(cable.switch)), |canvas| {
                chip(canvas, cell, kit.looks[cable.switch], &plan.switch_end(cable).1.name, SMALL);
            });
        }
    }
    canvas
}

pub fn summary(kit: &Kit) -> Figure {
    let (nodes, rows) = blocks(kit.plan.nodes.iter().map(|node| &node.name), 128);
    let (switches, columns) = blocks(kit.plan.switches.iter().map(|switch| &switch.name), 128);
    let mut cables = vec![0.0; rows.len() * columns.len()];
    for cable in &kit.plan.cables {
        cables[cable.node / nodes * columns.len() + cable.switch / switches] += 1.0;
    }
    let caption = format!(
        "A summary: each row stands for {} and each column for {}, from the one named. \
         by-node.csv has every cable.",
        count(nodes, "node"),
        count(switches, "switch"),
    );
    Figure::new(HeatMap::of_values(rows, columns, &cables, "cables").draw(), caption)
}
