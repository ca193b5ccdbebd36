//! rotnbook
#![allow(dead_code, unused_imports)]
mod chess;
mod diagnostic;
mod error;
mod keyword;
mod limits;
mod source;
pub use diagnostic::{Code, Diagnostic, Severity};
pub use error::{Error, ErrorKind, Result};
