//! The `rotnbook` program: flags in, one library call, diagnostics and an exit code out.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
