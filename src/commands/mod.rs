//! One function for each command. Each owns its pipeline: split, work in parallel, write in order.

mod build;
mod check;
mod convert;
mod each;
mod explain;
mod init;
mod migrate;
mod report_file;
mod results;
mod say;
mod scan;
mod totals;

pub use build::build;
pub use check::check;
pub use convert::*;
pub use each::*;
pub use explain::explain;
pub use init::init;
pub use migrate::*;
pub use say::{Utterance, say};
pub use scan::{Scanning, scan};
