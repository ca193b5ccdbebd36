//! `positions.toml`, which gives pictures their position without touching the manuscript.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Deserialize;
use shakmaty::Color;
use toml::Spanned;

use crate::book::{Block, Diagram, Provenance, Shown, malformed, walk_mut};
use crate::chess::{GivenPosition, Mark};
use crate::diagnostic::{Diagnostic, Finding};
use crate::document::{CodeBlock, DocBlock, DocInline, Document, Paragraph, each_block_mut};
use crate::error::Result;
use crate::passes::attributes::Attributes;
use crate::source::toml_file::TomlFile;
use crate::source::{Resources, Sources, Text};
use crate::span::{SourceId, Span};
use crate::speech::Side;
use crate::vision::Verdict;

pub(crate) const POSITIONS_FILE: &str = "positions.toml";

/// What the author says of each picture, by its path from the root or by its address.
#[derive(Debug, Default)]
pub(crate) struct Positions(BTreeMap<String, KeptLabel>);

#[derive(Debug)]
struct KeptLabel {
    label: Label,
    line: usize,
    /// Whether its entry lists the marks of its picture, even if only to say that there are none.
    has_marks: bool,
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
    marks: Option<Spanned<String>>,
}

impl Positions {
    /// The file in `root`, if there is one, and what is wrong with its positions.
    pub(crate) fn load(root: &Path) -> Result<(Self, Vec<Diagnostic>)> {
        match TomlFile::open(&root.join(POSITIONS_FILE))? {
            Some(file) => Self::read(&file),
            None => Ok(Default::default()),
        }
    }

    pub(crate) fn read(file: &TomlFile) -> Result<(Self, Vec<Diagnostic>)> {
        let mut labels = BTreeMap::new();
        let mut findings: Vec<Finding> = Vec::new();
        let mut entries = Vec::from_iter(file.parse::<BTreeMap<Spanned<String>, PictureEntry>>()?);
        entries.sort_by_key(|(key, _)| key.span().start);
        let sources = Sources::from(file.source.clone());
        let mut lines = sources.line_counter();
        for (key, entry) in entries {
            let stated = file.keyword::<Side>(entry.view)?.map(Side::colour);
            let view = stated.unwrap_or(Color::White);
            let has_marks = entry.marks.is_some();
            let marks = match &entry.marks {
                Some(list) => marks_in(list, file)?,
                None => Vec::new(),
            };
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
                            marks,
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
                KeptLabel { label, line, has_marks, is_used: false.into() },
            );
        }
        Ok((Self(labels), sources.locate(findings)))
    }

    /// The entry for a whole picture also serves a cropped view of it, such as `a.png#0-0-500-0-0`.
    pub(crate) fn get(&self, key: &str) -> Option<&Label> {
        Some(&self.entry(key)?.label)
    }

    fn entry(&self, key: &str) -> Option<&KeptLabel> {
        let entry = self.0.get(key).or_else(|| self.0.get(key.rsplit_once('#')?.0))?;
        entry.is_used.store(true, Ordering::Relaxed);
        Some(entry)
    }

    pub(crate) fn diagram(&self, key: &str) -> Option<&Diagram> {
        if let Label::Diagram(diagram) = self.get(key)? { Some(diagram) } else { None }
    }

    /// What a picture shows, if its entry says that it is no diagram.
    pub(crate) fn description(&self, key: &str) -> Option<&str> {
        if let Label::Alternative(description) = self.get(key)? { Some(description) } else { None }
    }

    /// The side from which a picture is seen, if its entry says no more than that.
    pub(crate) fn view(&self, key: &str) -> Option<Color> {
        if let Label::View(view) = self.get(key)? { Some(*view) } else { None }
    }

    /// Forgets what seemed to be marked in each picture whose entry lists its marks.
    pub(crate) fn overrule_marks(&self, blocks: &mut [Block]) {
        if self.0.is_empty() {
            return;
        }
        walk_mut(blocks, &mut |block| {
            if let Block::Diagram(diagram) = block
                && let Some(picture) = &mut diagram.picture
                && self.entry(&picture.key).is_some_and(|entry| entry.has_marks)
                && let Some(Verdict::Compared(reading, _) | Verdict::Read(reading)) =
                    picture.verdict.as_deref_mut()
            {
                reading.highlights.clear();
                reading.is_drawn_on = false;
            }
        });
    }

    /// A fence with `checked=false` holds only a guess at the picture before it. An entry for that
    /// picture is the author's answer, so that only the fence's caption still counts.
    pub(crate) fn overrule_fences(&self, document: &mut Document, resources: &Resources) {
        if self.0.is_empty() || !document.is_typed {
            return;
        }
        let mut last_key: Option<String> = None;
        each_block_mut(&mut document.blocks, &mut |block| {
            if let Some(key) = last_key.take()
                && let DocBlock::Code(fence) = block
                && let Some(label @ (Label::Diagram(_) | Label::Alternative(_))) = self.get(&key)
                && Attributes::of_fence(&fence.info).is_checked == Some(false)
            {
                *block = overruled(fence, label);
            }
            if let DocBlock::Paragraph(paragraph) = block
                && let Some(DocInline::Picture(picture)) = paragraph.content.last()
            {
                let base = document.sources[picture.span.source()].location.as_ref();
                let location = resources.locate_picture(base, &picture.source, picture.is_by_name);
                last_key = location.and_then(|location| resources.key_of(&location).ok());
            }
        });
    }

    /// The key and the line of each entry that no picture has asked for.
    pub(crate) fn unused(&self) -> impl Iterator<Item = (&str, usize)> {
        let unused = self.0.iter().filter(|(_, entry)| !entry.is_used.load(Ordering::Relaxed));
        unused.map(|(key, entry)| (key.as_str(), entry.line))
    }
}

/// A fence that repeats the answer, and so merges with its picture; or else its bare caption.
fn overruled(fence: &CodeBlock, answer: &Label) -> DocBlock {
    let caption = Attributes::of_fence(&fence.info).captions.join(" ");
    if let Label::Diagram(diagram) = answer
        && let Some(position) = diagram.position()
    {
        let mark = if caption.contains('"') { '\'' } else { '"' };
        let caption = if mark == '"' { caption } else { caption.replace('\'', "’") };
        let info = format!("fen checked=false caption={mark}{caption}{mark}");
        let code = Text::new(position.board().to_string(), fence.code.span());
        return DocBlock::Code(Box::new(CodeBlock { info, code, ..fence.clone() }));
    }
    let content = vec![DocInline::Text(Text::new(caption, fence.span.before()).into())];
    DocBlock::Paragraph(Paragraph { content, span: fence.span, is_html: false })
}

fn marks_in(list: &Spanned<String>, file: &TomlFile) -> Result<Vec<Mark>> {
    let text = list.get_ref();
    if !text.trim().is_empty() && !Mark::is_list(text) {
        let cause = "marks must be squares or arrows, such as \"e4 Rd5 Gg1f3\", or empty";
        return Err(file.error(list.span().start, cause));
    }
    Ok(Mark::list(text).collect())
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
