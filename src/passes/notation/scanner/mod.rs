//! Finds notation in running text, and groups its moves into runs.

mod lookalikes;
mod numbers;
mod run;
mod signs;
mod spaces;
mod spellings;
mod unread;

use std::ops::Range;

use shakmaty::{Color, Square};
use smallvec::SmallVec;

use lookalikes::{is_out_of_reach, is_place, man_on_square, marks_length, name_length};
use numbers::{MoveNumber, dots, end_of_bracketed_digits, glued_number, number};
pub(in crate::passes) use run::{RunItem, Scanned, ScannedItems, TokenRun};
use spaces::{reply_after_dash, spaced_suffix, spread_move, with_gap};
use spellings::{
    castling_in_zeros, files_after_number, files_as_reply, misread_move, with_colon_after,
    with_noise_after,
};
use unread::{LONGEST_CELL, damaged_cell, damaged_move};

use crate::book::Token;
use crate::chess::{
    Evidence, Form, Letters, NamedPlace, Outcome, Ply, Printed, Vague, Written, figurine,
    is_private_symbol, is_word_part, place,
};
use crate::source::ByteSet;
use crate::words::{
    BOUNDARY, Cue, is_alone, is_column_gap, is_space, skip_space, word_after, word_before,
};

#[derive(Debug, Clone, Copy, Default)]
pub(in crate::passes) struct Scanner {
    pub(super) letters: Letters,
    pub(super) letters_are_fixed: bool,
    /// Whether the text names squares and men in descriptive notation, outside moves too.
    pub(super) is_descriptive: bool,
    /// Whether the book writes `12 g3`, so that a number needs no dot to make a move of a square.
    pub(super) is_dotless: bool,
    /// Whether the book writes one move as `Ng1 - f3`.
    pub(super) spaces_dashes: bool,
    /// Whether the text is a PGN comment, in which every sign is chess.
    pub(super) is_comment: bool,
    /// Whether a machine has read the text in a picture.
    pub(super) is_recognised: bool,
    /// Where the cell under "Black" starts and ends, if the text is a row of such a table.
    pub(super) black_column: Option<(usize, usize)>,
}

/// A move, or something in the place of one, and where it is.
type MoveAt = (Option<Printed>, Range<usize>);

/// A line that a bracket has interrupted.
#[derive(Debug, Clone, Copy)]
struct Interrupted {
    next: Ply,
    is_old_style: bool,
    /// Whether its last number is like `12.`, and not like `(12)`.
    has_open_number: bool,
}

impl Interrupted {
    /// White's move would have a number of its own, unless that came before the bracket.
    fn of(run: &TokenRun, text: &str) -> Option<Self> {
        let next = run.end().filter(|next| next.side().is_black() || run.move_count == 0)?;
        let number =
            run.items.iter().rfind(|(item, _)| matches!(item, RunItem::Other(Token::Number(_))));
        Some(Self {
            next,
            is_old_style: run.moves().any(|(written, _)| written.is_old_style()),
            has_open_number: number.is_some_and(|(_, span)| !text[span.clone()].contains(')')),
        })
    }
}

impl Scanner {
    /// All that `text` holds from the offset `from` on.
    pub(super) fn scan(&self, text: &str, from: usize) -> ScannedItems {
        let mut found = self.scan_in_own_letters(text, from);
        let has_unknown =
            |item: &Scanned| matches!(item, Scanned::Run(run) if run.has_unknown_symbol());
        if !self.letters_are_fixed && found.iter().any(has_unknown) {
            let letters = Evidence::of(text).of_passage(self.letters);
            if letters != self.letters {
                found = Self { letters, ..*self }.scan_in_own_letters(text, from);
            }
        }
        // Away from other moves, `0-0` is the score of a match.
        let is_score =
            |item: &Scanned| text[item.span()].starts_with('0') && item.span().len() <= "0–0".len();
        let mut runs = found.iter().filter(|item| item.has_moves());
        if !self.is_comment && runs.all(is_score) {
            found.retain(|item| {
                !item.has_moves()
                    || is_alone(text, item.span())
                    || !Cue::Verb.is(word_before(text, item.span().start))
                        && !word_after(text, item.span().end).is_empty()
            });
        }
        found
    }

