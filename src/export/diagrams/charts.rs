//! Heat maps and bar charts.

use itertools::Itertools;

use super::{BODY, SMALL};
use crate::draw::{Area, Canvas, MUTED, Pen, RULE, Rgb, Type, WHITE};
use crate::words::number;

/// From light to dark, so that the order survives a monochrome print.
pub const SHADES: [Rgb; 6] = [
    WHITE,
    [0xdc, 0xe9, 0xf6],
    [0x9c, 0xc2, 0xe5],
    [0x52, 0x92, 0xcb],
    [0x1f, 0x5c, 0xa3],
    [0x0b, 0x2a, 0x5b],
];

/// A kind of cell in a heat map.
pub struct Class {
    pub shade: Rgb,
    /// Printed in each cell, if there is room.
    pub mark: String,
    /// Its line in the legend.
    pub meaning: String,
}

pub struct HeatMap {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Each cell's index in `classes`, row by row. Any other number leaves it blank.
    pub cells: Vec<usize>,
    pub classes: Vec<Class>,
}

impl HeatMap {
    /// Sorts `values` into 0 and five equal steps between the least and the greatest of the rest.
    pub fn of_values(rows: Vec<String>, columns: Vec<String>, values: &[f64], unit: &str) -> Self {
        let above_zero = values.iter().copied().filter(|&value| value > 0.0);
        let (least, most) = above_zero.minmax().into_option().unwrap_or((1.0, 1.0));
        let is_whole = values.iter().all(|value| value.fract() == 0.0);
        let step =
            if is_whole { ((most - least + 1.0) / 5.0).ceil() } else { (most - least) / 5.0 };
        let class = |&value: &f64| {
            if value > 0.0 { 1 + (((value - least) / step) as usize).min(4) } else { 0 }
        };
        let digits = if is_whole {
            0
        } else {
            (1.0 - step.max(1e-9).log10()).ceil().clamp(1.0, 6.0) as usize
        };
        let kind = |index: usize| {
            let low = least + step * (index as f64 - 1.0);
            let high = (low + step - f64::from(u8::from(is_whole))).min(most);
            let (range, mark) = match index {
                0 => ("0".into(), String::new()),
                _ if high <= low && is_whole => (low.to_string(), low.to_string()),
                _ if high <= low => (format!("{low:.digits$}"), String::new()),
                _ => (format!("{low:.digits$} to {high:.digits$}"), String::new()),
            };
            Class { shade: SHADES[index], mark, meaning: format!("{unit}: {range}") }
        };
        let classes = (0..SHADES.len()).map(kind);
        Self {
            rows,
            columns,
            cells: values.iter().map(class).collect(),
            classes: classes.collect(),
        }
    }

    pub fn draw(&self) -> Canvas {
        let (rows, columns) = (self.rows.len(), self.columns.len());
        let side = (800.0 / rows.max(columns) as f32).floor().clamp(3.0, 40.0);
        let style = if side >= 16.0 { BODY } else { SMALL };
        let every = ((style.size * 1.25 / side).ceil() as usize).next_power_of_two();
        let (left, top) = (style.widest(&self.rows) + 6.0, style.widest(&self.columns) + 6.0);
        let map = Area::new(left, top, columns as f32 * side, rows as f32 * side);
        let mut canvas = Canvas::new(left + map.width, top + map.height);
        for (row, cells) in self.cells.chunks(columns).enumerate() {
            self.draw_row(&mut canvas, map.row(row, rows), cells);
        }
        let middle = |index: usize| (index as f32 + 0.5) * side + style.size * 0.35;
        let ruled = if side >= 16.0 { 1 } else { every.max(8) };
        for (row, name) in self.rows.iter().enumerate().step_by(every) {
            canvas.text([left - 5.0, top + middle(row)], name, style.right());
        }
        for (column, name) in self.columns.iter().enumerate().step_by(every) {
            canvas.text([left + middle(column), top - 5.0], name, style.turned());
        }
        let pen = Pen::new(RULE, 0.5);
        for y in (0..rows).step_by(ruled).map(|row| top + row as f32 * side) {
            canvas.curve([left, y], [left + map.width, y], pen);
        }
        for x in (0..columns).step_by(ruled).map(|column| left + column as f32 * side) {
            canvas.curve([x, top], [x, top + map.height], pen);
        }
        canvas.frame(map, None, Pen::new(MUTED, 0.8));
        canvas.paste(self.legend(), [left + map.width + 20.0, top]);
        canvas
    }

