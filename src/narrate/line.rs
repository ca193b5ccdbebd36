//! A line becomes a paragraph for each move, with a block for each variation.

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position as _};

use super::figure::figure;
use super::ids::FreshIds;
use super::inline::TextNarrator;
use super::notation::NotationNarrator;
use super::options::unplayed;
use super::phrasing::judges_move;
use super::side_lines::SideLines;
use super::signposts::unreadable;
use super::variation::{VariationFrame, VariationState};
use crate::book::{Line, Step, Unplayed};
use crate::chess::{Annotation, Form, Ply, Written, after_passing};
use crate::script::{Aside, FigureTie, ScriptBlock, ScriptInline, SpokenMove, StopRank};
use crate::speech::{Register, Speaker, sentence};
use crate::structure::ParagraphRole;

/// Where a line has got to.
#[derive(Clone, Default)]
pub(super) struct Cursor {
    board: Option<Chess>,
    /// The board before the last move, and that move.
    before: Option<Chess>,
    last: Option<(Ply, LastMove)>,
    /// The label of the variation, if it has one.
    label: Option<String>,
    /// The stops of the game's chart at `board` and at `before`.
    stop: usize,
    stop_before: usize,
}

impl Cursor {
    pub(super) fn at(board: Option<Chess>) -> Self {
        Self { board, ..Self::default() }
    }
}

#[derive(Clone)]
enum LastMove {
    Played(Move),
    /// A phrase for any other.
    Named(String),
}

/// The paragraph of moves that is being written.
#[derive(Default)]
struct Score {
    content: Vec<ScriptInline>,
    /// Whether the next move follows another with nothing between them.
    is_running: bool,
    /// Annotations that wait for their move.
    leading: Vec<Annotation>,
    /// Room to word each number in.
    number: String,
}

impl Score {
    #[inline]
    fn push(&mut self, inline: ScriptInline) {
        if self.content.is_empty() {
            // A number and two moves, with the spaces between them.
            self.content = Vec::with_capacity(5);
        } else {
            self.content.push(ScriptInline::Space);
        }
        self.content.push(inline);
    }

    /// A verdict joins the sentence of its move. By itself, it might be heard as about the next.
    fn annotate(&mut self, annotation: Annotation, words: String) {
        if judges_move(annotation) && remove_stop_after_move(&mut self.content) {
            self.content.push(ScriptInline::words(format!(", {words}.")));
        } else {
            self.push(ScriptInline::words(sentence(words)));
        }
    }

    fn end_paragraph(&mut self, blocks: &mut Vec<ScriptBlock>) {
        if !self.content.is_empty() {
            blocks.push(ScriptBlock::Paragraph(
                ParagraphRole::Score,
                std::mem::take(&mut self.content),
            ));
        }
    }
}

/// Returns whether `content` ends with the sentence of a move.
fn remove_stop_after_move(content: &mut Vec<ScriptInline>) -> bool {
    match &mut content[..] {
        [.., ScriptInline::Move(_), ScriptInline::Words(stop)] if stop == "." => {
            content.pop().is_some()
        }
        [.., ScriptInline::Move(spoken)] if spoken.words.ends_with('.') => {
            spoken.words.pop().is_some()
        }
        _ => false,
    }
}

/// Narrates the moves of a game that was given as PGN, with its comments and variations.
pub(super) struct LineNarrator<'a> {
    speaker: &'a Speaker,
    notation: &'a NotationNarrator<'a>,
    ids: &'a mut FreshIds,
    variations: &'a mut VariationState,
}

impl<'a> LineNarrator<'a> {
    pub(super) fn new(
        notation: &'a NotationNarrator<'a>,
        ids: &'a mut FreshIds,
        variations: &'a mut VariationState,
    ) -> Self {
        Self { speaker: &notation.options().speaker, notation, ids, variations }
    }

    pub(super) fn line(&mut self, steps: Line, cursor: &mut Cursor, blocks: &mut Vec<ScriptBlock>) {
        let mut score = Score::default();
        let mut moves_left = steps.iter().filter(|step| step.is_move()).count();
        let mut steps = steps.into_iter().peekable();
        while let Some(step) = steps.next() {
            let block = match step {
                Step::Move(_) | Step::Pass | Step::Unplayed(_) => {
                    moves_left -= 1;
                    self.add_move(step, cursor, &mut score, blocks);
                    continue;
                }
                Step::Annotation(annotation) => {
                    match annotation.suffix().filter(|_| self.speaker.keeps_notation()) {
                        Some(sign) => score.content.push(ScriptInline::words(sign)),
                        None if annotation.leads() && moves_left > 0 => {
                            score.leading.push(annotation)
                        }
                        None => score.annotate(annotation, self.speaker.annotation(annotation)),
                    }
                    continue;
                }
                Step::Marks(marks) if marks.is_empty() => continue,
                Step::Marks(marks) => ScriptBlock::Paragraph(
                    ParagraphRole::Facts,
                    vec![ScriptInline::words(self.speaker.marks(&marks).join(" "))],
                ),
                Step::Comment(content) => {
                    score.end_paragraph(blocks);
                    score.is_running = false;
                    let content = TextNarrator::new(self.notation).speak(content);
                    let start = blocks.len();
                    blocks.push(ScriptBlock::Paragraph(ParagraphRole::Prose, content));
                    SideLines::new(self.notation, self.ids, self.variations)
                        .set_variations_apart(blocks, start);
                    continue;
                }
                Step::Diagram(diagram) => {
                    let is_final = diagram.is_automatic && moves_left == 0;
                    let caption =
                        is_final.then_some(self.speaker.pack.game.final_position.as_str());
                    let Some(mut figure) = figure(self.notation, self.ids, *diagram, caption)
                    else {
                        continue;
                    };
                    if let Some(charter) = &*self.notation.charter()
                        && cursor.board.as_ref().is_some_and(|own| *own.board() == figure.board)
                    {
                        figure.tie = Some(FigureTie::Charted(charter.at(cursor.stop)));
                    }
                    ScriptBlock::Figure(Box::new(figure))
                }
                Step::Unreadable(source) => unreadable(self.speaker, source),
                Step::Variation(line) => {
                    let resumes =
                        moves_left > 0 && !matches!(steps.peek(), Some(Step::Variation(_)));
                    self.variation(line, cursor, resumes)
                }
            };
            score.end_paragraph(blocks);
            score.is_running = false;
            blocks.push(block);
        }
        score.end_paragraph(blocks);
    }

