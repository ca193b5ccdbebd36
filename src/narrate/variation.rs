//! A variation, with the words that lead into it and back out.

use super::line::{Cursor, LastMove};
use super::narrator::Narrator;
use crate::book::{Line, Step};
use crate::script::{Aside, ScriptBlock, ScriptInline};
use crate::speech::{Register, Slot, sentence};
use crate::structure::{ParagraphRole, Target};

/// The words at both ends of a variation.
pub(super) struct VariationFrame<'a> {
    pub(super) label: Option<&'a str>,
    /// The label of the variation that it is in.
    pub(super) outer_label: Option<&'a str>,
    /// The words for the move that it replaces, if that is known.
    pub(super) replaced: Option<String>,
    /// Whether the outer line goes on straight after it.
    pub(super) resumes: bool,
}

impl Narrator<'_> {
    /// `resumes` is whether the outer line has more moves straight after it.
    pub(super) fn variation(&mut self, line: Line, outer: &Cursor, resumes: bool) -> ScriptBlock {
        let is_labelled =
            outer.label.is_some() || line.iter().any(|step| matches!(step, Step::Variation(_)));
        let label = is_labelled.then(|| self.labels.next(outer.label.is_some()));
        let frame = VariationFrame {
            label: label.as_deref(),
            outer_label: outer.label.as_deref(),
            replaced: self.last_move(outer),
            resumes,
        };
        let [opening, closing] = self.signposts(frame);
        let (board, stop) = match outer.last {
            Some(_) => (outer.before.clone(), outer.stop_before),
            None => (outer.board.clone(), outer.stop),
        };
        let mut blocks = vec![opening];
        self.nesting += 1;
        self.line(line, &mut Cursor { board, label, stop, ..Cursor::default() }, &mut blocks);
        self.nesting -= 1;
        blocks.push(closing);
        ScriptBlock::Aside(Aside::Variation, blocks)
    }

    /// The paragraphs that lead into a variation and out of it.
    pub(super) fn signposts(&mut self, frame: VariationFrame<'_>) -> [ScriptBlock; 2] {
        let VariationFrame { label, outer_label, replaced, resumes } = frame;
        let words = &self.speaker.pack.game;
        let opening = match (label, &replaced) {
            (Some(label), Some(replaced)) => {
                words.labelled.fill(&[(Slot::Title, label), (Slot::Move, replaced)])
            }
            (None, Some(replaced)) => words.variation.with(replaced),
            (_, None) => {
                let word = words.tags.get("Variation").map_or("", String::as_str);
                sentence(format!("{word} {}", label.unwrap_or_default()).trim_end())
            }
        };
        let mut closing = label
            .map_or_else(|| words.variation_ends.clone(), |label| words.labelled_ends.with(label));
        if let Some(replaced) = replaced.filter(|_| resumes) {
            closing.push(' ');
            closing.push_str(&match outer_label {
                Some(outer) => {
                    words.variation_resumes.fill(&[(Slot::Title, outer), (Slot::Move, &replaced)])
                }
                None => words.game_resumes.with(&replaced),
            });
        }
        let id = self.fresh_id("variation-end");
        let skip = ScriptInline::link(Target::Here(id.clone()), ScriptInline::words(&words.skip));
        [
            vec![ScriptInline::Words(opening), ScriptInline::Space, skip],
            vec![ScriptInline::Anchor(id), ScriptInline::Words(closing)],
        ]
        .map(|content| ScriptBlock::Paragraph(ParagraphRole::Signpost, content))
    }

    fn last_move(&self, line: &Cursor) -> Option<String> {
        let (ply, last) = line.last.as_ref()?;
        let phrase = match last {
            LastMove::Played(chosen) => {
                self.speaker.played(line.before.as_ref()?, *chosen, Register::Phrase)
            }
            LastMove::Named(phrase) => phrase.clone(),
        };
        Some(format!("{}, {phrase}", self.speaker.number_phrase(*ply, true)))
    }
}
