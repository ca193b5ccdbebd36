//! `positions.toml`, which gives pictures their position without touching the manuscript.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Deserialize;
use shakmaty::Color;
use toml::Spanned;

use crate::book::{Diagram, Provenance, Shown, malformed};
use crate::chess::GivenPosition;
use crate::diagnostic::{Diagnostic, Finding};

use crate::error::Result;
use crate::source::Sources;
use crate::source::toml_file::TomlFile;
use crate::span::{SourceId, Span};
use crate::speech::Side;

pub(crate) const POSITIONS_FILE: &str = "positions.toml";

/// What the author says of each picture, by its path from the root or by its address.
#[derive(Debug, Default)]
pub(crate) struct Positions(BTreeMap<String, KeptLabel>);

#[derive(Debug)]
struct KeptLabel {
    label: Label,
    line: usize,
    /// Whether a picture has asked for it.
    is_used: AtomicBool,
}

#[derive(Debug, Clone)]
pub(crate) enum Label {
    Diagram(Box<Diagram>),
    /// The picture is no diagram, and this describes it.
    Alternative(String),
    /// Only the side from which the picture is seen.
    View(Color),
    /// The entry's FEN has been reported as malformed.
    Faulty,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PictureEntry {
    fen: Option<Spanned<String>>,
    view: Option<Spanned<String>>,
    checked: Option<bool>,
    alt: Option<String>,
}

impl Positions {
    /// The file in `root`, if there is one, and what is wrong with its positions.
    pub(crate) fn load(root: &Path) -> Result<(Self, Vec<Diagnostic>)> {
        let Some(file) = TomlFile::open(&root.join(POSITIONS_FILE))? else {
            return Ok(Default::default());
        };
        let mut labels = BTreeMap::new();
        let mut findings: Vec<Finding> = Vec::new();
        let mut entries = Vec::from_iter(file.parse::<BTreeMap<Spanned<String>, PictureEntry>>()?);
        entries.sort_by_key(|(key, _)| key.span().start);
        let sources = Sources::from(file.source.clone());
        let mut lines = sources.line_counter();
        for (key, entry) in entries {
            let stated = file.keyword::<Side>(entry.view)?.map(Side::colour);
            let view = stated.unwrap_or(Color::White);
            let label = match (entry.fen, entry.alt) {
                (Some(fen), caption) => match diagram_of(fen.get_ref()) {
                    Ok(diagram) => {
                        let provenance = if entry.checked == Some(false) {
                            Provenance::Listed
                        } else {
                            Provenance::Given
                        };
                        let is_vouched_for = entry.checked == Some(true);
                        Label::Diagram(Box::new(Diagram {
                            view,
                            caption,
                            provenance,
                            is_vouched_for,
                            ..diagram
                        }))
                    }
                    Err(cause) => {
                        findings.push(malformed(
                            Span::new(SourceId::FIRST, fen.span()),
                            "FEN",
                            &cause,
                        ));
                        Label::Faulty
                    }
                },
                (None, Some(alt)) => Label::Alternative(alt),
                (None, None) if stated.is_some() => Label::View(view),
                (None, None) => continue,
            };
            let line = lines.place(Span::new(SourceId::FIRST, key.span())).line;
            labels.insert(
                picture_key(key.get_ref()),
                KeptLabel { label, line, is_used: false.into() },
            );
        }
        Ok((Self(labels), sources.locate(findings)))
    }

    /// The entry for a whole picture also serves a cropped view of it, such as `a.png#0-0-500-0-0`.
    pub(crate) fn get(&self, key: &str) -> Option<&Label> {
        let entry = self.0.get(key).or_else(|| self.0.get(key.rsplit_once('#')?.0))?;
        entry.is_used.store(true, Ordering::Relaxed);
        Some(&entry.label)
    }

    /// The key and the line of each entry that no picture has asked for.
    pub(crate) fn unused(&self) -> impl Iterator<Item = (&str, usize)> {
        let unused = self.0.iter().filter(|(_, entry)| !entry.is_used.load(Ordering::Relaxed));
        unused.map(|(key, entry)| (key.as_str(), entry.line))
    }
}

/// The picture that a key means, however its path is spelt.
pub(crate) fn picture_key(written: &str) -> String {
    written.replace('\\', "/").trim_start_matches("./").to_owned()
}

/// A FEN, or the mark that stands for the position after the moves so far.
pub(super) fn diagram_of(text: &str) -> Result<Diagram, String> {
    if text.trim() == "[#]" {
        Ok(Diagram::showing(Shown::AfterMoves))
    } else {
        GivenPosition::from_fen(text).map(Diagram::new)
    }
}
