//! Square matrices of traffic, bare or with ranks or names along their edges.

use itertools::Itertools;

use super::flows::Flows;
use super::pairs::Start;
use crate::Result;
use crate::import::columns::is_blank;
use crate::import::place::on_line;
use crate::import::sheet::{Row, Sheet, title};

pub(super) struct Matrix<'a> {
    /// The row of ranks or names above the figures, and the column where they begin in it.
    header: Option<(Row<'a>, usize)>,
    rows: Vec<Row<'a>>,
    /// Whether each row opens with its rank or name.
    is_labelled: bool,
}

impl<'a> Matrix<'a> {
    /// `None` if the sheet is a list of pairs.
    pub fn of(sheet: &'a Sheet, start: &Start, flows: &Flows) -> Result<Option<Self>> {
        let first = sheet.row(start.row);
        let rows = sheet.rows_from(start.row).filter(|row| !row.is_remark());
        let rows: Vec<Row> = rows.take(first.len() + 3).collect();
        if start.titled.is_some() || rows.len() < 3 {
            return Ok(None);
        }
        let (size, width) = (rows.len(), rows[1..].iter().map(Row::len).max().unwrap_or(0));
        let is_name = |cell: &str| cell.parse::<f64>().is_err();
        // Labels down the side repeat those along the top, which may or may not have a corner.
        let corner = usize::from(first.len() == size);
        let top = first.cells().skip(corner).sorted();
        let is_labelled = width <= size
            && top.eq(rows[1..].iter().map(|row| row.cell(0)).sorted())
            && first.cells().skip(corner).all_unique()
            && (size > 3 || first.cell(0).is_empty())
            && (corner == 0 || !flows.is_end(first.cell(0)));
        if is_labelled
            || (size > 3 && first.len() == size - 1 && width < size && first.cells().all(is_name))
        {
            return Ok(Some(Self {
                header: Some((first, corner)),
                rows: rows[1..].to_vec(),
                is_labelled,
            }));
        }
        let is_square = width.max(first.len()) == size
            && !rows.iter().any(|row| row.cells().any(|cell| is_name(cell) && flows.is_end(cell)));
        let matrix = Self { header: None, rows, is_labelled: false };
        Ok((is_square && (size > 3 || matrix.is_no_list(sheet, start, flows)?)).then_some(matrix))
    }

    /// Three rows of three figures are a matrix or three weighted pairs.
    fn is_no_list(&self, sheet: &Sheet, start: &Start, flows: &Flows) -> Result<bool> {
        let mut above = sheet.rows_from(0).take(start.row);
        if above.any(|row| row.cells().any(|cell| title(cell) == "matrix")) {
            return Ok(true);
        }
        let at =
            |row: usize, column: usize| self.rows[row].cell(column).parse::<f64>().unwrap_or(0.0);
        let is_symmetric = (0..3).tuple_combinations().all(|(a, b)| at(a, b) == at(b, a));
        let could_be_matrix =
            is_symmetric || (0..3).all(|rank| at(rank, rank) == 0.0) || flows.ranks() == Some(3);
        let is_pair =
            |row: &Row| flows.node(row.cell(0)).is_ok() && flows.node(row.cell(1)).is_ok();
        let could_be_list = self.rows.iter().all(is_pair);
        if could_be_matrix && could_be_list && !start.has_header {
            let error =
                on_line(self.rows[0].line, "this could be a 3 × 3 matrix or three weighted pairs");
            return Err(error.hint("put `# matrix` or `a,b,weight` on a line above it"));
        }
        Ok(could_be_matrix && !could_be_list)
    }

    pub fn add(&self, flows: &mut Flows) -> Result<()> {
        let size = self.rows.len();
        let columns = (0..size).map(|column| match self.header {
            Some((header, skip)) => {
                flows.node(header.cell(column + skip)).map_err(|error| error.at(header.line))
            }
            None => {
                flows.node_of_rank(column as u64).map_err(|error| error.at(self.rows[column].line))
            }
        });
        let columns: Vec<u32> = columns.try_collect()?;
        let skip = usize::from(self.is_labelled);
        for (row, &unlabelled) in self.rows.iter().zip(&columns) {
            let node = if self.is_labelled { flows.node(row.cell(0)) } else { Ok(unlabelled) };
            let Some(node) = flows.errors.keep(row.line, node)? else { continue };
            for (cell, &other) in
                row.cells().skip(skip).zip(&columns).filter(|(cell, _)| !is_blank(cell))
            {
                flows.add(row.line, flows.weight(cell).map(|weight| (node, other, weight)))?;
            }
        }
        Ok(())
    }
}
