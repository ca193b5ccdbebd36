//! Finds notation in running text, and groups its moves into runs.

use std::ops::Range;

use shakmaty::{Color, Square};

use super::lookalikes::{is_out_of_reach, is_place, man_on_square, name_length};
use super::numbers::{MoveNumber, dots, number};
use super::run::{MoveRun, Scanned, Scanner, is_old_style};
use super::signs;
use super::words::{
    BOUNDARY, is_alone, is_column_gap, is_space, skip_space, word_after, word_before,
};
use crate::book::{NumberWording, Token};
use crate::chess::{
    Evidence, Form, NamedPlace, Outcome, Ply, Written, figurine, is_word_part, place,
};
use crate::passes::cues::Cue;

/// A line that a bracket has interrupted.
#[derive(Debug, Clone, Copy)]
struct Interrupted {
    next: Ply,
    is_old_style: bool,
}

impl Interrupted {
    /// White's move would have a number of its own, unless that came before the bracket.
    fn of(run: &MoveRun) -> Option<Self> {
        let next = run.end().filter(|next| next.side().is_black() || run.move_count == 0)?;
        Some(Self { next, is_old_style: run.moves().any(|(written, _)| is_old_style(written)) })
    }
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

    pub(super) fn scan(&self, text: &str) -> Vec<Scanned> {
        let bytes = text.as_bytes();
        let mut found = Vec::new();
        let mut brackets: Vec<Option<Interrupted>> = Vec::new();
        // The line that has just ended or been resumed, if only space has come since.
        let (mut last, mut resumed): (Option<Interrupted>, Option<Interrupted>) = (None, None);
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            let next = bytes.get(at + 1).copied().unwrap_or(b' ');
            let is_old_punctuation = matches!(byte, b',' | b'.')
                && next != b'.'
                && last.is_some_and(|line| line.is_old_style);
            if matches!(byte, b' ' | b'\n' | b'\t') || byte == BOUNDARY as u8 || is_old_punctuation
            {
                at += 1;
                continue;
            }
            let run = if self.is_plain(byte, next) {
                None
            } else if let Some(length) = name_length(&text[at..]) {
                (at, last, resumed) = (at + length, None, None);
                continue;
            } else {
                self.run_from(text, at, resumed).or_else(|| signs::lone_token(self, text, at))
            };
            if let Some(run) = run {
                (at, last, resumed) = (run.span().end, Interrupted::of(&run), None);
                found.push(Scanned::Run(run));
                continue;
            }
            resumed = None;
            match byte {
                b'(' | b'[' | b'{' => {
                    brackets.push(last);
                    found.push(Scanned::Open(at));
                }
                b')' | b']' | b'}' if let Some(line) = brackets.pop() => {
                    resumed = line;
                    found.push(Scanned::Close(at));
                }
                _ => {}
            }
            last = resumed;
            at += word_length(&text[at..]);
        }
        found
    }

    /// Most words can be passed over on their first two letters.
    fn is_plain(&self, first: u8, second: u8) -> bool {
        match first {
            b',' => true,
            b'a'..=b'h' => !matches!(second, b'1'..=b'8' | b'x' | b':'),
            b'i'..=b'z' => first != b'o' || second != b'-',
            b'A'..=b'Z' => {
                matches!(second, b'i'..=b's' | b'u'..=b'w' | b'y')
                    && !self.is_descriptive
                    && first != b'K'
            }
            b'.' => second != b'.',
            _ => false,
        }
    }

    fn written(&self, text: &str, at: usize) -> Option<(Written, Range<usize>)> {
        let rest = &text[at..];
        let (written, length) =
            Written::parse(rest, self.letters).or_else(|| Written::parse_descriptive(rest))?;

        // The stop of an abbreviation does not end the sentence.
        let is_abbreviated = rest[..length].contains(". ")
            && rest[length..].strip_prefix('.').is_some_and(|after| {
                after.starts_with([',', ';', ':', ')'])
                    || after.starts_with(is_space)
                        && after.trim_start().starts_with(char::is_lowercase)
            });
        name_length(rest)
            .is_none()
            .then_some((written, at..at + length + usize::from(is_abbreviated)))
    }

    pub(super) fn run(&self, text: &str, at: usize) -> Option<MoveRun> {
        self.run_from(text, at, None)
    }

    fn is_in_black_column(&self, at: usize) -> bool {
        self.black_column.is_some_and(|(start, end)| (start..end).contains(&at))
    }

    /// The ply that a number stands for. A column gives the side, and some repeat White's number.
    fn ply_of(&self, number: &MoveNumber, text: &str, resumed: Option<Interrupted>) -> Ply {
        let repeats =
            resumed.is_some_and(|line| line.is_old_style && line.next == number.ply.next());
        if repeats || self.is_in_black_column(skip_space(text, number.end)) {
            Ply::new(number.ply.number(), Color::Black)
        } else {
            number.ply
        }
    }

    fn run_from(&self, text: &str, at: usize, resumed: Option<Interrupted>) -> Option<MoveRun> {
        let mut run = MoveRun {
            start: resumed.map(|line| line.next),
            starts_black: self.is_in_black_column(at),
            ..MoveRun::default()
        };
        let mut first = at;
        let mut is_surely_move = resumed.is_some();
        if let Some(number) =
            number(text, at).filter(|_| !text[..at].ends_with([',', '$', '#', ':']))
        {
            let ply = self.ply_of(&number, text, resumed);
            run.tokens.push((Token::Number(ply, NumberWording::WithSide), at..number.end));
            (run.start, is_surely_move, first) =
                (Some(ply), number.has_dots, skip_space(text, number.end));
            if number.has_dots && self.is_comment_before_move(text, first) {
                return Some(run);
            }
            if let Some((unread, reply)) = self.unread_cell(text, at, first) {
                run.tokens.push((Token::Unread, unread));
                (run.move_count, first) = (1, reply);
            }
        } else if let (end, 2..) = dots(text, at) {
            run.tokens.push((Token::Ellipsis(NumberWording::WithSide), at..end));
            (run.starts_black, first) = (true, skip_space(text, end));
            // Dots that trail a word may only be a pause.
            is_surely_move |= first == end || text[..at].ends_with(is_space);
        }
        let (written, span) = self.written(text, first)?;
        let is_reference = || Cue::Reference.is(word_before(text, at)) && text[..at].ends_with(' ');
        if written.is_bare_square()
            && (is_reference()
                || is_out_of_reach(written, run.end()) && !word_after(text, span.end).is_empty())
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
        if let Some(man) = man_on_square(&run, text) {
            return Some(MoveRun::lone(man, run.span()));
        }
        if !is_surely_move && !self.is_chess(&run, text) {
            return None;
        }
        self.push_ending(&mut run, text, end);
        Some(run)
    }

    /// As in `1. {A friendly game.} e4`.
    fn is_comment_before_move(&self, text: &str, at: usize) -> bool {
        let close = text[at..]
            .strip_prefix('{')
            .and_then(|rest| rest[..rest.floor_char_boundary(4096)].find('}'));
        close.is_some_and(|length| self.written(text, skip_space(text, at + length + 2)).is_some())
    }

    /// In a row that starts at `row`, White's cell if it cannot be read and Black's can, and where
    /// Black's starts.
    fn unread_cell(&self, text: &str, row: usize, at: usize) -> Option<(Range<usize>, usize)> {
        let cell = cell_at(text, at).filter(|_| self.written(text, at).is_none())?;
        let reply = skip_space(text, cell.end);
        let (_, reply_span) = self.written(text, reply)?;
        let end = reply_span.end + text[reply_span.end..].len()
            - text[reply_span.end..].trim_start_matches(['!', '?']).len();
        is_alone(text, row..end).then_some((cell, reply))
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
        // A manoeuvre such as `Nb1-d2-f1` or `Kt-K4-B6` goes on after its first move.
        while let Some((waypoint, length)) =
            text[end..].strip_prefix('-').and_then(|rest| waypoint(rest, written))
        {
            run.tokens.push((waypoint, end..end + 1 + length));
            end += 1 + length;
        }
        while let Some((annotation, span)) = signs::after_move(self, text, end, run) {
            end = span.end;
            run.tokens.push((Token::Annotation(annotation), span));
        }
        end
    }

    /// Adds the move that goes on from `end`, if one does.
    fn extend(&self, run: &mut MoveRun, text: &str, end: usize) -> Option<usize> {
        let is_over = matches!(
            run.tokens.last(),
            Some((Token::Waypoint(_) | Token::NamedWaypoint(_) | Token::Unread, _))
        );
        let (last, last_span) = run.moves().next_back().filter(|_| !is_over)?;
        let is_wordy = text[last_span.clone()].contains(". ") || last.form == Form::Castle(None);
        let punctuated = end + usize::from(text[end..].starts_with(" ,"));
        let punctuation = text[punctuated..]
            .chars()
            .next()
            .filter(|&symbol| ",;".contains(symbol) || symbol == '.' && is_wordy);
        let next = skip_space(text, punctuation.map_or(end, |_| punctuated + 1));
        let is_in_next_column = is_column_gap(&text[end..next]);

        if let Some(number) = number(text, next)
            && let Some((written, span)) = self.written(text, skip_space(text, number.end))
        {
            let is_column = is_old_style(written)
                && (punctuation == Some('.') || is_in_next_column)
                || self.is_in_black_column(span.start);
            if run.start.is_none()
                && (number.has_dots || is_old_style(written))
                && (punctuation.is_none() || punctuation == Some(';') && is_old_style(last))
            {
                run.start = counted_back(run, number.ply);
            }
            let ply = run.end().filter(|&ply| {
                ply == number.ply || is_column && ply.side().is_black() && ply == number.ply.next()
            })?;
            let wording =
                if ply.side().is_black() { NumberWording::WithSide } else { NumberWording::Plain };
            run.tokens.push((Token::Number(ply, wording), next..number.end));
            return Some(self.push_move(run, text, written, span));
        }
        let is_reply = run.end().is_some_and(|ply| ply.side().is_black());
        // In a narrow column, a figurine may touch the check before it.
        let is_apart = next > end
            || last.suffix.is_some() && text[next..].starts_with(|first| figurine(first).is_some());
        let Some((written, span)) = self.written(text, next).filter(|_| is_apart) else {
            let cell = cell_at(text, next).filter(|cell| {
                is_reply && is_in_next_column && is_alone(text, run.span().start..cell.end)
            })?;
            run.tokens.push((Token::Unread, cell.clone()));
            run.move_count += 1;
            return Some(cell.end);
        };
        // In "3. d4, castles early and attacks", the word is a verb.
        if matches!(written.form, Form::Castle(None) | Form::Vague(_))
            && word_after(text, span.end).starts_with(char::is_lowercase)
            && !is_old_style(last)
        {
            return None;
        }
        let goes_on = match punctuation {
            None => !written.is_bare_square() || !is_place(run, text, written, span.end, run.end()),
            Some(',') => {
                (is_reply || run.start.is_none() && self.is_number_next(text, span.end))
                    && self.is_reply_after_comma(run, text, written, span.end)
            }
            Some(symbol) => is_reply && symbol == '.',
        };
        goes_on.then(|| self.push_move(run, text, written, span))
    }

    fn is_number_next(&self, text: &str, end: usize) -> bool {
        let after = text[end..].trim_start_matches(['!', '?', ' ', ',', ';', '\n']);
        number(text, text.len() - after.len())
            .is_some_and(|number| self.written(text, skip_space(text, number.end)).is_some())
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
        self.is_number_next(text, end)
            || !Cue::Verb.is(word_after(text, end))
                && (is_old_style(written)
                    || text[run.span()].contains(';')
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
}

fn waypoint(text: &str, first: Written) -> Option<(Token, usize)> {
    if !is_old_style(first) {
        return Some((Token::Waypoint(Square::from_ascii(text.as_bytes().get(..2)?).ok()?), 2));
    }
    let word = text.split(|symbol: char| !symbol.is_alphanumeric()).next()?;
    match place(word.strip_suffix("ch").unwrap_or(word))? {
        (NamedPlace::Square(name), length) => Some((Token::NamedWaypoint(name), length)),
        (NamedPlace::Victim(_), _) => None,
    }
}

/// The ply at which unnumbered moves start, if the numbered move at `next` goes on from them.
fn counted_back(run: &MoveRun, next: Ply) -> Option<Ply> {
    next.minus(run.move_count)
        .filter(|start| run.move_count <= 2 && (start.side().is_black() || !run.starts_black))
}

/// The cell or column at `at`, if what it holds seems meant as a move.
fn cell_at(text: &str, at: usize) -> Option<Range<usize>> {
    const LONGEST: usize = 24;
    let window = &text[at..text.floor_char_boundary(at + LONGEST + 2)];
    let length = [window.find([BOUNDARY, '\t']), window.find("  ")]
        .into_iter()
        .flatten()
        .min()
        .unwrap_or(text.len() - at);
    let cell = text[at..at + length].trim_end();
    let names_man = cell.starts_with(['K', 'Q', 'R', 'B', 'N', 'P'])
        && !cell[1..].trim_start_matches('t').starts_with(char::is_lowercase);
    let has_square = !cell.contains(' ')
        && cell
            .as_bytes()
            .windows(2)
            .any(|two| two[0].is_ascii_alphabetic() && two[1].is_ascii_digit());
    (cell.len() <= LONGEST && (names_man || has_square)).then_some(at..at + cell.len())
}

/// The length of the word or path at the start of `text`, or else of its first character.
fn word_length(text: &str) -> usize {
    let first = text.chars().next().unwrap_or(' ');
    if !is_word_part(first) {
        return first.len_utf8();
    }
    text.find(|symbol: char| !is_word_part(symbol) && !"/_@\\".contains(symbol))
        .unwrap_or(text.len())
}
