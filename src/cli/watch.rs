//! What goes on beside a search: the progress line, signals, and saving the best wiring so far.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use fnn::Result;
use fnn::model::{Hardware, Wiring};
use fnn::search::Observer;
use indicatif::{ProgressBar, ProgressStyle};

use super::print;

/// The time between saves, unless saving itself is slow.
const SAVE_EVERY: Duration = Duration::from_secs(10);

pub static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes the first Ctrl-C or SIGTERM end the search, so that its best wiring is written.
pub fn catch_signals() {
    let on_signal = || INTERRUPTED.store(true, Relaxed);
    if let Err(cause) = ctrlc::set_handler(on_signal) {
        print::warning(format!("an interrupt will end the run without saving: {cause}"));
    }
}

/// A line of progress on standard error. indicatif hides it unless that is a terminal.
pub fn progress_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed:>4} {wide_msg}");
    let line = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    if !line.is_hidden() {
        line.enable_steady_tick(Duration::from_millis(120));
    }
    line.with_finish(indicatif::ProgressFinish::AndClear)
}

pub struct Watch {
    line: ProgressBar,
    unsaved: Mutex<Option<(Hardware, Wiring)>>,
}

impl Observer for Watch {
    fn status(&self, text: &str) {
        self.line.set_message(text.to_owned());
    }

    fn improved(&self, hardware: &Hardware, wiring: &Wiring) {
        *self.unsaved.lock().expect("no holder panics") = Some((hardware.clone(), wiring.clone()));
    }
}

/// Runs `search`, and now and then hands its latest wiring to `save`.
pub fn watching<T>(
    save: impl Fn(&Hardware, &Wiring) -> Result<()> + Send,
    search: impl FnOnce(&Watch) -> T,
) -> T {
    let watch = &Watch { line: progress_line(), unsaved: Mutex::new(None) };
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut pause = SAVE_EVERY;
            while ended.recv_timeout(pause) == Err(mpsc::RecvTimeoutError::Timeout) {
                let (began, latest) =
                    (Instant::now(), watch.unsaved.lock().expect("no holder panics").take());
                if let Some(Err(error)) = latest.map(|(hardware, wiring)| save(&hardware, &wiring))
                {
                    watch.line.suspend(|| {
                        print::warning(format!("the wiring so far was not saved\n{error}"))
                    });
                }
                pause = SAVE_EVERY.max(20 * began.elapsed());
            }
        });
        let result = search(watch);
        drop(running);
        result
    })
}

/// Sets the number of threads for the whole process.
pub fn use_threads(threads: Option<usize>) -> Result<()> {
    let Some(threads) = threads else { return Ok(()) };
    fnn::limits::check("threads", threads, fnn::limits::THREADS)
        .map_err(|error| error.at("--threads"))?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
    pool.map_err(|cause| fnn::Error::new(cause).at("--threads").hint("ask for fewer"))
}
