//! Finds notation in running text, and groups its moves into runs.

use std::ops::Range;

use shakmaty::{Color, Rank, Role, Square};

use super::signs;
use crate::book::Token;
use crate::chess::{Annotation, Evidence, Form, Letters, Outcome, Ply, Written, side_name};

/// Parts two cells of a row, or two lines that the author broke, in the text that is scanned.
pub(super) const BOUNDARY: char = '\u{1f}';

/// Stands in that text for anything that no move may touch: a picture, a link's address.
pub(super) const OBSTACLE: char = '\u{1e}';

#[derive(Debug, Clone, Copy)]
pub(super) struct Scanner {
    pub(super) letters: Letters,
    pub(super) letters_are_fixed: bool,
    /// Whether the text names squares and men in descriptive notation, outside moves too.
    pub(super) is_descriptive: bool,
    /// Whether the text is a PGN comment, in which every sign is chess.
    pub(super) is_comment: bool,
}

/// Tokens that belong together: a line of moves, or one sign.
#[derive(Debug, Default)]
pub(super) struct MoveRun {
    pub(super) tokens: Vec<(Token, Range<usize>)>,
    /// The ply of the first move, if the run gives it.
    pub(super) start: Option<Ply>,
    /// Whether it starts with dots, and so with a move of Black's.
    pub(super) starts_black: bool,
    pub(super) move_count: usize,
}

impl MoveRun {
    pub(super) fn span(&self) -> Range<usize> {
        self.tokens
            .first()
            .zip(self.tokens.last())
            .map_or(0..0, |((_, first), (_, last))| first.start..last.end)
    }

    pub(super) fn moves(&self) -> impl DoubleEndedIterator<Item = (Written, &Range<usize>)> {
        self.tokens.iter().filter_map(|(token, span)| match token {
            Token::Move(written, _) => Some((*written, span)),
            _ => None,
        })
    }
}

pub(super) fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == BOUNDARY
}

fn skip_space(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches(is_space).len()
}

/// The word that ends at `at`, but for spaces.
pub(super) fn word_before(text: &str, at: usize) -> &str {
    text[..at]
        .trim_end_matches([' ', '\n'])
        .rsplit(|symbol: char| !symbol.is_alphanumeric())
        .next()
        .unwrap_or_default()
}

pub(super) fn word_after(text: &str, at: usize) -> &str {
    text[at..]
        .trim_start_matches([' ', '\n'])
        .split(|symbol: char| !symbol.is_alphanumeric())
        .next()
        .unwrap_or_default()
}

pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// The end of the dots at `at`, and how many there are.
fn dots(text: &str, mut at: usize) -> (usize, usize) {
    let mut count = 0;
    loop {
        let next = if count > 0 {
            skip_space(text, at)
        } else {
            at + usize::from(text[at..].starts_with(' '))
        };
        match text[next..].chars().next() {
            Some('.') => (at, count) = (next + 1, count + 1),
            Some('…') => (at, count) = (next + '…'.len_utf8(), count + 3),
            _ => return (at, count),
        }
    }
}

struct Number {
    ply: Ply,
    end: usize,
    has_dots: bool,
}

/// `12.`, `12...`, `12. ...`, `(12)` or a bare `12`.
fn number(text: &str, at: usize) -> Option<Number> {
    let start = at + usize::from(text[at..].starts_with('('));
    let digits = start + text[start..].bytes().take(4).take_while(u8::is_ascii_digit).count();
    let number = text[start..digits].parse().ok().filter(|number| (1..1000).contains(number))?;
    // A closing bracket alone may end an aside, as in "(see game 2) Nf3".
    let is_bracketed = start > at
        || text[digits..].starts_with(") ")
            && !word_before(text, at).ends_with(char::is_alphabetic);
    let closed =
        if is_bracketed { text[digits..].starts_with(')').then_some(digits + 1)? } else { digits };
    let (end, mut count) = dots(text, closed);
    // After a bracket or a bare number, dots may be set off in the column of White's move.
    let (end, more) = if count == 0 { dots(text, skip_space(text, end)) } else { (end, 0) };
    let end = if count + more == 0 { closed } else { end };
    count += more;
    let is_apart = count > 0 || is_bracketed || text[end..].starts_with(is_space);
    is_apart.then(|| Number {
        ply: Ply::new(number, Color::from_black(count > 1)),
        end,
        has_dots: count > 0 || is_bracketed,
    })
}

