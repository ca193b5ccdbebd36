//! Whether something that looks like a move is one, and not a place, a man or an ordinary word.

use std::sync::LazyLock;

use regex::Regex;
use shakmaty::{Rank, Role};

use super::{RunItem, Scanner, TokenRun};
use crate::book::Token;
use crate::chess::{Annotation, Form, Ply, Printed, Written};
use crate::pattern::pattern;
use crate::words::{BOUNDARY, Cue, Cues, is_alone, word_after, word_before};

impl Scanner {
    /// Whether a run with no sure move number is chess, and not a place or something else.
    pub(super) fn is_chess(&self, run: &TokenRun, text: &str) -> bool {
        let span = run.span();
        let Some((first, first_span)) = run.moves().next() else { return false };
        let is_alone = || is_alone(text, span.clone());
        let has_clear_sign = matches!(
            run.items.get(1),
            Some((RunItem::Other(Token::Annotation(Annotation::Nag(3..=6))), _))
        );
        match first.form {
            _ if first.is_bare_square() && run.move_count == 1 => {
                // In `g5[30...g6]`, only a move can have another in its place.
                let has_variation = text[span.end..]
                    .strip_prefix('[')
                    .is_some_and(|rest| rest.starts_with(char::is_numeric));
                // In "after 3. Bb5 comes a6", the square can be nothing but the reply.
                let is_reply = Cue::Answer.is(word_before(text, span.start))
                    && word_after(text, span.end).is_empty();
                has_clear_sign
                    || is_reply
                    || has_variation
                    || (run.start.is_some() || run.starts_black)
                        && (self.black_column.is_some() || is_alone() && !text.contains(BOUNDARY))
            }
            _ if first.is_bare_square() => {
                let is_counted_back = run.start.is_some() && first_span.start == span.start;
                let is_place = Cue::Preposition.is(word_before(text, span.start));
                let only_squares = run.moves().all(|(written, _)| written.is_bare_square());
                !is_place
                    && (!only_squares
                        || is_counted_back
                        || self.black_column.is_some() && run.start.is_some()
                        || is_alone() && (run.start.is_some() || first_two_ranks_differ(run)))
            }
            // With no piece letter, `a1-h8` is a diagonal, and `ad5` may be anything.
            Form::Algebraic(written)
                if written.role.is_none()
                    && !written.captures
                    && written.promotion.is_none()
                    && first.suffix.is_none() =>
            {
                let is_push = written.from().is_some_and(|from| {
                    from.file() == written.to.file() && from.distance(written.to) <= 2
                });
                let is_uci = self.is_comment && written.from().is_some() && first_span.len() == 4;
                run.move_count > 1
                    || is_uci
                    || is_push
                        && text[first_span.clone()].contains(['-', '–'])
                        && !Cue::Place.is(word_after(text, span.end))
            }
            // A lone `Pf3` is a knight's move in Dutch.
            Form::Algebraic(written) => {
                written.role != Some(Role::Pawn) || run.move_count > 1 || first_span.len() > 3
            }
            Form::Vague(written) => {
                written.victim.is_some()
                    || written.files.is_some()
                    || run.move_count > 1
                    || run.start.is_some()
            }
            Form::Castle(None) => {
                text[first_span.clone()].starts_with('C')
                    && (run.move_count > 1
                        || run.start.is_some()
                        || is_alone() && self.is_descriptive)
            }
            Form::Castle(_) | Form::Descriptive(_) | Form::Null => true,
            Form::Drop(..) => !text[first_span.clone()].starts_with('@') || run.move_count > 1,
        }
    }
}

/// The length of the name at the start of `text`, if it is that of a file, or strings moves
/// together as `e4-e5-Nf3` does. Its hyphens could make one move of two.
pub(super) fn name_length(text: &str) -> Option<usize> {
    const LONGEST: usize = 200;
    static NAME: LazyLock<Regex> = pattern!(concat!(
        r"^(?:[\w+#=-]+[._](?:png|jpe?g|gif|svg|md|pgn)",
        r"|[a-h][1-8]-[a-h][1-8](?:-[a-h][1-8])*-[KQRBN][\w+#=-]*)",
    ));
    let text = &text[..text.floor_char_boundary(LONGEST)];
    let word = text.as_bytes().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let may_be_name = word.array_windows().skip(2).any(|pair| {
        matches!(pair, [b'.' | b'_', b'p' | b'j' | b'g' | b's' | b'm'] | [b'-', b'A'..=b'Z'])
    });
    may_be_name.then(|| NAME.find(text)).flatten().map(|name| name.end())
}

/// The length of `csl Rc5,Gd4`, the coloured squares or arrows that ChessBase prints as text.
pub(super) fn marks_length(text: &str) -> Option<usize> {
    static MARKS: LazyLock<Regex> = pattern!(r"^c[sa]l(?:[,\s]*[RGYB](?:[a-h][1-8]){1,2})+");
    let may_be_marks = text.starts_with("csl ") || text.starts_with("cal ");
    may_be_marks.then(|| MARKS.find(text)).flatten().map(|marks| marks.end())
}

/// Whether it is a bare square to which no pawn of the side to move can ever go.
pub(super) fn is_out_of_reach(written: Written, ply: Option<Ply>) -> bool {
    let (Form::Algebraic(square), Some(ply)) = (written.form, ply) else { return false };
    written.is_bare_square() && ply.side().relative_rank(square.to.rank()) < Rank::Third
}

/// Whether a bare square that follows a run, and ends at `end`, is a place and no further move.
pub(super) fn is_place(
    run: &TokenRun,
    text: &str,
    square: Written,
    end: usize,
    ply: Option<Ply>,
) -> bool {
    let next_word = word_after(text, end);
    if !next_word.starts_with(char::is_lowercase) {
        return false;
    }
    // In "after 1. c4 d5 is weak", the sentence needs the square for its subject.
    let cues = Cues::of(next_word);
    let is_subject = Cue::Condition.is(word_before(text, run.span().start))
        && cues.has(Cue::Verb)
        && !cues.has(Cue::Alternative);
    cues.has(Cue::Place) || is_subject || is_out_of_reach(square, ply)
}

/// A row of squares on one rank labels a board; an opening's first two moves are not on one rank.
fn first_two_ranks_differ(run: &TokenRun) -> bool {
    let mut ranks = run.moves().map(|(written, _)| match written.form {
        Form::Algebraic(written) => written.to.rank() as u8,
        _ => 0,
    });
    matches!((ranks.next(), ranks.next()), (Some(2 | 3), Some(4 | 5)))
}

/// The man that a run stands for, as in "the Bg2".
pub(super) fn man_on_square(run: &TokenRun, text: &str) -> Option<Token> {
    let [(RunItem::Move(Some(Printed { written, is_known: true, .. })), span)] = &run.items[..]
    else {
        return None;
    };
    let Written { form: Form::Algebraic(written), suffix: None } = written else { return None };
    let is_man = span.len() <= 5
        && (written.file, written.rank, written.captures) == (None, None, false)
        && !text[span.clone()].contains('-')
        && Cue::Article.is(word_before(text, span.start))
        && !Cue::Idea
            .is(word_after(text, span.end + usize::from(text[span.end..].starts_with('-'))));
    is_man.then_some(Token::ManOn(written.role?, written.to))
}