    fn draw_row(&self, canvas: &mut Canvas, area: Area, cells: &[usize]) {
        let (side, mut column) = (area.height, 0);
        for run in cells.chunk_by(|a, b| a == b) {
            let stretch =
                Area { width: side * run.len() as f32, ..area.column(column, cells.len()) };
            column += run.len();
            let Some(Class { shade, mark, .. }) = self.classes.get(run[0]) else { continue };
            if *shade != WHITE {
                canvas.fill(stretch, *shade);
            }
            for index in (0..run.len()).filter(|_| side >= 10.0) {
                let style = Type::new(side.min(20.0) * 0.7).centred().on(*shade);
                canvas.text_in(stretch.column(index, run.len()), mark, style);
            }
        }
    }

    fn legend(&self) -> Canvas {
        let mut legend = Canvas::default();
        for (_, class) in self.classes.iter().enumerate().filter(|(at, _)| self.cells.contains(at))
        {
            let mut line = Canvas::new(24.0 + BODY.width(&class.meaning), 22.0);
            let key = Area::new(0.0, 0.0, 16.0, 16.0);
            line.frame(key, Some(class.shade), Pen::new(MUTED, 0.5));
            line.text_in(key, &class.mark, BODY.centred().on(class.shade));
            line.text([23.0, 12.0], &class.meaning, BODY);
            legend.paste(line, [0.0, legend.height]);
        }
        legend
    }
}

/// How often each value occurs, in at most 24 bars.
pub fn histogram(title: &str, unit: &str, values: impl Iterator<Item = f64>) -> Canvas {
    let tallies = values.sorted_by(f64::total_cmp).dedup_with_count().collect_vec();
    let bar = |group: &[(usize, f64)]| {
        let (low, high) = (group[0].1, group[group.len() - 1].1);
        let name =
            if low == high { format!("{low}{unit}") } else { format!("{low} to {high}{unit}") };
        (name, group.iter().map(|&(times, _)| times).sum::<usize>())
    };
    let bars = tallies.chunks(tallies.len().div_ceil(24).max(1)).map(bar).collect_vec();
    let most = bars.iter().map(|bar| bar.1).max().unwrap_or(1);
    let left = BODY.widest(bars.iter().map(|bar| &bar.0)) + 8.0;
    let mut canvas = Canvas::new(left + 330.0, 26.0 + 20.0 * bars.len() as f32);
    canvas.text([0.0, 12.0], title, Type::new(13.0).bold());
    for (index, (name, times)) in bars.into_iter().enumerate() {
        let (y, width) =
            (26.0 + 20.0 * index as f32, (260.0 * times as f32 / most as f32).max(1.0));
        canvas.text([left - 8.0, y + 12.0], name, BODY.right());
        canvas.fill(Area::new(left, y, width, 16.0), SHADES[3]);
        canvas.text([left + width + 6.0, y + 12.0], number(times), BODY.colour(MUTED));
    }
    canvas
}

/// Groups neighbouring devices so that there are at most `most` groups. Returns how many are in
/// each, and the name of each one's first.
pub fn blocks<'a>(
    names: impl ExactSizeIterator<Item = &'a String>,
    most: usize,
) -> (usize, Vec<String>) {
    let size = names.len().div_ceil(most).max(1);
    (size, names.step_by(size).cloned().collect())
}
