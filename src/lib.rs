//! Turns chess books and collections into EPUB and HTML that a blind player can read. Each diagram
//! becomes a description and a ROTN block, and each move becomes words.
//!
//! # Stages
//!
//! ```text
//! files -> read -> blocks -> narrate -> write -> EPUB, HTML, text
//!               \-> diagrams with their spans -> convert, migrate, scan
//! ```
//!
//! A module imports only from its own layer and those below.
//!
//! | Layer | Modules | Job |
//! |---|---|---|
//! | commands | `commands`, `position` | The public functions, and one position by itself |
//! | pipeline | `pipeline`, `project` | Settings and files; split, work in parallel, finish in order |
//! | write | `write` | One XHTML renderer, packaged as EPUB or as a site; plain text |
//! | narrate | `narrate` | Games, diagrams and notation become words, once for every writer |
//! | read | `read`, `diagrams` | Markdown, plain text, PGN and lists; the moves in prose |
//! | model | `book`, `rotn`, `speech` | Blocks; the ROTN codec; phrases from language packs |
//! | ground | `chess`, `vision`, `source`, `diagnostic`, `error` | Positions, pictures, text and faults |
//!
//! # Using it
//!
//! There is a function for each command: [`build`], [`check`], [`convert`], [`migrate`], [`say`],
//! [`scan`] and [`init`]. They take [`Options`], tell an [`Observer`] of each [`Diagnostic`], and
//! return a [`Report`]. An [`Error`] means that a command could not run at all. For a single
//! position there is [`Position`].
//!
//! ```
//! let position: rotnbook::Position = "7K/5k2/8/8/8/8/8/6q1 b - - 0 34".parse()?;
//! assert!(position.to_rotn(rotnbook::Dialect::English).contains("B:Kf7;Qg1;"));
//! # Ok::<(), rotnbook::Error>(())
//! ```

mod book;
mod chess;
mod commands;
mod diagnostic;
mod diagrams;
mod error;
mod keyword;
mod limits;
mod narrate;
mod pattern;
mod pipeline;
mod position;
mod project;
mod read;
mod rotn;
mod source;
mod speech;
mod vision;
mod write;

pub use commands::{
    Conversion, Destination, Migration, Scanning, Utterance, build, check, convert, init, migrate,
    say, scan,
};
pub use diagnostic::{Code, Diagnostic, Severity};
pub use error::{Error, ErrorKind, Result};
pub use pipeline::{Observer, Report};
pub use position::Position;
pub use project::{Format, Input, Options, Pictures};
pub use read::{Diagrams, Notation};
pub use rotn::Dialect;
pub use speech::{MoveStyle, Side, Squares};
pub use write::Engine;
