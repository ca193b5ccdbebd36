//! Turns chess books and collections into EPUB and HTML that a blind player can read. Each diagram
//! becomes a description and a ROTN block, and each move becomes words.
//!
//! # Stages
//!
//! ```text
//! bytes -> reader -> Document -> passes -> book's blocks -> narrator -> script -> writers
//!          PGN and lists of positions ----^            \-> convert, migrate, scan
//! ```
//!
//! # Layers
//!
//! A module imports only from those that come after it in this list.
//!
//! 1. Commands hold the settings and files. They split the work, do it in parallel and finish it
//!    in order: `commands`, `position`, `pipeline`, `project`.
//! 2. `writers` have one trait, for EPUB, a site, plain text and PGN.
//! 3. `narrate` turns games, diagrams and notation into words, once for every writer.
//! 4. `passes` are one ordered list, which finds the diagrams and moves of a document.
//! 5. `follow` makes the games of a book out of its outline, and knows nothing else.
//! 6. `readers` take Markdown, plain text, HTML, EPUB, Word, PDF and scans. `games` takes PGN and
//!    lists of positions.
//! 7. `layout` puts the letters and shapes of a page into blocks, in reading order.
//! 8. Models are the type of each stage, the phrases and the ROTN codec: `script`, `book`,
//!    `document`, `structure`, `speech`, `rotn`.
//! 9. The ground is boards in pixels, positions, the words to look for, text, pictures and faults:
//!    `vision`, `chess`, `words`, `source`, `diagnostic`, `address`, `language`, `slug`, `span`,
//!    `keyword`, `error`, `limits`, `pattern`, `progress`, `stand_ins`.
//!
//! # Using it
//!
//! There is a function for each command: [`build`], [`check`], [`explain`], [`convert`],
//! [`migrate`], [`import`], [`say`], [`scan`] and [`init`].
//! They take [`Options`], tell an [`Observer`] of each [`Diagnostic`], and
//! return a [`Report`]. An [`Error`] means that a command could not run at all. For a single
//! position there is [`Position`].
//!
//! ```
//! let position: rotnbook::Position = "7K/5k2/8/8/8/8/8/6q1 b - - 0 34".parse()?;
//! assert!(position.to_rotn(rotnbook::Dialect::English).contains("B:Kf7;Qg1;"));
//! # Ok::<(), rotnbook::Error>(())
//! ```
//!
//! # Features
//!
//! `cli`, `pdf`, `pictures`, `audio` and `serve` are all on by default. Without one, the library
//! has the same items, and the work that needs the feature fails with a message that names it.

// What only a missing feature calls is left in place, which spares the code a hundred `cfg`s.
#![cfg_attr(not(all(feature = "pdf", feature = "audio")), allow(dead_code, unused_imports))]

mod address;
mod book;
mod chess;
mod commands;
mod diagnostic;
mod document;
mod error;
mod follow;
mod games;
mod keyword;
mod language;
mod layout;
mod limits;
mod narrate;
mod passes;
mod pattern;
mod pipeline;
mod position;
mod progress;
mod project;
mod readers;
mod rotn;
mod script;
mod slug;
mod source;
mod span;
mod speech;
mod stand_ins;
mod structure;
mod vision;
mod words;
mod writers;

pub use commands::{
    Backlist, BacklistObserver, BookOutcome, Conversion, Destination, Fault, Migration,
    PrintedPage, Proofs, Scanning, Utterance, build, build_each, check, check_each, convert,
    convert_table, explain, import, init, migrate, migrate_to_fen, proofs, say, scan,
};
pub use diagnostic::{Code, Diagnostic, Severity};
pub use error::{Error, ErrorKind, Result};
pub use games::{Diagrams, Notation};
pub use pipeline::{Coverage, Observer, Report};
pub use position::Position;
pub use project::{Format, Input, Options, Pictures, ScanMode, Solutions};
pub use rotn::Dialect;
pub use speech::{MoveStyle, Side, Squares};
pub use writers::Engine;
