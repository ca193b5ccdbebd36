//! Split on one thread, work on many, finish in order.
//!
//! Units are cut by the input alone, never by timing or by the number of threads, and only a few
//! are in flight at once. That is what keeps output the same and memory flat.

mod collection;
mod coverage;
mod extent;
mod following;
mod manuscripts;
mod parallel;
mod report;
mod sections;
mod unit;
mod units;

pub use coverage::Coverage;
pub(crate) use extent::{first_place_in, last_place_in};
pub(crate) use manuscripts::whole_unit;
pub(crate) use parallel::map_in_order;
pub(crate) use report::Reporter;
pub use report::{Observer, Report};
pub(crate) use unit::{Unit, UnitBody};
pub(crate) use units::{Purpose, units};
