//! moves.txt, moves.csv, and the labels of the cables that change.

use std::io::{self, Write};

use super::{Action, MoveList, Run};
use crate::Result;
use crate::cell::Writer;
use crate::export::labels;
use crate::files::Stage;
use crate::plan::Design;

/// The files of a move list. A new design outdates them.
pub const ENTRIES: [&str; 3] = ["moves.txt", "moves.csv", "moves-labels.pdf"];

#[rustfmt::skip]
const TITLES: [&str; 12] = [
    "step", "action", "cable", "node", "old_nic", "old_switch", "old_colour", "old_port", "new_nic",
    "new_switch", "new_colour", "new_port",
];

impl MoveList {
    /// Stages the move list, and labels for the cables that it changes. Returns warnings.
    pub fn write(&self, design: &Design, stage: &mut Stage) -> Result<Vec<String>> {
        stage.write(ENTRIES[0], |out| self.write_text(out))?;
        stage.write(ENTRIES[1], |out| self.write_csv(out))?;
        labels::write_for_cables(design, &self.relabel, ENTRIES[2], stage)
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}.", self.summary())?;
        if self.steps.is_empty() {
            return Ok(());
        }
        writeln!(out, "Take the steps in order: each finds its port free.")?;
        if self.moved > 0 {
            writeln!(out, "A moved cable keeps its jacket, so give it its new labels as you go.")?;
        }
        writeln!(out)?;
        let width = self.steps.len().to_string().len();
        self.steps.iter().zip(1..).try_for_each(|(step, at)| writeln!(out, "{at:>width$}. {step}"))
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        fn cells(run: Option<&Run>) -> [&str; 4] {
            let Some(Run { nic, switch, colour, port }) = run else { return [""; 4] };
            [nic.as_deref(), Some(switch), colour.as_deref(), port.as_deref()]
                .map(Option::unwrap_or_default)
        }
        let mut table = Writer::new(out, &TITLES)?;
        for (step, at) in self.steps.iter().zip(1_usize..) {
            let action = match step.action {
                Action::Move => "move",
                Action::Add => "add",
                Action::Remove => "remove",
                Action::Unplug => "unplug",
                Action::Plug => "plug",
            };
            let at = at.to_string();
            let first = [&at, action, step.cable.as_deref().unwrap_or_default(), &step.node];
            let row = [first, cells(step.from.as_ref()), cells(step.to.as_ref())];
            table.row(row.as_flattened())?;
        }
        table.finish()
    }
}