    /// `resumes` is whether the outer line has more moves straight after it.
    fn variation(&mut self, line: Line, outer: &Cursor, resumes: bool) -> ScriptBlock {
        let is_labelled =
            outer.label.is_some() || line.iter().any(|step| matches!(step, Step::Variation(_)));
        let label = is_labelled.then(|| self.variations.labels.next(outer.label.is_some()));
        let frame = VariationFrame {
            label: label.as_deref(),
            outer_label: outer.label.as_deref(),
            replaced: self.last_move(outer),
            resumes,
        };
        let [opening, closing] = frame.signposts(self.speaker, self.ids);
        let (board, stop) = match outer.last {
            Some(_) => (outer.before.clone(), outer.stop_before),
            None => (outer.board.clone(), outer.stop),
        };
        let mut blocks = vec![opening];
        self.variations.nesting += 1;
        self.line(line, &mut Cursor { board, label, stop, ..Cursor::default() }, &mut blocks);
        self.variations.nesting -= 1;
        blocks.push(closing);
        ScriptBlock::Aside(Aside::Variation, blocks)
    }

    /// The number and the words of the move that a variation replaces.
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

    fn add_move(
        &self,
        step: Step,
        cursor: &mut Cursor,
        score: &mut Score,
        blocks: &mut Vec<ScriptBlock>,
    ) {
        let ply = match (&step, &cursor.board) {
            (Step::Unplayed(unplayed), _) => unplayed.ply,
            (_, board) => board.as_ref().map(Ply::of).unwrap_or_default(),
        };
        if ply.side().is_white() {
            score.end_paragraph(blocks);
        }
        for annotation in std::mem::take(&mut score.leading) {
            score.push(ScriptInline::words(sentence(self.speaker.annotation(annotation) + ":")));
        }
        if ply.side().is_white() || !score.is_running {
            score.number.clear();
            self.speaker.write_number(&mut score.number, ply, !score.is_running);
            score.push(ScriptInline::words(&score.number));
        } else if let Some(label) = self.speaker.reply_label() {
            score.push(ScriptInline::words(label));
        }
        score.is_running = true;

        cursor.before.clone_from(&cursor.board);
        let null = Written { form: Form::Null, suffix: None };
        let mut remark = None;
        let (mut spoken, last) = match (step, &cursor.before, &mut cursor.board) {
            (Step::Move(chosen), Some(before), Some(board)) => {
                board.play_unchecked(chosen);
                (
                    self.notation.options().played(before, chosen, board, Register::Sentence),
                    LastMove::Played(chosen),
                )
            }
            (Step::Unplayed(step), _, board) => {
                *board = None;
                remark = self.remark_on(&step);
                let words = |register| self.unplayed_words(&step, register);
                (unplayed(words(Register::Sentence)), LastMove::Named(words(Register::Phrase)))
            }
            (_, before, board) => {
                *board = before.as_ref().and_then(after_passing);
                let fen = board.as_ref().and_then(|after| self.notation.options().fen(after));
                let words = |register| self.speaker.unplayed(null, "--", register);
                (
                    SpokenMove {
                        uci: Some(UciMove::Null),
                        fen,
                        ..unplayed(words(Register::Sentence))
                    },
                    LastMove::Named(words(Register::Phrase)),
                )
            }
        };
        cursor.last = Some((ply, last));
        cursor.stop_before = cursor.stop;
        if let (Some(charter), Some(fen)) = (&mut *self.notation.charter(), &spoken.fen) {
            let rank =
                if self.variations.nesting == 0 { StopRank::Main } else { StopRank::Variation };
            let added = charter.add(cursor.stop, fen, rank);
            cursor.stop = added.stop();
            spoken.stop = Some(added);
        }
        let needs_stop = !spoken.words.ends_with('.') && !self.speaker.keeps_notation();
        score.push(ScriptInline::Move(spoken));
        if needs_stop {
            score.content.push(ScriptInline::words("."));
        }
        if let Some(remark) = remark {
            score.push(remark);
        }
    }

    fn unplayed_words(&self, step: &Unplayed, register: Register) -> String {
        let void = &self.speaker.pack.notation.void;
        match (step.written, register) {
            (Some(written), _) => self.speaker.unplayed(written, &step.source, register),
            (None, Register::Sentence) => sentence(void),
            (None, Register::Phrase) => void.clone(),
        }
    }

    /// What follows a move that could not be played: that it is illegal, or the token itself.
    fn remark_on(&self, step: &Unplayed) -> Option<ScriptInline> {
        let token =
            step.written.is_none().then(|| ScriptInline::text(format!("“{}”.", step.source)));
        token.or_else(|| {
            step.is_illegal.then(|| ScriptInline::words(&self.speaker.pack.notation.illegal))
        })
    }
}