impl Scanner {
    /// A passage may be in other letters than its file, on evidence of its own.
    pub(super) fn for_passage(self, text: &str) -> Self {
        if self.letters_are_fixed {
            self
        } else {
            Self { letters: Evidence::of(text).of_passage(self.letters), ..self }
        }
    }

    pub(super) fn runs(&self, text: &str) -> Vec<MoveRun> {
        let bytes = text.as_bytes();
        let mut runs: Vec<MoveRun> = Vec::new();
        // For each open bracket, the ply of the line that it interrupts, if it follows one.
        let mut brackets: Vec<Option<Ply>> = Vec::new();
        let mut resumed = None;
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            if byte == b' ' {
                at += 1;
                continue;
            }
            let next = bytes.get(at + 1).copied().unwrap_or(b' ');
            // Most words can be passed over on their first two letters.
            let is_plain = match byte {
                b',' | b'\n' | 0x80..0xc0 => true,
                b'a'..=b'h' => !matches!(next, b'1'..=b'8' | b'x' | b':'),
                b'i'..=b'z' => byte != b'o' || next != b'-',
                b'A'..=b'Z' => {
                    matches!(next, b'i'..=b's' | b'u'..=b'w' | b'y')
                        && !self.is_descriptive
                        && byte != b'K'
                }
                b'.' => next != b'.',
                _ => false,
            };
            let found = if is_plain {
                None
            } else {
                self.run_from(text, at, resumed).or_else(|| signs::lone_token(self, text, at))
            };
            resumed = match byte {
                b'\n' => resumed,
                b')' | b'}' => brackets.pop().flatten().filter(|ply| ply.side().is_black()),
                b'(' | b'{' if found.is_none() => {
                    let last = runs.last().filter(|run| skip_space(text, run.span().end) == at);
                    brackets.push(last.and_then(|run| Some(run.start?.plus(run.move_count))));
                    None
                }
                _ => None,
            };
            if let Some(run) = found {
                at = run.span().end;
                runs.push(run);
            } else if byte.is_ascii_alphanumeric()
                || byte >= 0xc0 && text[at..].starts_with(char::is_alphabetic)
            {
                at += bytes[at..]
                    .iter()
                    .take_while(|&&b| {
                        b.is_ascii_alphanumeric()
                            || matches!(b, b'/' | b'_' | b'@' | b'\\' | 0x80..0xe2)
                    })
                    .count()
                    .max(1);
            } else {
                at += 1;
            }
        }
        runs
    }

    fn written(&self, text: &str, at: usize) -> Option<(Written, Range<usize>)> {
        let rest = &text[at..];
        let (written, length) =
            Written::parse(rest, self.letters).or_else(|| Written::parse_descriptive(rest))?;
        let is_file_name = rest[length..].strip_prefix(['.', '_']).is_some_and(|tail| {
            ["png", "jpg", "gif", "svg", "md", "pgn"].iter().any(|end| tail.starts_with(end))
        });
        (!is_file_name).then_some((written, at..at + length))
    }

    pub(super) fn run(&self, text: &str, at: usize) -> Option<MoveRun> {
        self.run_from(text, at, None)
    }

    /// `resumed` is the ply of a line that a bracket has just interrupted.
    fn run_from(&self, text: &str, at: usize, resumed: Option<Ply>) -> Option<MoveRun> {
        let mut run = MoveRun { start: resumed, ..MoveRun::default() };
        let mut first = at;
        let mut is_surely_numbered = resumed.is_some();
        if let Some(number) =
            number(text, at).filter(|_| !text[..at].ends_with([',', '$', '#', ':']))
        {
            run.tokens.push((
                Token::Number {
                    ply: number.ply,
                    names_side: !follows_side(text, at, number.ply.side()),
                },
                at..number.end,
            ));
            (run.start, is_surely_numbered, first) =
                (Some(number.ply), number.has_dots, skip_space(text, number.end));
        } else if let (end, 2..) = dots(text, at) {
            run.tokens.push((Token::Ellipsis, at..end));
            (run.starts_black, first) = (true, skip_space(text, end));
        }
        let (written, span) = self.written(text, first)?;
        let is_reference = || {
            is_among(word_before(text, at), "section chapter page figure table diagram")
                && text[..at].ends_with(' ')
        };
        if written.is_bare_square()
            && (is_reference()
                || is_out_of_reach(written, run.start) && !word_after(text, span.end).is_empty())
        {
            return None;
        }
        let mut end = self.push_move(&mut run, text, written, span);
        // A list of squares may yet be turned down, and would then be tried from each next square.
        let is_endless_list = |run: &MoveRun| {
            run.start.is_none()
                && run.move_count == 64
                && run.moves().all(|(written, _)| written.is_bare_square())
        };
        while !is_endless_list(&run)
            && let Some(next) = self.extend(&mut run, text, end)
        {
            end = next;
        }
        let is_glued_dots = run.starts_black && !text[..first].ends_with(is_space);
        if !is_surely_numbered && !is_glued_dots && !self.is_chess(&run, text) {
            return None;
        }
        self.push_ending(&mut run, text, end);
        Some(run)
    }

    /// Adds a move and its signs, and returns where they end.
    fn push_move(
        &self,
        run: &mut MoveRun,
        text: &str,
        written: Written,
        span: Range<usize>,
    ) -> usize {
        let mut end = span.end;
        run.tokens.push((Token::Move(written, None), span));
        run.move_count += 1;
        // A manoeuvre such as `Nb1-d2-f1` goes on after its first move.
        while let Some(square) = text[end..]
            .strip_prefix('-')
            .and_then(|rest| Square::from_ascii(rest.as_bytes().get(..2)?).ok())
        {
            run.tokens.push((Token::Waypoint(square), end..end + 3));
            end += 3;
        }
        while let Some((annotation, span)) = signs::after_move(self, text, end, run) {
            end = span.end;
            run.tokens.push((Token::Annotation(annotation), span));
        }
        end
    }

    /// Adds the move that goes on from `end`, if one does.
    fn extend(&self, run: &mut MoveRun, text: &str, end: usize) -> Option<usize> {
        let is_manoeuvre = matches!(run.tokens.last(), Some((Token::Waypoint(_), _)));
        let (last, last_span) = run.moves().next_back().filter(|_| !is_manoeuvre)?;
        let is_wordy = text[last_span.clone()].contains(". ") || last.form == Form::Castle(None);
        let punctuated = end + usize::from(text[end..].starts_with(" ,"));
        let punctuation = text[punctuated..]
            .chars()
            .next()
            .filter(|&symbol| ",;".contains(symbol) || symbol == '.' && is_wordy);
        let next = skip_space(text, punctuation.map_or(end, |_| punctuated + 1));
        let expected = run.start.map(|start| start.plus(run.move_count));

        if let Some(number) = number(text, next)
            && let Some((written, span)) = self.written(text, skip_space(text, number.end))
        {
            // Some columns repeat White's number before Black's move.
            let is_column = is_old_style(written)
                && (punctuation == Some('.')
                    || text[end..next].contains(BOUNDARY)
                    || text[end..next].contains("  "));
            let repeats = is_column && Some(number.ply.next()) == expected;
            let ply = expected.filter(|&expected| {
                expected == number.ply || repeats && expected.side().is_black()
            })?;
            run.tokens
                .push((Token::Number { ply, names_side: ply.side().is_black() }, next..number.end));
            return Some(self.push_move(run, text, written, span));
        }
        let (written, span) = self.written(text, next).filter(|_| next > end)?;
        let is_reply = expected.is_some_and(|ply| ply.side().is_black());
        let goes_on = match punctuation {
            None => !written.is_bare_square() || !is_place(run, text, written, span.end, expected),
            Some(',') => is_reply && self.is_reply_after_comma(run, text, written, span.end),
            Some(symbol) => is_reply && symbol == '.',
        };
        goes_on.then(|| self.push_move(run, text, written, span))
    }

    /// Tells `5. P-Q4, P-Q3; 6. ...` from `instead of 5. P-Q4, P-Q3 is better`.
    fn is_reply_after_comma(
        &self,
        run: &MoveRun,
        text: &str,
        written: Written,
        end: usize,
    ) -> bool {
        let after = text[end..].trim_start_matches(['!', '?', ' ', ',', ';', '\n']);
        let number_follows = number(text, text.len() - after.len())
            .is_some_and(|number| self.written(text, skip_space(text, number.end)).is_some());
        let is_subject = is_among(
            word_after(text, end),
            "is was would could might should seems or wins loses leads gives",
        );
        number_follows
            || !is_subject
                && (is_old_style(written)
                    || run.move_count > 1 && !after.starts_with(char::is_alphabetic))
    }

    /// Adds the result, or the dots in the place of Black's move, with which a run may end.
    fn push_ending(&self, run: &mut MoveRun, text: &str, end: usize) {
        let next = skip_space(text, end + usize::from(text[end..].starts_with(',')));
        if let Some((outcome, length)) = Outcome::parse(&text[next..]) {
            run.tokens.push((Token::Outcome(outcome), next..next + length));
        } else if let (dots_end, 3..) = dots(text, next)
            && text[dots_end..].chars().all(is_space)
        {
            run.tokens.push((Token::Filler, next..dots_end));
        }
    }

    /// Whether a run with no sure move number is chess, and not a place or something else.
    fn is_chess(&self, run: &MoveRun, text: &str) -> bool {
        let span = run.span();
        let Some((first, first_span)) = run.moves().next() else { return false };
        let is_alone = || is_alone(text, span.clone());
        let has_clear_sign = matches!(run.tokens.get(1), Some((Token::Annotation(sign), _)) if matches!(sign, Annotation::Nag(3..=6)));
        match first.form {
            _ if first.is_bare_square() && run.move_count == 1 => {
                has_clear_sign
                    || (run.start.is_some() || run.starts_black)
                        && is_alone()
                        && !text.contains(BOUNDARY)
            }
            _ if first.is_bare_square() => {
                let is_place = is_among(
                    word_before(text, span.start),
                    "on to at from the of square squares and in su casa auf",
                );
                let only_squares = run.moves().all(|(written, _)| written.is_bare_square());
                !is_place
                    && (!only_squares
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
                    || is_push && !is_among(word_after(text, span.end), PLACE_NOUNS)
            }
            Form::Algebraic(written) => written.role != Some(Role::Pawn) || run.move_count > 1,
            Form::Castle(None) => {
                text[first_span.clone()].starts_with('C')
                    && (run.move_count > 1
                        || run.start.is_some()
                        || is_alone() && self.is_descriptive)
            }
            Form::Castle(_) if text[first_span.clone()].starts_with('0') => {
                !is_among(word_before(text, span.start), "score drew draw tied at was is")
            }
            Form::Castle(_) | Form::Descriptive(_) | Form::Null => true,
        }
    }
}

