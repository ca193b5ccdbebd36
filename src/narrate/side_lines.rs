//! A variation in brackets becomes a block of its own,
//! with the labels and links that one from PGN has.

use super::brackets::{ProsePiece, cut_at_variations, find_variations};
use super::ids::FreshIds;
use super::notation::NotationNarrator;
use super::variation::{VariationFrame, VariationState};
use crate::book::MoveId;
use crate::chess::Ply;
use crate::follow::PlayedMove;
use crate::script::{Aside, ScriptBlock, ScriptInline};
use crate::source::is_blank;
use crate::speech::{Register, Speaker};
use crate::structure::ParagraphRole;

/// The line of prose that is being written.
struct ProseLine {
    label: Option<String>,
    role: ParagraphRole,
    content: Vec<ScriptInline>,
    last_move: Option<MoveId>,
}

impl ProseLine {
    fn end_paragraph(&mut self, script: &mut Vec<ScriptBlock>) {
        let mut content = std::mem::take(&mut self.content);
        // The full stop or the comma that followed a bracket has nothing left to end.
        trim_start(&mut content);
        if !content.iter().any(has_words) {
            content = markers_in(&content);
        }
        if !content.is_empty() {
            script.push(ScriptBlock::Paragraph(self.role, content));
        }
    }
}

/// Takes the variations in brackets out of paragraphs that are already narrated.
pub(super) struct SideLines<'a> {
    speaker: &'a Speaker,
    notation: &'a NotationNarrator<'a>,
    ids: &'a mut FreshIds,
    variations: &'a mut VariationState,
}

impl<'a> SideLines<'a> {
    pub(super) fn new(
        notation: &'a NotationNarrator<'a>,
        ids: &'a mut FreshIds,
        variations: &'a mut VariationState,
    ) -> Self {
        Self { speaker: &notation.options().speaker, notation, ids, variations }
    }

    /// Sets apart or leaves out each variation in the paragraphs of `script` from `start` on.
    pub(super) fn set_variations_apart(&mut self, script: &mut Vec<ScriptBlock>, start: usize) {
        let verdicts = find_variations(&script[start..], self.notation.games());
        if !verdicts.contains(&true) {
            for block in &script[start..] {
                if let ScriptBlock::Paragraph(_, content) = block {
                    self.variations.last_outer_move = content
                        .iter()
                        .rev()
                        .find_map(last_move_in)
                        .or(self.variations.last_outer_move);
                }
            }
            return;
        }
        let mut line = ProseLine {
            label: None,
            role: ParagraphRole::Prose,
            content: Vec::new(),
            last_move: self.variations.last_outer_move,
        };
        let pieces = cut_at_variations(script.split_off(start), verdicts);
        self.prose_line(pieces, &mut line, script);
        self.variations.last_outer_move = line.last_move;
    }

    fn prose_line(
        &mut self,
        pieces: Vec<ProsePiece>,
        line: &mut ProseLine,
        script: &mut Vec<ScriptBlock>,
    ) {
        let is_deepest =
            self.speaker.variations.is_some_and(|levels| self.variations.nesting >= levels);
        let mut pieces = pieces.into_iter();
        while let Some(piece) = pieces.next() {
            match piece {
                ProsePiece::Text(mut text) => {
                    line.last_move = text.iter().rev().find_map(last_move_in).or(line.last_move);
                    if line.content.is_empty() {
                        line.content = text;
                    } else {
                        line.content.append(&mut text);
                    }
                }
                ProsePiece::Paragraph(role) => {
                    line.end_paragraph(script);
                    line.role = role;
                }
                ProsePiece::Block(block) => {
                    line.end_paragraph(script);
                    script.push(block);
                }
                ProsePiece::Variation(inner) if is_deepest => {
                    trim_end(&mut line.content);
                    keep_markers(&inner, &mut line.content);
                }
                ProsePiece::Variation(inner) => {
                    line.end_paragraph(script);
                    let next_move = first_move(pieces.as_slice());
                    script.push(self.side_line(inner, line, next_move));
                }
            }
        }
        line.end_paragraph(script);
    }

