//! The place to proofread: a preview of the site that follows the manuscript,
//! with its faults marked.
//!
//! `command` builds the book whenever `watch` sees a change, and keeps the result in `state`.
//! `server` takes requests on a thread of its own, and `routes` answers them from that state.

mod command;
mod routes;
mod server;
mod site;
mod state;
mod watch;

pub(super) use command::Serve;
