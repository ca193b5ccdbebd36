//! The command line. Each command has a short file with its flags and its summary.

mod build;
mod check;
mod console;
mod convert;
mod dropped;
mod flags;
mod import;
mod init;
mod manual;
mod migrate;
mod say;
mod scan;
#[cfg(feature = "serve")]
mod serve;
mod summary;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use rotnbook::{ErrorKind, Result};

/// Turns chess books and collections into EPUB and HTML that a blind player can read.
///
/// With a file and no command, it builds that book into the folder `book` beside the file.
///
/// Exit codes: 0 means done; 1 means that the input has errors, and all its sound parts were
/// converted; 2 means that the command could not run.
#[derive(Parser)]
#[command(name = "rotnbook", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Build),
    Import(import::Import),
    #[cfg(feature = "serve")]
    Serve(serve::Serve),
    Check(check::Check),
    Convert(convert::Convert),
    Migrate(migrate::Migrate),
    Say(say::Say),
    Scan(scan::Scan),
    Init(init::Init),
    Completions(manual::Completions),
    Man(manual::ManPage),
}

/// Whether a command that ran has succeeded.
type CommandResult = Result<bool>;

pub(crate) fn run() -> ExitCode {
    // The shells of Windows leave `*.md` for the program to expand.
    let arguments: Vec<_> = wild::args_os().collect();
    let Some(build) = dropped::as_build(&arguments, &Cli::command()) else {
        return run_command(Cli::parse_from(arguments).command);
    };
    let code = run_command(Cli::parse_from(build).command);
    dropped::keep_window_open();
    code
}

fn run_command(command: Command) -> ExitCode {
    let outcome = match command {
        Command::Build(command) => command.run(),
        Command::Import(command) => command.run(),
        #[cfg(feature = "serve")]
        Command::Serve(command) => {
            let Err(cause) = command.run();
            return fail(&cause);
        }
        Command::Check(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Migrate(command) => command.run(),
        Command::Say(command) => command.run(),
        Command::Scan(command) => command.run(),
        Command::Init(command) => command.run(),
        Command::Completions(command) => Ok(command.run()),
        Command::Man(command) => Ok(command.run()),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) if error.kind() == ErrorKind::ClosedPipe => ExitCode::SUCCESS,
        Err(error) => fail(&error),
    }
}

fn fail(cause: &dyn std::fmt::Display) -> ExitCode {
    console::tell(&format!("error: {cause}"));
    ExitCode::from(2)
}
