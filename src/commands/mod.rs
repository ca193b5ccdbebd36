//! One function for each command. Each owns its pipeline: split, work in parallel, write in order.

mod build;
mod check;
mod convert;
mod each;
mod explain;
mod import;
mod init;
mod migrate;
mod proof;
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
pub use import::import;
pub use init::init;
pub use migrate::*;
pub use proof::{Fault, PrintedPage, Proofs, proofs};
pub use say::{Utterance, say};
pub use scan::{Scanning, scan};
