//! Replays a line of moves with its comments and variations.

use std::ops::Range;

use shakmaty::{Chess, Color, Position as _};

use super::lexer::{Lexer, PgnToken};
use super::open_line::OpenLine;
use super::remarks;
use crate::book::{Step, Unplayed};
use crate::chess::{Form, Origins, Outcome, Ply, Written, after_passing, side_name};
use crate::diagnostic::{Code, Finding, quoted};
use crate::games::conventions::Diagrams;
use crate::limits::NESTING;
use crate::source::Excerpt;

pub(super) struct LineReader<'a, 'r> {
    pgn: Excerpt<'a>,
    pub(super) lexer: Lexer<'a>,
    view: Color,
    diagrams: Diagrams,
    findings: &'r mut Vec<Finding>,
    /// The result that ends the moves, and its offset.
    pub(super) ending: Option<(Option<Outcome>, usize)>,

    /// Whether the game's structure has been reported as broken, which is done only once.
    is_broken: bool,
}

impl<'a, 'r> LineReader<'a, 'r> {
    pub(super) fn new(
        pgn: Excerpt<'a>,
        lexer: Lexer<'a>,
        view: Color,
        diagrams: Diagrams,
        findings: &'r mut Vec<Finding>,
    ) -> Self {
        Self { pgn, lexer, view, diagrams, findings, ending: None, is_broken: false }
    }

    /// Reads to the end of the line. Returns whether a bracket closed it.
    pub(super) fn read(&mut self, line: &mut OpenLine, depth: usize) -> bool {
        let mut number = None;
        while let Some((token, span)) = self.lexer.next() {
            match token {
                PgnToken::Number { number: 1, is_black: false }
                    if self.ending.is_some()
                        || depth == 0 && line.ply.number() > 2 && line.numbering == Some(0) =>
                {
                    self.lexer.at = span.start;
                    break;
                }
                PgnToken::Number { number: written, is_black } => {
                    self.check_numbering(line, written, span.start);
                    number = Some((written, is_black));
                }
                PgnToken::Move(written) => {
                    self.add_move(line, Some(written), span, number.take(), depth);
                    if !self.may_add_diagrams(depth) {
                        self.add_plain_moves(line);
                    }
                }
                PgnToken::Stray
                    if self.ending.is_none() && self.stands_for_move(&span, number.is_some()) =>
                {
                    self.add_move(line, None, span, number.take(), depth);
                }
                PgnToken::Stray => self.add_stray_text(line, span),
                PgnToken::Annotation(annotation) => {
                    line.add_annotation(annotation, self.lexer.text[span].starts_with('$'));
                }
                PgnToken::Mark(view) => {
                    remarks::add_marked_diagram(line, self.pgn.slice(span), view, self.view)
                }
                PgnToken::Comment { text, is_closed } => {
                    if !is_closed {
                        self.report_broken(
                            span.start,
                            Code::MalformedPgn,
                            "this comment is never closed",
                            "end it with }",
                        );
                    }
                    remarks::add_comment(
                        line,
                        self.pgn.slice(span),
                        text,
                        self.view,
                        self.findings,
                    );
                }
                PgnToken::Open if self.ending.is_some() && !self.opens_variation() => {
                    self.add_stray_text(line, span)
                }
                PgnToken::Open => self.add_variation(line, span.start, depth),
                PgnToken::Close if depth > 0 => return true,
                PgnToken::Close => {
                    self.report_broken(
                        span.start,
                        Code::MalformedPgn,
                        "this bracket closes no variation",
                        "remove it, or open the variation",
                    );
                }
                PgnToken::Result(outcome) if depth == 0 || self.lexer.clone().next().is_none() => {
                    self.ending = Some((outcome, span.start));
                }
                PgnToken::Result(Some(_)) => remarks::add_prose(line, self.pgn.slice(span)),
                PgnToken::Result(None) | PgnToken::Tag(_) | PgnToken::Filler => {}
            }
        }
        if depth == 0 {
            self.apply_policy(line, self.lexer.at);
        }
        false
    }

