//! Rack elevations, or a floor plan.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::charts::{HeatMap, blocks};
use super::{BODY, Figure, PAGE_WIDTH, SMALL, classes, switch_and_colour};
use crate::draw::{Area, Canvas, INK, MUTED, PAPER, Pen, Type};
use crate::export::Kit;
use crate::export::swatch::chip;
use crate::words::count;

/// The most racks that are drawn one by one.
pub const MOST: usize = 256;
const UNIT: f32 = 16.0;

#[derive(Clone, Copy)]
enum Device {
    Node(usize),
    Switch(usize),
}

pub fn detail(kit: &Kit) -> Figure {
    let (plan, room) = (kit.plan, &kit.lengths.room);
    let mut racks: Vec<BTreeMap<u32, Vec<Device>>> = vec![BTreeMap::new(); room.racks.len()];
    let nodes = plan.nodes.iter().enumerate().map(|(at, one)| (Device::Node(at), &one.position));
    let switches =
        plan.switches.iter().enumerate().map(|(at, one)| (Device::Switch(at), &one.position));
    for (device, position) in nodes.chain(switches) {
        if let Some(position) = position {
            racks[room.rack_of(position)].entry(position.unit).or_default().push(device);
        }
    }
    let abreast = racks.iter().flat_map(BTreeMap::values).map(Vec::len).max().unwrap_or(1);
    let node = BODY.widest((0..plan.nodes.len()).map(|node| kit.node_title(node))) + 10.0;
    let switch =
        BODY.bold().widest((0..plan.switches.len()).map(|one| switch_and_colour(kit, one)));
    let width = (node * abreast as f32).max(switch + 28.0).clamp(140.0, 480.0);
    let elevations =
        racks.iter().zip(&room.racks).map(|(rack, name)| elevation(kit, name, rack, width));
    let row = (width + 20.0 + 14.0) * room.per_row as f32;
    let body = Canvas::flow(elevations, row.min(2.5 * PAGE_WIDTH), 14.0);
    let mut figure = Figure::new(
        body,
        format!("The racks stand in {}, seen from the cabled side.", count(room.rows(), "row")),
    );
    let bulk = kit.summary().into_iter().skip(1);
    figure.caption.extend(
        bulk.map(|(title, figure)| {
            format!("{}{}: {figure}.", title[..1].to_uppercase(), &title[1..])
        }),
    );
    figure
}

fn elevation(kit: &Kit, name: &str, devices: &BTreeMap<u32, Vec<Device>>, width: f32) -> Canvas {
    let (height, settings) = (kit.lengths.room.height, &kit.settings.racks);
    let frame = Area::new(20.0, 24.0, width, UNIT * height as f32);
    let mut canvas = Canvas::new(frame.x + width, frame.y + frame.height);
    canvas.text_in(Area { y: 0.0, height: 20.0, ..frame }, name, Type::new(14.0).bold().centred());
    let span = |low: u32, units: u32| {
        let top = frame.row((height + 1 - low - units) as usize, height as usize);
        Area { height: UNIT * units as f32, ..top }
    };
    for unit in 1..=height {
        let area = Area { x: 0.0, width: 16.0, ..span(unit, 1) };
        canvas.text_in(area, &unit.to_string(), Type { size: 8.0, ..SMALL.right().colour(MUTED) });
    }
    for (&low, abreast) in devices {
        for (index, &device) in abreast.iter().enumerate() {
            let area = |units| {
                span(low, units).inset(2.0, 0.0).column(index, abreast.len()).inset(0.5, 0.8)
            };
            match device {
                Device::Node(node) => canvas.group(classes(Some(node), None), |canvas| {
                    let area = area(settings.node_units);
                    canvas.frame(area, Some(PAPER), Pen::new(MUTED, 0.4));
                    canvas.text_in(area, &kit.node_title(node), BODY.centred());
                }),
                Device::Switch(switch) => canvas.group(classes(None, Some(switch)), |canvas| {
                    let (area, title) =
                        (area(settings.switch_units), switch_and_colour(kit, switch));
                    chip(canvas, area, kit.looks[switch], &title, BODY.bold());
                }),
            }
        }
    }
    canvas.frame(frame.inset(0.0, -1.0), None, Pen::new(INK, 1.2));
    canvas
}

pub fn summary(kit: &Kit) -> Figure {
    let room = &kit.lengths.room;
    let (down, rows) = blocks(room.racks.iter().step_by(room.per_row), 128);
    let places = (1..=room.per_row).map(|place| place.to_string()).collect_vec();
    let (across, columns) = blocks(places.iter(), 128);
    let mut switches = vec![0.0; rows.len() * columns.len()];
    for rack in kit.plan.switches.iter().flat_map(|one| &one.position).map(|at| room.rack_of(at)) {
        switches[rack / room.per_row / down * columns.len() + rack % room.per_row / across] += 1.0;
    }
    let caption = format!(
        "A floor plan of {}, with each row named for its first. cables.csv has every position.",
        count(room.racks.len(), "rack")
    );
    Figure::new(HeatMap::of_values(rows, columns, &switches, "switches").draw(), caption)
}
