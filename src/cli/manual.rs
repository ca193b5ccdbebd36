//! Shell completions and the man page, from the same definitions as `--help`.

use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;

/// Print the completion script for a shell
#[derive(Args)]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

/// Print the man page, in roff
#[derive(Args)]
pub(super) struct ManPage;

/// Returns whether it was written. A reader that stops early is no failure.
fn print(bytes: &[u8]) -> bool {
    io::stdout()
        .write_all(bytes)
        .err()
        .is_none_or(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

impl Completions {
    pub(super) fn run(self) -> bool {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "rotnbook", &mut script);
        print(&script)
    }
}

impl ManPage {
    /// One page for all commands, as nothing installs a page for each.
    pub(super) fn run(self) -> bool {
        let render = || -> io::Result<Vec<u8>> {
            let mut command = Cli::command().disable_help_subcommand(true);
            command.build();
            let mut page = Vec::new();
            let top = clap_mangen::Man::new(command.clone());
            top.render_title(&mut page)?;
            top.render_name_section(&mut page)?;
            top.render_synopsis_section(&mut page)?;
            top.render_description_section(&mut page)?;
            for subcommand in command.get_subcommands() {
                let (part, mut sections) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
                part.render_synopsis_section(&mut sections)?;
                part.render_description_section(&mut sections)?;
                part.render_options_section(&mut sections)?;
                writeln!(page, ".SH \"ROTNBOOK {}\"", subcommand.get_name().to_uppercase())?;
                page.extend(String::from_utf8_lossy(&sections).replace(".SH ", ".SS ").bytes());
            }
            Ok(page)
        };
        render().is_ok_and(|page| print(&page))
    }
}