fn is_old_style(written: Written) -> bool {
    matches!(written.form, Form::Descriptive(_) | Form::Castle(None))
}

/// Whether it is a bare square to which no pawn of the side to move can ever go.
fn is_out_of_reach(written: Written, ply: Option<Ply>) -> bool {
    let (Form::Algebraic(square), Some(ply)) = (written.form, ply) else { return false };
    written.is_bare_square() && ply.side().relative_rank(square.to.rank()) < Rank::Third
}

/// Whether a bare square that follows a run, and ends at `end`, is a place and no further move.
fn is_place(run: &MoveRun, text: &str, square: Written, end: usize, ply: Option<Ply>) -> bool {
    let next_word = word_after(text, end);
    if !next_word.starts_with(char::is_lowercase) {
        return false;
    }
    // In "after 1. c4 d5 is weak", the sentence needs the square for its subject.
    let is_subject = is_among(word_before(text, run.span().start), "after with")
        && is_among(next_word, "is was comes becomes falls looks remains will");
    is_among(next_word, PLACE_NOUNS) || is_subject || is_out_of_reach(square, ply)
}

/// Whether the author has just said whose move it is.
fn follows_side(text: &str, at: usize, side: Color) -> bool {
    let clause = text[text.floor_char_boundary(at.saturating_sub(40))..at]
        .rsplit(['.', ',', ';', ':'])
        .next()
        .unwrap_or_default();
    let mut sides = clause
        .split(|symbol: char| !symbol.is_alphabetic())
        .rev()
        .filter(|word| ["White", "Black"].contains(word));
    sides.next() == Some(side_name(side))
}

const PLACE_NOUNS: &str =
    "square squares pawn pawns diagonal diagonals file rank chain knight bishop rook queen king";

/// A row of squares on one rank labels a board; an opening's first two moves are not on one rank.
fn first_two_ranks_differ(run: &MoveRun) -> bool {
    let mut ranks = run.moves().map(|(written, _)| match written.form {
        Form::Algebraic(written) => written.to.rank() as u8,
        _ => 0,
    });
    matches!((ranks.next(), ranks.next()), (Some(2 | 3), Some(4 | 5)))
}

/// Whether `span` has its line or cells to itself.
pub(super) fn is_alone(text: &str, span: Range<usize>) -> bool {
    let before = text[..span.start].trim_end_matches(char::is_whitespace);
    let after = text[span.end..]
        .trim_start_matches(|symbol: char| symbol.is_whitespace() || ".,;".contains(symbol));
    (before.is_empty() || before.ends_with(BOUNDARY))
        && (after.is_empty() || after.starts_with(BOUNDARY))
}
