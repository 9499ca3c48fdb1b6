use std::path::{Path, PathBuf};

use fnn::export::labels::{Format, Job, Picks};
use fnn::export::{self, Kit};
use fnn::files::Stage;
use fnn::import::ReadOptions;
use fnn::plan::DESIGN_FILE;
use fnn::settings::{Labels, Sheet};
use fnn::words::count;
use fnn::{Error, Result};

use super::source::Source;
use super::{Verdict, print};

/// Print labels for cables, nodes and switches
#[derive(clap::Args)]
#[command(after_help = after_help(), allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// File to write: .pdf, .svg (one for each page), or .csv for a label printer's software
    #[arg(short, long, value_name = "FILE", default_value = "labels.pdf")]
    output: PathBuf,
    /// A sheet, or a tape size such as 50x12mm [default: the design's, or avery-5160]
    #[arg(long)]
    sheet: Option<String>,
    /// The first free label on a part-used sheet, counted from 1 along the rows
    #[arg(long, value_name = "POSITION", default_value_t = 1)]
    start: usize,
    #[command(flatten)]
    picks: Picks,
    /// Millimetres to move the print right and down, as in 1,-0.5
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = offset)]
    offset: Option<[f64; 2]>,
    /// Factor to enlarge the print by, as in 1.01
    #[arg(long, value_name = "FACTOR")]
    scale: Option<f64>,
    /// Leave off the racks and units
    #[arg(long)]
    no_positions: bool,
    /// Print outlines and rulers for plain paper, to set --offset and --scale
    #[arg(long)]
    test_page: bool,
    #[command(flatten)]
    read: ReadOptions,
}

fn after_help() -> String {
    format!(
        "Sheets: {}

Examples:
  fnn labels designs/nak-2010.txt --sheet avery-l7651 --kind cables -o cables.pdf
  fnn labels designs/nak-2010.txt --cable C0007,C0042 --start 13 -o reprint.pdf",
        Sheet::built_in().map(|(name, _)| name).join(", ")
    )
}

fn offset(text: &str) -> Result<[f64; 2], &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let pair = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    pair.ok_or("give two numbers, as in 1,-0.5")
}

pub fn run(args: &Args) -> Result<Verdict> {
    let (format, folder, name) = args.target()?;
    let mut design = args.source.complete(args.source.read(&args.read, false)?)?;
    args.adjust(&mut design.settings.labels)?;
    let kit = Kit::new(&design)?;
    let job = Job::new(&kit, args.picks.select(&kit)?)?;
    let job = job.starting_at(args.start).map_err(|error| error.at("--start"))?;
    let job = if args.test_page { job.as_test_page() } else { job };
    let mut stage = Stage::new(folder)?;
    let printed = job.write(format, name, &mut stage)?;
    let files = stage.entries();
    stage.commit()?;
    printed.warnings.iter().for_each(print::warning);
    let sheet = &design.settings.labels.sheet;
    let what = match format {
        _ if args.test_page => format!("a test page for {sheet}"),
        Format::Csv => count(printed.labels, "label"),
        _ => format!(
            "{} on {} of {sheet}",
            count(printed.labels, "label"),
            count(printed.pages, "page")
        ),
    };
    let more = if files.len() > 1 { " and the files after it" } else { "" };
    print::out(format!("wrote {what} to {}{more}", folder.join(&files[0]).display()))?;
    Ok(Verdict::Holds)
}

impl Args {
    /// The output's format, folder and name.
    fn target(&self) -> Result<(Format, &Path, &str)> {
        let refuse =
            |fault: &str, hint: &str| Err(Error::new(fault).at(self.output.display()).hint(hint));
        let name = self.output.file_name().and_then(|name| name.to_str()).unwrap_or("");
        let format = match name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).as_deref()
        {
            Some("pdf") => Format::Pdf,
            Some("svg") => Format::Svg,
            Some("csv") if !self.test_page => Format::Csv,
            _ => {
                return refuse(
                    "cannot write this kind of file",
                    "end the name in .pdf or .svg, or in .csv for the labels' text",
                );
            }
        };
        let folder = self.output.parent().unwrap_or(Path::new(""));
        let is_of_kit = folder.join(DESIGN_FILE).exists() && export::entries().contains(&name);
        if self.source.inputs().lie_in(&self.output) || (is_of_kit && !name.starts_with("labels."))
        {
            return refuse("this would replace the input, or part of a kit", "choose another name");
        }
        if self.output.is_dir() {
            return refuse("this is a folder", "name a file, such as labels.pdf");
        }
        Ok((format, folder, name))
    }

    /// The stored settings are sound, so any fault is in a flag.
    fn adjust(&self, labels: &mut Labels) -> Result<()> {
        labels.sheet = self.sheet.as_ref().unwrap_or(&labels.sheet).clone();
        labels.offset = self.offset.unwrap_or(labels.offset);
        labels.scale = self.scale.unwrap_or(labels.scale);
        labels.positions &= !self.no_positions;
        labels.check().map_err(|mut error| {
            let places = error.problems.iter_mut().flat_map(|problem| &mut problem.place);
            places.for_each(|place| *place = place.replace("labels.", "--"));
            error
        })
    }
}