    fn report(&mut self, at: usize, code: Code, message: impl Into<String>, hint: &str) {
        self.findings.push(Finding::new(self.pgn.at(at), code, message, hint));
    }

    fn report_broken(&mut self, at: usize, code: Code, message: &str, hint: &str) {
        if !std::mem::replace(&mut self.is_broken, true) {
            self.report(at, code, message, hint);
        }
    }

    /// A jump in the numbers means that moves are missing, though the rest may be legal by luck.
    fn check_numbering(&mut self, line: &mut OpenLine, written: u32, at: usize) {
        let offset = i64::from(written) - i64::from(line.ply.number());
        if line.numbering.replace(offset).is_some_and(|earlier| earlier != offset)
            && line.board.is_some()
        {
            let message = format!("the number {written} does not follow from the moves before it");
            self.report_broken(
                at,
                Code::UnresolvedMove,
                &message,
                "check that no move is missing or repeated",
            );
        }
    }

    fn opens_variation(&self) -> bool {
        matches!(
            self.lexer.clone().next(),
            Some((PgnToken::Number { .. } | PgnToken::Comment { .. }, _))
        )
    }

    fn add_move(
        &mut self,
        line: &mut OpenLine,
        written: Option<Written>,
        span: Range<usize>,
        number: Option<(u32, bool)>,
        depth: usize,
    ) {
        if self.may_add_diagrams(depth) {
            self.apply_policy(line, span.start);
        }
        line.branch = Some((line.board.clone(), line.ply));
        let says_black = number.is_some_and(|(_, is_black)| is_black);
        let step = match line.board.as_mut().map(|board| play(board, written, says_black)) {
            Some(Ok(step)) => step,
            failure => {
                let source = self.lexer.text[span.clone()].to_owned();
                if let Some(Err(cause)) = failure {
                    let hint = "correct this move or an earlier one; \
                        the rest of its line is spoken without a board";
                    self.report(
                        span.start,
                        Code::IllegalMove,
                        format!("{} {cause}", quoted(&source)),
                        hint,
                    );
                }
                // With no board to count by, the author's numbers are all there is.
                if let Some((number, is_black)) =
                    number.filter(|(number, is_black)| *is_black || *number != line.ply.number())
                {
                    line.ply = Ply::new(number, Color::from_black(is_black));
                    line.branch = Some((line.board.clone(), line.ply));
                }
                let is_illegal = line.board.take().is_some() && written.is_some();
                Step::Unplayed(Box::new(Unplayed { ply: line.ply, written, source, is_illegal }))
            }
        };
        line.add_move(step);
    }

    /// Adds the moves that come next, as long as there is nothing to say about them. In a database
    /// that is nearly all of a game, and they need never become tokens.
    fn add_plain_moves(&mut self, line: &mut OpenLine) {
        loop {
            let due = line.number_due();
            let Some(board) = &mut line.board else { return };
            let Some(chosen) = self.lexer.plain_move(board, due) else { return };
            line.branch = Some((Some(board.clone()), line.ply));
            board.play_unchecked(chosen);
            line.add_move(Step::Move(chosen));
        }
    }

    /// Whether the settings may ask for a diagram between any two moves of a line.
    fn may_add_diagrams(&self, depth: usize) -> bool {
        depth == 0 && matches!(self.diagrams, Diagrams::Comments | Diagrams::Every(_))
    }

    /// Adds the diagram that the settings ask for after the last move of the main line.
    fn apply_policy(&self, line: &mut OpenLine, at: usize) {
        let following = &line.steps[line.after_move..];
        let is_wanted = match self.diagrams {
            Diagrams::Comments => {
                following.iter().any(|step| matches!(step, Step::Comment(_) | Step::Marks(_)))
            }
            Diagrams::Every(moves) => {
                line.ply.side().is_white() && (line.ply.number() - 1) % moves == 0
            }
            Diagrams::Auto | Diagrams::Marked => false,
        };
        if is_wanted && line.has_moved() {
            let annotations =
                following.iter().take_while(|step| matches!(step, Step::Annotation(_))).count();
            line.add_automatic_diagram(self.view, self.pgn.at(at), line.after_move + annotations);
        }
    }

