//! rotnbook
#![allow(dead_code, unused_imports)]
mod book;
mod chess;
mod diagnostic;
mod error;
mod keyword;
mod limits;
mod rotn;
mod source;
mod speech;
pub use diagnostic::{Code, Diagnostic, Severity};
pub use error::{Error, ErrorKind, Result};
