//! The command line: flags in, reports and an exit status out.

mod design;
mod explore;
mod export;
mod labels;
mod outcome;
mod print;
mod source;
mod verify;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Design, verify and document Flat Neighborhood Networks
#[derive(Parser)]
#[command(version, after_help = EXAMPLE)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLE: &str = "\
Example:
  fnn design --nodes 64 --nics 4 --ports 24 -o out/cluster

Exit status: 0 if all requirements hold, 1 if they do not, 2 for bad input or usage.";

#[derive(Subcommand)]
enum Command {
    Explore(explore::Args),
    Design(design::Args),
    Verify(verify::Args),
    Export(export::Args),
    Labels(labels::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  fnn completions bash > ~/.local/share/bash-completion/completions/fnn"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a command ended, when its input was sound.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Holds,
    Fails,
}

pub fn run() -> ExitCode {
    let verdict = match Cli::parse().command {
        Command::Explore(args) => explore::run(&args),
        Command::Design(args) => design::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Labels(args) => labels::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "fnn", &mut script);
            print::out(String::from_utf8_lossy(&script)).map(|()| Verdict::Holds)
        }
    };
    match verdict {
        Ok(Verdict::Holds) => ExitCode::SUCCESS,
        Ok(Verdict::Fails) => ExitCode::from(1),
        Err(error) => {
            print::err(error);
            ExitCode::from(2)
        }
    }
}
