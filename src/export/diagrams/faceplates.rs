//! The front of each switch, with the node on each port.

use super::charts::histogram;
use super::{BODY, Figure, PAGE_WIDTH, SMALL, classes, switch_and_colour, tiled};
use crate::draw::{Area, Canvas, MUTED, PAPER, Pen, RULE, WHITE};
use crate::export::Kit;
use crate::export::kit::place;
use crate::export::swatch::chip;
use crate::export::tables::empty_port;
use crate::plan::PortUse;

const PORT_HEIGHT: f32 = 42.0;

pub fn detail(kit: &Kit) -> Figure {
    let plan = kit.plan;
    let nodes = SMALL.bold().widest(plan.nodes.iter().map(|node| &node.name));
    let nics = plan.nodes.iter().flat_map(|node| &node.nics).map(|nic| &nic.name);
    let ports = plan.switches.iter().flat_map(|switch| &switch.ports).map(|port| &port.name);
    let width = (nodes.max(SMALL.widest(nics.chain(ports))) + 12.0).clamp(44.0, 180.0);
    let plates = (0..plan.switches.len()).map(|switch| faceplate(kit, switch, width));
    let caption = "Each port gives its node and NIC. Odd ports are above and even ones below, as on \
                   most switches.";
    Figure::new(tiled(plates, 18.0), caption)
}

fn faceplate(kit: &Kit, switch: usize, port_width: f32) -> Canvas {
    let ports = kit.plan.switches[switch].ports.len();
    let widest = ((PAGE_WIDTH - 12.0) / port_width) as usize;
    let banks = ports.div_ceil(2 * widest).max(1);
    let columns = ports.div_ceil(2 * banks).max(1);
    let title = switch_and_colour(kit, switch);
    let at = place(&kit.plan.switches[switch].position);
    let (title_width, at_width) = (BODY.bold().width(&title) + 36.0, BODY.width(&at) + 12.0);
    let body = Area::new(6.0, 28.0, port_width * columns as f32, 2.0 * PORT_HEIGHT * banks as f32);
    let mut canvas = Canvas::new(body.width.max(title_width + at_width) + 12.0, body.height + 34.0);
    canvas.frame(canvas.area(), Some(PAPER), Pen::new(MUTED, 0.8));
    canvas.group(classes(None, Some(switch)), |canvas| {
        let (name, rest) = Area::new(8.0, 6.0, canvas.width - 16.0, 19.0).cut_left(title_width);
        chip(canvas, name, kit.looks[switch], &title, BODY.bold());
        canvas.text_in(rest, &at, BODY.right().colour(MUTED));
    });
    for port in 0..ports {
        let row = port / (2 * columns) * 2 + port % 2;
        let area = body.row(row, 2 * banks).column(port / 2 % columns, columns).inset(2.0, 2.0);
        let node = kit.on_switch[switch][port].map(|cable| kit.plan.cables[cable].node);
        canvas.group(classes(node, Some(switch)), |canvas| {
            draw_port(canvas, kit, area, switch, port)
        });
    }
    canvas
}

fn draw_port(canvas: &mut Canvas, kit: &Kit, area: Area, switch: usize, index: usize) {
    let port = &kit.plan.switches[switch].ports[index];
    let line = |row: usize| area.row(row, 3).inset(2.0, 0.0);
    let Some(cable) = kit.on_switch[switch][index] else {
        let is_free = port.usage == PortUse::Node;
        canvas.frame(area, (!is_free).then_some(RULE), Pen::new(RULE, 0.8));
        canvas.text_in(line(0), &port.name, SMALL.centred());
        let style = if is_free { SMALL.colour(MUTED) } else { SMALL.bold() };
        return canvas.text_in(line(1), empty_port(port.usage), style.centred());
    };
    let (node, nic) = kit.plan.node_end(&kit.plan.cables[cable]);
    canvas.frame(area, Some(WHITE), Pen::new(MUTED, 0.5));
    chip(canvas, area.row(0, 3), kit.looks[switch], &port.name, SMALL);
    canvas.text_in(line(1), &node.name, SMALL.bold().centred());
    canvas.text_in(line(2), &nic.name, SMALL.centred().colour(MUTED));
}

pub fn summary(kit: &Kit) -> Figure {
    let switches = kit.plan.switches.iter().enumerate();
    let free = switches.map(|(at, one)| (one.usable_ports() - kit.cables_of(at).count()) as f64);
    let sizes = kit.on_switch.iter().map(|ports| ports.len() as f64);
    let charts = [
        histogram("Switches, by their ports", " ports", sizes),
        histogram("Switches, by their free ports", " free", free),
    ];
    let caption = "A summary, as there are too many ports to draw. by-switch.csv has every port.";
    Figure::new(tiled(charts, 40.0), caption)
}
