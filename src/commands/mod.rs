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
pub use convert::{Conversion, Destination, convert, convert_table};
pub use each::{Backlist, BacklistObserver, BookOutcome, build_each, check_each};
pub use explain::explain;
pub use import::import;
pub use init::init;
pub use migrate::{Migration, migrate, migrate_to_fen};
pub use proof::{Fault, PrintedPage, Proofs, proofs};
pub use say::{Utterance, say};
pub use scan::{Scanning, scan};
