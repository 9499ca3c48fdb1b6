//! Pictures of a plan, measured in pixels. Each has a summary for designs too large to read.

mod charts;
mod faceplates;
mod grid;
mod pairs;
mod racks;
mod wiring;

use std::io::{self, Write};

use super::Kit;
use crate::draw::{Canvas, MUTED, Type, svg};

/// Past either of these, diagrams are summaries.
const DETAIL_NODES: usize = 2_048;
const DETAIL_PORTS: usize = 16_384;
/// Panels wrap at this width.
const PAGE_WIDTH: f32 = 1_200.0;
/// Many panels make the page wider rather than much taller than this, which viewers may refuse.
const PAGE_HEIGHT: f32 = 9_000.0;
const MARGIN: f32 = 24.0;

const BODY: Type = Type::new(11.0);
const SMALL: Type = Type::new(9.0);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum View {
    Wiring,
    Grid,
    Pairs,
    Racks,
    Faceplates,
}

/// A picture, and the sentences that say how to read it.
struct Figure {
    body: Canvas,
    caption: Vec<String>,
}

impl View {
    pub const ALL: [Self; 5] =
        [Self::Wiring, Self::Grid, Self::Pairs, Self::Racks, Self::Faceplates];

    pub fn title(self) -> &'static str {
        match self {
            Self::Wiring => "Wiring",
            Self::Grid => "Nodes by switches",
            Self::Pairs => "Links per pair",
            Self::Racks => "Racks",
            Self::Faceplates => "Switch faceplates",
        }
    }

    pub fn write(self, kit: &Kit, out: &mut dyn Write) -> io::Result<()> {
        let title = format!("{}: {}", kit.title(), self.title().to_lowercase());
        svg::write(&self.figure(kit).page(&title, &kit.size()), &title, "px", out)
    }

    fn figure(self, kit: &Kit) -> Figure {
        let ports: usize = kit.on_switch.iter().map(|ports| ports.len().max(4)).sum();
        let in_detail = kit.plan.nodes.len() <= DETAIL_NODES && ports <= DETAIL_PORTS;
        match (self, in_detail) {
            (Self::Wiring, true) => wiring::detail(kit),
            (Self::Wiring, false) => wiring::summary(kit),
            (Self::Grid, true) => grid::detail(kit),
            (Self::Grid, false) => grid::summary(kit),
            (Self::Pairs, _) => pairs::map(kit),
            (Self::Racks, true) if kit.lengths.room.racks.len() <= racks::MOST => {
                racks::detail(kit)
            }
            (Self::Racks, _) => racks::summary(kit),
            (Self::Faceplates, true) => faceplates::detail(kit),
            (Self::Faceplates, false) => faceplates::summary(kit),
        }
    }
}

impl Figure {
    fn new(body: Canvas, caption: impl Into<String>) -> Self {
        Self { body, caption: vec![caption.into()] }
    }

    fn page(self, title: &str, size: &str) -> Canvas {
        let (heading, note) = (Type::new(19.0).bold(), Type::new(12.0).colour(MUTED));
        let width = self.body.width.clamp(520.0, 1_000.0);
        let sentences =
            [format!("{size}.")].into_iter().chain(self.caption).collect::<Vec<_>>().join(" ");
        let mut lines = vec![String::new()];
        for word in sentences.split(' ') {
            match lines.last_mut().filter(|line| note.width(line) + note.width(word) < width) {
                Some(line) => line.extend([word, " "]),
                None => lines.push(format!("{word} ")),
            }
        }
        let mut page = Canvas::new(MARGIN + width.max(heading.width(title)), 0.0);
        page.text([MARGIN, MARGIN + 15.0], title, heading);
        let mut y = MARGIN + 20.0;
        for line in lines {
            y += 17.0;
            page.text([MARGIN, y], line.trim_end(), note);
        }
        page.paste(self.body, [MARGIN, y + 20.0]);
        Canvas { width: page.width + MARGIN, height: page.height + MARGIN, ..page }
    }
}

fn tiled(panels: impl IntoIterator<Item = Canvas>, gap: f32) -> Canvas {
    let panels: Vec<Canvas> = panels.into_iter().collect();
    let area: f32 = panels.iter().map(|panel| (panel.width + gap) * (panel.height + gap)).sum();
    // A line of panels may fall short of the width by up to one of them.
    let widest = panels.iter().map(|panel| panel.width + gap).fold(0.0, f32::max);
    let is_large = area > PAGE_WIDTH * PAGE_HEIGHT;
    Canvas::flow(panels, if is_large { area / PAGE_HEIGHT + widest } else { PAGE_WIDTH }, gap)
}

/// The classes by which the report finds a node, a switch, or the cable between them.
pub fn classes(node: Option<usize>, switch: Option<usize>) -> String {
    let node = node.map_or(String::new(), |node| format!(" n{node}"));
    let switch = switch.map_or(String::new(), |switch| format!(" s{switch}"));
    format!("part{node}{switch}")
}

/// A switch's name and colour, which go together so that neither is the only cue.
fn switch_and_colour(kit: &Kit, switch: usize) -> String {
    format!("{} · {}", kit.switch_title(switch), kit.colour(switch))
}
