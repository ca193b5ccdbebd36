//! A line becomes a row for each move, with a block for each variation.

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Color, Move, Position as _};

use super::figure::figure;
use super::ids::FreshIds;
use super::inline::TextNarrator;
use super::notation::NotationNarrator;
use super::phrasing::judges_move;
use super::side_lines::SideLines;
use super::signposts::unreadable;
use super::variation::{VariationFrame, VariationState};
use crate::book::{Line, Step, Unplayed};
use crate::chess::{Annotation, Form, Ply, Written, after_passing};
use crate::script::{
    Aside, FigureTie, PieceKind, Score, ScoreJoint, ScriptBlock, ScriptInline, StopRank,
};
use crate::speech::{Played, Register, Speaker, sentence};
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

    fn ply_of(&self, step: &Step) -> Ply {
        match step {
            Step::Unplayed(unplayed) => unplayed.ply,
            _ => self.board.as_ref().map(Ply::of).unwrap_or_default(),
        }
    }
}

#[derive(Clone)]
enum LastMove {
    Played(Move),
    /// A phrase for any other.
    Named(String),
}

/// The rows of moves that are being written.
#[derive(Default)]
struct ScoreRows {
    score: Score,
    /// How many moves it has.
    moves: usize,
    /// Whether the next piece starts a row.
    is_row_over: bool,
    /// Whether the next move follows another with nothing between them.
    is_running: bool,
    /// Annotations that wait for their move.
    leading: Vec<Annotation>,
}

impl ScoreRows {
    /// A page cannot end inside a score, so a long line becomes several.
    const MOST_MOVES: usize = 32;

    #[inline]
    fn push(&mut self, kind: PieceKind, write: impl FnOnce(&mut String)) {
        let is_first = std::mem::take(&mut self.is_row_over);
        self.score.push(if is_first { ScoreJoint::NewRow } else { ScoreJoint::Space }, kind, write);
    }

    fn push_words(&mut self, words: &str) {
        self.push(PieceKind::Words, |out| out.push_str(words));
    }

    /// Adds words with no space before them.
    fn attach(&mut self, words: &str) {
        self.score.push(ScoreJoint::Nothing, PieceKind::Words, |out| out.push_str(words));
    }

    /// A verdict joins the sentence of its move. By itself, it might be heard as about the next.
    fn annotate(&mut self, annotation: Annotation, words: String) {
        if judges_move(annotation) && self.score.remove_stop_after_move() {
            self.attach(&format!(", {words}."));
        } else {
            self.push_words(&sentence(words));
        }
    }

    /// `moves_left` is how many the line has from this one on.
    fn start_move(&mut self, side: Color, moves_left: usize, blocks: &mut Vec<ScriptBlock>) {
        if side.is_white() && self.moves >= Self::MOST_MOVES {
            self.end_score(blocks);
        }
        if self.score.is_empty() {
            self.score = Score::for_moves(moves_left.min(Self::MOST_MOVES));
        }
        self.is_row_over = side.is_white();
        self.moves += 1;
    }