    /// `next_move` is the one with which the outer line goes on,
    /// unless another variation comes first.
    fn side_line(
        &mut self,
        pieces: Vec<ProsePiece>,
        outer: &ProseLine,
        next_move: Option<MoveId>,
    ) -> ScriptBlock {
        self.variations.nesting += 1;
        let has_inner = pieces.iter().any(|piece| matches!(piece, ProsePiece::Variation(_)))
            && self.speaker.variations.is_none_or(|levels| self.variations.nesting < levels);
        let label = (has_inner || outer.label.is_some())
            .then(|| self.variations.labels.next(outer.label.is_some()));
        let [last, first, next] = [outer.last_move, first_move(&pieces), next_move]
            .map(|id| self.notation.played(id?).filter(|played| played.is_only_board));
        let replaced = last.filter(|last| {
            first.is_some_and(|first| first.before == last.before && first.chosen != last.chosen)
        });
        let is_in_game = outer.last_move.is_some_and(|id| self.notation.games().ruling(id).is_main);
        let goes_on =
            replaced.as_ref().zip(next).is_some_and(|(last, next)| next.before == last.after);
        let frame = VariationFrame {
            label: label.as_deref(),
            outer_label: outer.label.as_deref(),
            replaced: replaced.map(|played| self.numbered_phrase(&played)),
            resumes: goes_on && (is_in_game || outer.label.is_some()),
        };
        let [opening, closing] = frame.signposts(self.speaker, self.ids);
        let mut blocks = Vec::with_capacity(pieces.len() + 2);
        blocks.push(opening);
        let mut line = ProseLine { label, role: outer.role, content: Vec::new(), last_move: None };
        self.prose_line(pieces, &mut line, &mut blocks);
        blocks.push(closing);
        self.variations.nesting -= 1;
        ScriptBlock::Aside(Aside::Variation, blocks)
    }

    fn numbered_phrase(&self, PlayedMove { before, chosen, .. }: &PlayedMove) -> String {
        let number = self.speaker.number_phrase(Ply::of(before), true);
        format!("{number}, {}", self.speaker.played(before, *chosen, Register::Phrase))
    }
}

fn first_move_in(inline: &ScriptInline) -> Option<MoveId> {
    match inline {
        ScriptInline::Move(spoken) => spoken.token,
        other => other.children().iter().find_map(first_move_in),
    }
}

fn last_move_in(inline: &ScriptInline) -> Option<MoveId> {
    match inline {
        ScriptInline::Move(spoken) => spoken.token,
        other => other.children().iter().rev().find_map(last_move_in),
    }
}

/// The first move of `pieces`, unless a variation comes before it.
fn first_move(pieces: &[ProsePiece]) -> Option<MoveId> {
    let mut first = None;
    for piece in pieces {
        match piece {
            _ if first.is_some() => break,
            ProsePiece::Text(text) => first = text.iter().find_map(first_move_in),
            ProsePiece::Variation(_) => break,
            _ => {}
        }
    }
    first
}

/// What must stay of some text that has no words: its pictures, and the places that links lead to.
fn markers_in(content: &[ScriptInline]) -> Vec<ScriptInline> {
    let mut markers = Vec::new();
    for inline in content {
        inline.walk(&mut |inline| {
            if matches!(
                inline,
                ScriptInline::Anchor(_) | ScriptInline::PrintPage(_) | ScriptInline::Picture(_)
            ) {
                markers.push(inline.clone());
            }
        });
    }
    markers
}

/// Links may lead into a variation that is left out, and a print page may start in it.
fn keep_markers(pieces: &[ProsePiece], content: &mut Vec<ScriptInline>) {
    for piece in pieces {
        match piece {
            ProsePiece::Text(text) => content.extend(markers_in(text)),
            ProsePiece::Variation(inner) => keep_markers(inner, content),
            ProsePiece::Block(ScriptBlock::Figure(figure)) => {
                content.push(ScriptInline::Anchor(figure.id.clone()));
            }
            _ => {}
        }
    }
}

/// Removes spaces and stray punctuation from the start. Returns whether any words are left.
fn trim_start(content: &mut [ScriptInline]) -> bool {
    for inline in content {
        let has_words = match inline {
            ScriptInline::Text(text, _) => {
                // Dots before a move say that it is Black's.
                if !text.trim_start().starts_with("..") {
                    let is_stray = |symbol: char| symbol.is_whitespace() || ".,;:".contains(symbol);
                    *text = text.trim_start_matches(is_stray).into();
                }
                !text.is_empty()
            }
            ScriptInline::Styled(_, inner) => trim_start(inner),
            other => !other.own_text().trim().is_empty() || !other.children().is_empty(),
        };
        if has_words {
            return true;
        }
    }
    false
}

fn trim_end(content: &mut [ScriptInline]) {
    if let Some(ScriptInline::Text(text, _)) = content.last_mut() {
        text.truncate(text.trim_end().len());
    }
}

fn has_words(inline: &ScriptInline) -> bool {
    !inline.own_text().chars().all(is_blank) || inline.children().iter().any(has_words)
}
