//! A preview of the site that follows the manuscript.

mod command;
mod server;
mod site;
mod watch;

pub(super) use command::Serve;