    fn end_score(&mut self, blocks: &mut Vec<ScriptBlock>) {
        if !self.score.is_empty() {
            blocks.push(ScriptBlock::Score(std::mem::take(&mut self.score)));
        }
        self.moves = 0;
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
        let mut rows = ScoreRows::default();
        let mut moves_left = steps.iter().filter(|step| step.is_move()).count();
        let mut steps = steps.into_iter().peekable();
        while let Some(step) = steps.next() {
            let block = match step {
                Step::Move(_) | Step::Pass | Step::Unplayed(_) => {
                    let ply = cursor.ply_of(&step);
                    rows.start_move(ply.side(), moves_left, blocks);
                    moves_left -= 1;
                    self.add_number(ply, &mut rows);
                    self.add_move(step, ply, cursor, &mut rows);
                    continue;
                }
                Step::Annotation(annotation) => {
                    match annotation.suffix().filter(|_| self.speaker.keeps_notation()) {
                        Some(sign) => rows.attach(sign),
                        None if annotation.leads() && moves_left > 0 => {
                            rows.leading.push(annotation)
                        }
                        None => rows.annotate(annotation, self.speaker.annotation(annotation)),
                    }
                    continue;
                }
                Step::Marks(marks) if marks.is_empty() => continue,
                Step::Marks(marks) => ScriptBlock::Paragraph(
                    ParagraphRole::Facts,
                    vec![ScriptInline::words(self.speaker.marks(&marks).join(" "))],
                ),
                Step::Comment(content) => {
                    rows.end_score(blocks);
                    rows.is_running = false;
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
            rows.end_score(blocks);
            rows.is_running = false;
            blocks.push(block);
        }
        rows.end_score(blocks);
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

    /// Adds all that goes before the words of a move.
    fn add_number(&self, ply: Ply, rows: &mut ScoreRows) {
        for annotation in std::mem::take(&mut rows.leading) {
            rows.push_words(&sentence(self.speaker.annotation(annotation) + ":"));
        }
        let is_running = std::mem::replace(&mut rows.is_running, true);
        if ply.side().is_white() || !is_running {
            rows.push(PieceKind::Words, |out| self.speaker.write_number(out, ply, !is_running));
        } else if let Some(label) = self.speaker.reply_label() {
            rows.push_words(label);
        }
    }

    fn add_move(&self, step: Step, ply: Ply, cursor: &mut Cursor, rows: &mut ScoreRows) {
        cursor.before.clone_from(&cursor.board);
        cursor.stop_before = cursor.stop;
        let last = match (&step, &cursor.before, &mut cursor.board) {
            (&Step::Move(chosen), Some(before), Some(board)) => {
                board.play_unchecked(chosen);
                let played = Played::leading_to(board, before, chosen);
                let kind = self.chart(played.uci(), Some(board), &mut cursor.stop);
                rows.push(kind, |out| self.speaker.write_played(out, played, Register::Sentence));
                LastMove::Played(chosen)
            }
            (Step::Unplayed(step), _, board) => {
                *board = None;
                let words = |register| self.unplayed_words(step, register);
                rows.push(PieceKind::Move(None), |out| out.push_str(&words(Register::Sentence)));
                LastMove::Named(words(Register::Phrase))
            }
            (_, before, board) => {
                *board = before.as_ref().and_then(after_passing);
                let null = Written { form: Form::Null, suffix: None };
                let words = |register| self.speaker.unplayed(null, "--", register);
                let kind = self.chart(UciMove::Null, board.as_ref(), &mut cursor.stop);
                rows.push(kind, |out| out.push_str(&words(Register::Sentence)));
                LastMove::Named(words(Register::Phrase))
            }
        };
        cursor.last = Some((ply, last));
        if !rows.score.ends_with_stop() && !self.speaker.keeps_notation() {
            rows.attach(".");
        }
        if let Step::Unplayed(step) = &step {
            self.remark_on(step, rows);
        }
    }

    /// Adds a move from `stop` to the game's chart, if there is one, and makes `stop` the new one.
    #[inline]
    fn chart(&self, uci: UciMove, after: Option<&Chess>, stop: &mut usize) -> PieceKind {
        if let Some(fen) = after.and_then(|after| self.notation.options().fen(after))
            && let Some(charter) = &mut *self.notation.charter()
        {
            let rank =
                if self.variations.nesting == 0 { StopRank::Main } else { StopRank::Variation };
            let added = charter.add(*stop, &fen, rank);
            *stop = added.stop();
            return PieceKind::ChartedMove(uci, fen, added);
        }
        PieceKind::Move(Some(uci))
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
    fn remark_on(&self, step: &Unplayed, rows: &mut ScoreRows) {
        if step.written.is_none() {
            rows.push(PieceKind::Quotation, |out| out.extend(["“", &step.source, "”."]));
        } else if step.is_illegal {
            rows.push_words(&self.speaker.pack.notation.illegal);
        }
    }
}
