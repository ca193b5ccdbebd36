//! The tests that use rotnbook from outside. They are one program, since each program is linked
//! with every dependency, which takes longer than running it.

#![cfg(test)]

mod build;
mod common;
mod conversion;
mod diagnostics;
mod dialects;
mod docs;
mod epub;
mod exchange;
mod finding;
mod fonts;
mod games;
mod html;
mod import;
mod library;
mod losses;
mod narration;
mod navigation;
mod pdf;
mod pgn_output;
mod properties;
mod prose;
mod report;
mod safety;
mod scan;
mod scans;
mod serve;
mod snapshots;
mod specs;
mod speech;
mod structure;
mod typeset;
mod validators;
mod word;
