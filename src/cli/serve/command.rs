use std::convert::Infallible;
use std::error::Error;
use std::path::PathBuf;

use clap::Args;
use rotnbook::{Format, Options};

use super::server::PreviewServer;
use super::site::BuiltSite;
use super::watch::Changes;
use crate::cli::console::{Console, tell};
use crate::cli::flags::EditionFlags;
use crate::cli::summary::contents;

/// Show the site in a browser on this computer, and build it again whenever the book changes
#[derive(Args)]
pub(in crate::cli) struct Serve {
    /// Files and folders. The default is the current folder
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The port to listen on. With 0, any free one
    #[arg(short, long, default_value_t = 3000)]
    port: u16,
    #[command(flatten)]
    edition: EditionFlags,
}

impl Serve {
    /// Runs until it is stopped, or cannot go on.
    pub(in crate::cli) fn run(self) -> Result<Infallible, Box<dyn Error>> {
        let (options, mut console) = self.edition.split();
        let server = PreviewServer::start(self.port)?;
        let (site, root) = build(&self.paths, &options, &mut console)?;
        let mut changes = Changes::watch(&root, &self.paths)?;
        server.show(site);
        // A script that has asked for any free port needs to know which, even if all else is quiet.
        tell(&format!("Serving the book at {}. Control+C stops it.", server.address));
        let current = std::env::current_dir()?;
        loop {
            changes.wait()?;
            // The current folder may have been replaced too. If it is gone, the build says so.
            drop(std::env::set_current_dir(&current));
            console.restart();
            match build(&self.paths, &options, &mut console) {
                Ok((site, _)) => server.show(site),
                Err(cause) => {
                    tell(&format!("error: {cause}; the browser keeps the last good book"))
                }
            }
        }
    }
}

/// The site, and the book's root. The book's own output folder is left as it is.
fn build(
    paths: &[PathBuf],
    options: &Options,
    console: &mut Console,
) -> Result<(BuiltSite, PathBuf), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let options = options.clone().formats([Format::Html]).output(folder.path());
    let report = rotnbook::build(paths, &options, console)?;
    let Some(site) = report.outputs.first().and_then(|front_page| front_page.parent()) else {
        console.finish(&report, None);
        return Err("nothing could be built".into());
    };
    console.finish_book(&report, format!("Built the site, with {}", contents(&report)));
    Ok((BuiltSite::load(site)?, report.root))
}