    fn scan_in_own_letters(&self, text: &str, mut at: usize) -> ScannedItems {
        let bytes = text.as_bytes();
        let mut found = ScannedItems::new();
        let mut brackets = SmallVec::<[Option<Interrupted>; 4]>::new();
        // The line that has just ended or been resumed, if only space has come since.
        let mut last: Option<Interrupted> = None;
        let mut resumed: Option<Interrupted> = None;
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
            // The `(5)` of `3. d4 (5) cxd4` is the time that White has taken, and no move number.
            if byte == b'('
                && last.is_some_and(|line| line.has_open_number)
                && let Some(close) = end_of_bracketed_digits(text, at)
            {
                found.extend([Scanned::Open(at), Scanned::Close(close)]);
                resumed = last;
                at = close + 1;
                continue;
            }
            let interrupted = resumed.take();
            if let Some(length) = self.ordinary_words(&bytes[at..]) {
                at += length;
                last = None;
                continue;
            }
            if let Some(length) = marks_length(&text[at..]) {
                at += length;
                continue;
            }
            if !self.is_plain(byte, next) {
                if let Some(length) = name_length(&text[at..]) {
                    at += length;
                    last = None;
                    continue;
                }
                let run = self.run_from(text, at, interrupted);
                if let Some(run) = run.or_else(|| signs::lone_token(self, text, at)) {
                    at = run.span().end;
                    last = Interrupted::of(&run, text);
                    found.push(Scanned::Run(run));
                    continue;
                }
            }
            match byte {
                b'(' | b'[' | b'{' => {
                    brackets.push(last);
                    found.push(Scanned::Open(at));
                }
                // A variation in square brackets may have started in an earlier paragraph.
                b')' | b']' | b'}' if byte == b']' || !brackets.is_empty() => {
                    resumed = brackets.pop().flatten();
                    found.push(Scanned::Close(at));
                }
                _ => {}
            }
            last = resumed;
            at += word_length(&text[at..]);
        }
        found
    }

    /// The length of all the ordinary words with which `text` starts, if there are any.
    fn ordinary_words(&self, text: &[u8]) -> Option<usize> {
        let mut end = self.ordinary_word(text)?;
        loop {
            end += small_words_length(&text[end..]);
            let Some(length) = self.ordinary_word(&text[end..]) else { return Some(end) };
            end += length;
        }
    }

    /// The length of a word of nothing but letters, with the space after it, if it is no notation.
    fn ordinary_word(&self, text: &[u8]) -> Option<usize> {
        let length = text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let is_ordinary = match text[..length] {
            // `csl` and `cal` start the marks of a diagram.
            [b'a'..=b'h', b'x', ..] | [b'c', b's' | b'a', b'l'] | [] => false,
            [b'a'..=b'z', ..] => true,
            // These start `Castles`, `OO`, `Kt` and `PxP`.
            [first, second, ..] => {
                !b"COKQRBNP".contains(&first) && second != b'x' && !self.is_descriptive
            }
            _ => false,
        };
        (is_ordinary && matches!(text.get(length), Some(b' ' | b'\n'))).then_some(length + 1)
    }

    /// Most other words can be passed over on their first two letters.
    fn is_plain(&self, first: u8, second: u8) -> bool {
        match first {
            b',' | b':' | b';' | b'"' | b'\'' | b')' | b']' | b'{' | b'}' => true,
            b'A' | b'I' if second == b' ' => !self.is_descriptive,
            b'a'..=b'h' => !matches!(second, b'1'..=b'8' | b'x' | b':'),
            b'l' => !second.is_ascii_digit(),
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

    fn printed(&self, text: &str, at: usize) -> Option<(Printed, Range<usize>)> {
        let rest = &text[at..];
        // The end of a row is tried for a reply more often than any word.
        if rest.is_empty() {
            return None;
        }
        let read = spread_move(self, rest).or_else(|| Printed::parse(rest, self.letters));
        let (printed, length) = read.or_else(|| {
            let is_man =
                |first| figurine(first).is_some() || self.is_recognised && is_private_symbol(first);
            rest.starts_with(is_man).then(|| with_gap(rest, self.letters))?
        })?;
        let (printed, length) = with_colon_after(rest, printed, length, self.letters);
        let length =
            if self.is_recognised { with_noise_after(rest, printed, length)? } else { length };
        // The stop of an abbreviation does not end the sentence.
        let is_abbreviated = printed.written.is_old_style()
            && rest[..length].contains(". ")
            && rest[length..].strip_prefix('.').is_some_and(|after| {
                after.starts_with([',', ';', ':', ')', '!', '?', '['])
                    || after.starts_with(is_space)
                        && after.trim_start().starts_with(char::is_lowercase)
            });
        name_length(rest)
            .is_none()
            .then_some((printed, at..at + length + usize::from(is_abbreviated)))
    }

    /// The move that a machine has most likely misread as the word at `at`, where one is due.
    fn misread(&self, text: &str, at: usize) -> Option<(Printed, Range<usize>)> {
        let (printed, length) =
            self.is_recognised.then(|| misread_move(&text[at..], self.letters))??;
        Some((printed, at..at + length))
    }

    /// A machine may make anything of a move, such as `23` of `g3`. It is one if the line goes on.
    fn damaged_move(&self, text: &str, at: usize) -> Option<Range<usize>> {
        const LONGEST: usize = 10;
        damaged_move(text, at).or_else(|| {
            let word = text[at..].split(is_space).next().filter(|_| self.is_recognised)?;
            let (end, next) = (at + word.len(), skip_space(text, at + word.len()));
            let goes_on = self.printed(text, next).is_some() || self.is_number_next(text, end);
            // At the end of a line, only a letter with a digit tells `Q£9` from a word or a year.
            let ends_line = next == text.len()
                && word.contains(char::is_numeric)
                && word.starts_with(char::is_alphabetic);
            let is_word = word.chars().all(char::is_alphabetic) && word.len() > "Nel".len();
            ((goes_on || ends_line)
                && !is_word
                && (2..=LONGEST).contains(&word.chars().count())
                && !word.contains('.'))
            .then_some(at..end)
        })
    }

    /// What stands after a move number.
    fn numbered_move(&self, text: &str, number: &MoveNumber) -> Option<MoveAt> {
        let at = skip_space(text, number.end);
        let spaced =
            || with_gap(&text[at..], self.letters).map(|(own, length)| (own, at..at + length));
        let read = self
            .printed(text, at)
            .or_else(spaced)
            .or_else(|| self.zeros(text, at))
            .or_else(|| {
                files_after_number(self, text, at).filter(|_| number.has_dots || self.is_dotless)
            })
            .or_else(|| self.check_before_reply(text, at))
            .or_else(|| self.move_before_number(text, at, number.ply))
            .or_else(|| self.misread(text, at))
            .map(|(printed, span)| (Some(printed), span));
        read.or_else(|| Some((None, self.damaged_move(text, at)?)))
    }

    /// The `000` of `8. 000 Qa5` is castling, since a move comes next. That of `8.000` is not.
    fn zeros(&self, text: &str, at: usize) -> Option<(Printed, Range<usize>)> {
        let (printed, length) = castling_in_zeros(&text[at..], self.letters)?;
        let next = skip_space(text, at + length);
        let goes_on = self.printed(text, next).is_some()
            || castling_in_zeros(&text[next..], self.letters).is_some()
            || number(text, next).is_some_and(|number| number.has_dots);
        goes_on.then_some((printed, at..at + length))
    }

    /// The first move of `4.Ne2+Ke3`, where a narrow column has no space before the reply.
    fn check_before_reply(&self, text: &str, at: usize) -> Option<(Printed, Range<usize>)> {
        const LONGEST: usize = "Ne4xf6+".len();
        let end = at + text[at..].bytes().take(LONGEST).position(|byte| byte == b'+')? + 1;
        self.printed(text, end)?;
        self.printed(&text[..end], at).filter(|(_, span)| span.end == end)
    }

    /// The `Nc6` of `2.Nf3 Nc63.Bb5`, where the space before the number that is due has been lost.
    fn move_before_number(
        &self,
        text: &str,
        at: usize,
        ply: Ply,
    ) -> Option<(Printed, Range<usize>)> {
        const LONGEST: usize = "Ne4xf6".len();
        let is_square_end = |&end: &usize| {
            matches!(text.as_bytes().get(end - 2..end), Some([b'a'..=b'h', b'1'..=b'8']))
        };
        let is_next_due = |&end: &usize| {
            number(text, end).is_some_and(|next| next.has_dots && next.ply == ply.next())
        };
        let end = (at + 2..=at + LONGEST).filter(is_square_end).find(is_next_due)?;
        self.printed(&text[..end], at).filter(|(_, span)| span.end == end)
    }

    pub(super) fn run(&self, text: &str, at: usize) -> Option<TokenRun> {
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

    fn run_from(&self, text: &str, at: usize, resumed: Option<Interrupted>) -> Option<TokenRun> {
        let mut run = TokenRun {
            start: resumed.map(|line| line.next),
            starts_black: self.is_in_black_column(at),
            ..TokenRun::default()
        };
        let is_reference = || Cue::Reference.is(word_before(text, at)) && text[..at].ends_with(' ');
        let (first, is_surely_move) = if let Some(number) =
            number(text, at).filter(|own| own.may_start(text, at))
        {
            run.start = Some(self.ply_of(&number, text, resumed));
            run.has_dash = number.has_dash;
            run.push(number.token(), at..number.end);
            let (start, is_sure) =
                (skip_space(text, number.end), number.has_dots || self.is_dotless);
            if number.has_dots && self.is_comment_before_move(text, start) {
                return Some(run);
            }
            let first = match self.unread_cell(text, at, start) {
                Some(cell) => (None, cell),
                None => self
                    .numbered_move(text, &number)
                    .filter(|(read, _)| read.is_some() || is_sure && !is_reference())?,
            };
            let is_count = !number.has_dots && Cue::Place.is(word_after(text, first.1.end));
            (first, is_sure && !is_count)
        } else if let (end, 2..) = dots(text, at) {
            run.push(Token::Ellipsis, at..end);
            run.starts_black = true;
            let (printed, span) = self.printed(text, skip_space(text, end))?;
            // Dots that trail a word may only be a pause.
            let is_sure = resumed.is_some() || span.start == end || text[..at].ends_with(is_space);
            ((Some(printed), span), is_sure)
        } else {
            let after_figurine =
                || text[at..].starts_with(is_private_symbol).then(|| self.misread(text, at))?;
            let (printed, span) = self.printed(text, at).or_else(after_figurine)?;
            ((Some(printed), span), resumed.is_some())
        };
        if let (Some(Printed { written, .. }), span) = &first
            && written.is_bare_square()
            && (is_reference()
                || is_out_of_reach(*written, run.end()) && !word_after(text, span.end).is_empty())
        {
            return None;
        }
        let mut end = self.push_move(&mut run, text, first);
        // A list of squares may yet be turned down, and would then be tried from each next square.
        let is_endless_list = |run: &TokenRun| {
            run.start.is_none()
                && run.move_count == Square::ALL.len()
                && run.moves().all(|(written, _)| written.is_bare_square())
        };
        while !is_endless_list(&run)
            && let Some(next) = self.extend(&mut run, text, end)
        {
            end = next;
        }
        if let Some(man) = man_on_square(&run, text) {
            return Some(TokenRun::lone(man, run.span()));
        }
        if !is_surely_move && !self.is_chess(&run, text) {
            return None;
        }
        push_ending(&mut run, text, end);
        Some(run)
    }

    /// As in `1. {A friendly game.} e4`.
    fn is_comment_before_move(&self, text: &str, at: usize) -> bool {
        const LONGEST_COMMENT: usize = 4096;
        let close = text[at..]
            .strip_prefix('{')
            .and_then(|rest| rest[..rest.floor_char_boundary(LONGEST_COMMENT)].find('}'));
        close.is_some_and(|length| self.printed(text, skip_space(text, at + length + 2)).is_some())
    }

    /// In a row that starts at `row`, White's cell if it cannot be read and Black's can.
    fn unread_cell(&self, text: &str, row: usize, at: usize) -> Option<Range<usize>> {
        let is_read = || self.printed(text, at).or_else(|| self.misread(text, at)).is_some();
        // Only a row has two cells, and most text has none.
        let rest = &text[at..text.floor_char_boundary(at + 2 * LONGEST_CELL)];
        let cell = is_column_gap(rest).then(|| damaged_cell(text, at))?.filter(|_| !is_read())?;
        let after = skip_space(text, cell.end);
        let reply = number(text, after).map_or(after, |number| skip_space(text, number.end));
        let (_, reply) = self.printed(text, reply)?;
        let end = text.len() - text[reply.end..].trim_start_matches(['!', '?']).len();
        is_alone(text, row..end).then_some(cell)
    }

    /// Adds a move and its signs, and returns where they end.
    fn push_move(&self, run: &mut TokenRun, text: &str, (printed, mut span): MoveAt) -> usize {
        let mut printed = printed.map(|own| Printed { is_recognised: self.is_recognised, ..own });
        if let Some(Printed { written, .. }) = &mut printed
            && written.suffix.is_none()
            && let Some((suffix, length)) = spaced_suffix(self, run, text, span.end)
        {
            written.suffix = Some(suffix);
            span.end += length;
        }
        let mut end = span.end;
        run.items.push((RunItem::Move(printed), span));
        run.move_count += 1;
        // The `!` of "Qh7 mate!" is the sentence's.
        if text[end..].starts_with('!') && Cue::Mate.is(word_before(text, end)) {
            return end;
        }
        // A manoeuvre such as `Nb1-d2-f1` or `Kt-K4-B6` goes on after its first move.
        while let Some((waypoint, length)) =
            text[end..].strip_prefix('-').and_then(|rest| waypoint(rest, printed?.written))
        {
            run.push(waypoint, end..end + 1 + length);
            end += 1 + length;
        }
        while let Some((token, span)) = signs::after_move(self, text, end, run) {
            end = span.end;
            run.push(token, span);
        }
        end
    }

    /// Adds the move that goes on from `end`, if one does.
    fn extend(&self, run: &mut TokenRun, text: &str, end: usize) -> Option<usize> {
        if let Some((RunItem::Other(Token::Waypoint(_) | Token::NamedWaypoint(_)), _)) =
            run.items.last()
        {
            return None;
        }
        if let Some((printed, span)) = reply_after_dash(self, run, text, end) {
            run.push(Token::Filler, end + 1..span.start - 1);
            return Some(self.push_move(run, text, (Some(printed), span)));
        }
        let last = run.moves().next_back();
        let is_wordy = last.is_some_and(|(last, span)| {
            last.is_old_style()
                && (text[span.clone()].contains(". ") || last.form == Form::Castle(None))
        });
        let was_old_style = last.is_some_and(|(last, _)| last.is_old_style());
        let punctuated = end + usize::from(text[end..].starts_with(" ,"));
        let punctuation = text[punctuated..].chars().next();
        let punctuation =
            punctuation.filter(|&symbol| matches!(symbol, ',' | ';') || symbol == '.' && is_wordy);
        let next = skip_space(text, punctuation.map_or(end, |_| punctuated + 1));
        let joint = Joint {
            punctuation,
            was_old_style,
            is_column_gap: is_column_gap(&text[end..next]),
            is_tight: next == end,
        };
        if let Some(number) = number(text, next)
            && let Some(found) = self.numbered_move(text, &number)
        {
            self.fit_number(run, &number, &found, joint)?;
            run.push(number.token(), next..number.end);
            return Some(self.push_move(run, text, found));
        }
        let damaged_reply = || {
            let due = run.end().filter(|due| due.side().is_black())?;
            self.zeros(text, next)
                .or_else(|| files_as_reply(self, run, text, next))
                .or_else(|| self.move_before_number(text, next, due))
                .or_else(|| self.misread(text, next))
        };
        let found = match self.printed(text, next).or_else(damaged_reply) {
            Some((printed, span)) => self
                .goes_on(run, text, printed.written, &span, joint)
                .then_some((Some(printed), span))?,
            // The `N` of `1. e4 N f6` may be a knight or a novelty, so the move is not read.
            None if joint.punctuation.is_none()
                && run.end().is_some_and(|due| due.side().is_black())
                && text[next..].starts_with(|first: char| first.is_ascii_uppercase())
                && let Some((printed, length)) = with_gap(&text[next..], self.letters) =>
            {
                let is_sure = !text[next..].starts_with('N') || text[run.span()].contains("N ");
                (is_sure.then_some(printed), next..next + length)
            }
            None => (None, self.unread_reply(run, text, next, joint)?),
        };
        Some(self.push_move(run, text, found))
    }

    /// Succeeds if `number` is the one that is due. It may also tell where the run has started.
    fn fit_number(
        &self,
        run: &mut TokenRun,
        number: &MoveNumber,
        (printed, span): &MoveAt,
        joint: Joint,
    ) -> Option<()> {
        let is_old_style = printed.is_some_and(|own| own.written.is_old_style());
        let is_joined =
            joint.punctuation.is_none() || joint.punctuation == Some(';') && joint.was_old_style;
        // Old books give Black's move a plain number too: `2. Kt-QB3; 3. B-B4`. In
        // `3. - a6 4. Ba4`, the dash stands for White's move.
        let may_be_blacks = joint.was_old_style && joint.punctuation == Some(';')
            || run.has_dash && !number.has_dash;
        match run.start {
            None if is_joined && (number.has_dots || is_old_style || self.is_dotless) => {
                run.start = counted_back(run, number.ply);
            }
            Some(start)
                if run.move_count == 1
                    && may_be_blacks
                    && start.side().is_white()
                    && start.plus(2) == number.ply =>
            {
                run.start = Some(start.next());
            }
            _ => {}
        }
        let is_column = is_old_style && (joint.punctuation == Some('.') || joint.is_column_gap)
            || self.is_in_black_column(span.start);
        let due = run.end()?;
        (due == number.ply || is_column && due.side().is_black() && due == number.ply.next())
            .then_some(())
    }

    /// Whether a move with no number of its own belongs to `run`.
    fn goes_on(
        &self,
        run: &TokenRun,
        text: &str,
        written: Written,
        span: &Range<usize>,
        joint: Joint,
    ) -> bool {
        // In a narrow column, a reply may touch the check before it. `Kf1+Rg1` is a list of men.
        let may_touch = text[..span.start].ends_with(['+', '#'])
            && (run.start.is_some() || !text.as_bytes()[span.start].is_ascii());
        if joint.is_tight && !may_touch {
            return false;
        }
        // In "3. d4, castles early and attacks", the word is a verb.
        if matches!(written.form, Form::Castle(None) | Form::Vague(Vague { files: None, .. }))
            && word_after(text, span.end).starts_with(char::is_lowercase)
            && !joint.was_old_style
        {
            return false;
        }
        let is_reply = run.end().is_some_and(|ply| ply.side().is_black());
        match joint.punctuation {
            None => !written.is_bare_square() || !is_place(run, text, written, span.end, run.end()),
            Some(symbol) if is_unnumbered_line(run, text, written, span, symbol) => true,
            Some(',') => {
                (is_reply || run.start.is_none() && self.is_number_next(text, span.end))
                    && self.is_reply_after_comma(run, text, written, span.end)
            }
            Some(symbol) => is_reply && symbol == '.',
        }
    }

    /// What stands at `at` in the place of Black's move, and cannot be read.
    fn unread_reply(
        &self,
        run: &TokenRun,
        text: &str,
        at: usize,
        joint: Joint,
    ) -> Option<Range<usize>> {
        let due = run.end().filter(|due| due.side().is_black() && !joint.is_tight)?;
        let cell = joint.is_column_gap.then(|| damaged_cell(text, at)).flatten();
        let cell = cell.filter(|cell| is_alone(text, run.span().start..cell.end));
        if cell.is_some() {
            return cell;
        }
        let word = self.damaged_move(text, at).filter(|_| joint.punctuation.is_none())?;
        let after =
            skip_space(text, text.len() - text[word.end..].trim_start_matches(['!', '?']).len());
        // A lost glyph before the reply itself is a sign, such as that for an advantage.
        let is_reply = match number(text, after) {
            Some(next) => next.ply == due.next(),
            None => {
                (after == text.len() || text[word.clone()].contains(is_private_symbol))
                    && self.printed(text, after).is_none()
            }
        };
        is_reply.then_some(word)
    }

    fn is_number_next(&self, text: &str, end: usize) -> bool {
        let after = text[end..].trim_start_matches(['!', '?', ' ', ',', ';', '\n']);
        number(text, text.len() - after.len())
            .is_some_and(|number| self.printed(text, skip_space(text, number.end)).is_some())
    }

    /// Tells `5. P-Q4, P-Q3; 6. ...` from `instead of 5. P-Q4, P-Q3 is better`.
    fn is_reply_after_comma(
        &self,
        run: &TokenRun,
        text: &str,
        written: Written,
        end: usize,
    ) -> bool {
        let after = text[end..].trim_start_matches(['!', '?', ' ', ',', ';', '\n']);
        self.is_number_next(text, end)
            || !Cue::Verb.is(word_after(text, end))
                && (written.is_old_style()
                    || text[run.span()].contains(';')
                    || run.move_count > 1 && !after.starts_with(char::is_alphabetic))
    }
}

/// What lies between a move and the next.
#[derive(Debug, Clone, Copy)]
struct Joint {
    punctuation: Option<char>,
    /// Whether the move before it is in descriptive notation.
    was_old_style: bool,
    is_column_gap: bool,
    is_tight: bool,
}

/// In `BxN; QxP+, KxQ; R-R3+`, semicolons and commas take turns. Commas alone would list a plan.
fn is_unnumbered_line(
    run: &TokenRun,
    text: &str,
    written: Written,
    span: &Range<usize>,
    mark: char,
) -> bool {
    if run.start.is_some() || !written.is_old_style() {
        return false;
    }
    let earlier = text[run.span()].chars().rfind(|symbol| matches!(symbol, ',' | ';'));
    let later = text[span.end..].trim_start_matches(['!', '?']).chars().next();
    let other = if mark == ';' { ',' } else { ';' };
    matches!(mark, ',' | ';') && earlier.or(later) == Some(other)
}

/// Adds the result, or the dots in the place of Black's move, with which a run may end.
fn push_ending(run: &mut TokenRun, text: &str, end: usize) {
    let next = skip_space(text, end + usize::from(text[end..].starts_with(',')));
    if let Some((outcome, length)) = Outcome::parse(&text[next..]) {
        run.push(Token::Outcome(outcome), next..next + length);
    } else if let (dots_end, 3..) = dots(text, next)
        && text[dots_end..].chars().all(is_space)
    {
        run.push(Token::Filler, next..dots_end);
    }
}

fn waypoint(text: &str, first: Written) -> Option<(Token, usize)> {
    if !first.is_old_style() {
        return Some((Token::Waypoint(Square::from_ascii(text.as_bytes().get(..2)?).ok()?), 2));
    }
    let word = text.split(|symbol: char| !symbol.is_alphanumeric()).next()?;
    match place(word.strip_suffix("ch").unwrap_or(word))? {
        (NamedPlace::Square(name), length) => Some((Token::NamedWaypoint(name), length)),
        (NamedPlace::Victim(_), _) => None,
    }
}

/// The ply at which unnumbered moves start, if the numbered move at `next` goes on from them.
fn counted_back(run: &TokenRun, next: Ply) -> Option<Ply> {
    next.minus(run.move_count)
        .filter(|start| run.move_count <= 2 && (start.side().is_black() || !run.starts_black))
}

/// The length of the whole words of small letters with which `text` starts, and of the spaces and
/// commas between them. Most of a book is like that, and can be passed over many bytes at a time.
fn small_words_length(text: &[u8]) -> usize {
    /// An `x` may be that of `exd`.
    const PLAIN: ByteSet = ByteSet::of(b" \n,").and(b'a'..=b'w').and(b'y'..=b'z');
    let after_last_space =
        |words: &[u8]| words.iter().rposition(u8::is_ascii_whitespace).map_or(0, |at| at + 1);
    let length = after_last_space(&text[..PLAIN.leading_count(text)]);
    let letters = text[..length].iter().rposition(u8::is_ascii_lowercase).map_or(0, |at| at + 1);
    match text[..letters] {
        // `csl` and `cal` start the marks of a diagram.
        [.., b'c', b's' | b'a', b'l'] => after_last_space(&text[..letters]),
        _ => length,
    }
}

/// The length of the word or path at the start of `text`, or else of its first character.
fn word_length(text: &str) -> usize {
    let first = text.chars().next().unwrap_or(' ');
    if !is_word_part(first) {
        return first.len_utf8();
    }
    let end = text
        .find(|symbol: char| !is_word_part(symbol) && !matches!(symbol, '/' | '_' | '@' | '\\'));
    let word = &text[..end.unwrap_or(text.len())];
    glued_number(word, &text[word.len()..]).unwrap_or(word.len())
}