    fn add_variation(&mut self, line: &mut OpenLine, at: usize, depth: usize) {
        if depth == NESTING {
            let message = format!(
                "variations are nested more than {NESTING} deep; the deeper ones are left out"
            );
            self.is_broken = false;
            self.report_broken(
                at,
                Code::LimitExceeded,
                &message,
                "make a game of its own of a deep variation",
            );
            let mut open = 1_usize;
            self.lexer.find(|(token, _)| {
                open = open + usize::from(*token == PgnToken::Open)
                    - usize::from(*token == PgnToken::Close);
                open == 0
            });
            return;
        }
        let (board, ply) = line.branch.clone().unwrap_or_else(|| (line.board.clone(), line.ply));
        let mut variation = OpenLine::new(board);
        variation.ply = ply;
        if !self.read(&mut variation, depth + 1) {
            self.report_broken(
                at,
                Code::MalformedPgn,
                "this variation is never closed",
                "end it with )",
            );
        }
        if variation.has_moved() {
            line.steps.push(Step::Variation(variation.steps));
        } else {
            line.steps.append(&mut variation.steps);
        }
    }

    /// Whether a word that is no move is in the place of one, or looks like a mistyped one.
    fn stands_for_move(&self, span: &Range<usize>, is_numbered: bool) -> bool {
        let word = &self.lexer.text.as_bytes()[span.clone()];
        let has_square =
            word.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit());
        let is_last_word = || !matches!(self.lexer.clone().next(), Some((PgnToken::Stray, _)));
        word.len() <= 10 && (has_square || (is_numbered && is_last_word()))
    }

    /// Keeps words that stand among the moves as if they were a comment.
    fn add_stray_text(&mut self, line: &mut OpenLine, mut span: Range<usize>) {
        if self.ending.is_some() {
            span.end = self.lexer.text.len();
        }
        while let Some((PgnToken::Stray | PgnToken::Filler, next)) = self.lexer.clone().next()
            && next.start >= span.end
            && !self.stands_for_move(&next, false)
        {
            span.end = next.end;
            self.lexer.at = next.end;
        }
        self.lexer.at = span.end;
        if self.ending.is_none() {
            let message = format!(
                "{} is not a move, and is kept as a comment",
                quoted(&self.lexer.text[span.clone()])
            );
            self.report(span.start, Code::StrayText, message, "put it in braces, or remove it");
        }
        remarks::add_prose(line, self.pgn.slice(span));
    }
}

/// Plays a move, or says why it cannot be played and leaves the board as it was.
fn play(board: &mut Chess, written: Option<Written>, says_black: bool) -> Result<Step, String> {
    let Some(written) = written else { return Err("is not a move".into()) };
    let (side, number) = (side_name(board.turn()), board.fullmoves());
    if says_black && board.turn().is_white() {
        return Err(format!("is numbered as Black's move, but White is to play move {number}"));
    }
    if let Some(only) = written.plain_meaning(board) {
        board.play_unchecked(only);
        return Ok(Step::Move(only));
    }
    let origins = match written.form {
        Form::Null => {
            *board =
                after_passing(board).ok_or_else(|| format!("passes while {side} is in check"))?;
            return Ok(Step::Pass);
        }
        Form::Descriptive(_) => Origins::of(board.board()),
        Form::Algebraic(_) | Form::Vague(_) | Form::Castle(_) | Form::Drop(..) => {
            Origins::default()
        }
    };
    match written.candidates(board, &origins)[..] {
        [only] => {
            board.play_unchecked(only);
            Ok(Step::Move(only))
        }
        [] => Err(format!("is not a legal move for {side} at move {number}")),
        ref several => {
            let squares =
                crate::diagnostic::listed(several.iter().filter_map(|candidate| candidate.from()));
            Err(format!("is ambiguous at move {number}: it fits the men on {squares}"))
        }
    }
}
