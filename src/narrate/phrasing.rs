//! Fits the words for a run to the sentence around it.

use std::ops::Range;

use shakmaty::Color;
use smallvec::SmallVec;

use crate::book::{Lexeme, MoveId, Token};
use crate::chess::{Annotation, Form, is_word_part};
use crate::follow::GamesView;
use crate::words::{BOUNDARY, Cue, Cues, clause_before, is_space, word_after};

/// A token, and how its words are to join those around it.
#[derive(Debug, Clone)]
pub(super) struct Phrased {
    pub(super) token: Token,
    /// The text that its words replace.
    pub(super) range: Range<usize>,
    /// Who makes the move that it is, or that it announces.
    pub(super) side: Option<Color>,
    pub(super) wording: NumberWording,
    /// The number of a move, where its sentence needs that said after it.
    pub(super) number_after: Option<u16>,
    /// Whether its paragraph or cell holds nothing but moves.
    pub(super) is_score: bool,
    /// Whether it is Black's move, straight after White's in a score.
    pub(super) is_reply: bool,
    /// Whether a number or dots come straight before it.
    pub(super) is_numbered: bool,
    /// Whether it is a move whose sentence goes on with a verdict on it.
    pub(super) is_judged: bool,
    /// Whether it may as well be a man on his square, as `Bc1` may.
    pub(super) may_be_man: bool,
    pub(super) starts_sentence: bool,
    /// What must follow its words to keep them apart from what comes next.
    pub(super) pause: &'static str,
    /// Whether it touches the token before it, as `!` does, so that words need a space.
    pub(super) is_glued: bool,
    /// Whether it touches a word after it, as a sign may touch its square.
    pub(super) touches_word: bool,
}

/// Those of a row such as `12. Nf3 e5` need no allocation.
pub(super) type PhrasedTokens = SmallVec<[Phrased; 3]>;

/// How much a move number must say, given what its sentence has just said.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum NumberWording {
    /// "Black's move 12"
    WithSide,
    /// "move 12"
    Plain,
    /// "12"
    Digits,
    Silent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum RunPlacing {
    /// Among nothing but moves.
    Score,
    Sentence,
    /// The second or a later move of "5. a4, 5. e4 or 5. Bf4", whose number has been said.
    FurtherChoice,
}

/// The tokens of one paragraph or cell, whose text is `text`. `later_move` is in a later cell.
pub(super) fn phrased(
    lexemes: &[Lexeme],
    later_move: Option<MoveId>,
    text: &str,
    games: &GamesView,
) -> PhrasedTokens {
    let mut all = PhrasedTokens::with_capacity(lexemes.len());
    let (mut last_single, mut done, mut count) = (None, 0, 0);
    for run in lexemes.chunk_by(|_, next| !next.starts_run) {
        let span = span_of(run);
        // A number may be parted from its move by a comment, or by the edge of its cell. A row
        // starts with White's move unless it says otherwise.
        let side = match lexemes[count..].iter().find_map(|own| own.move_id()) {
            Some(id) => games.ruling(id).side,
            None => later_move.and_then(|id| games.ruling(id).side).filter(|side| side.is_black()),
        };
        let is_single = move_count(run) == 1;
        let single =
            if let Token::Number(number) = run[0].token { Some((number, side)) } else { None };
        let single = single.filter(|_| is_single);
        let is_listed =
            |word: &str| word.is_empty() || Cue::Alternative.is(word) || Cue::Joining.is(word);
        // In "4. Bb5+ wins", the move is a part of the author's sentence.
        let is_subject = is_single
            && text[span.end..].starts_with(' ')
            && word_after(text, span.end).starts_with(char::is_lowercase);
        let placing = if run[0].is_score && !is_subject {
            RunPlacing::Score
        } else if single.is_some()
            && last_single == single
            && text[done..span.start].split([' ', ',', '\n']).all(is_listed)
        {
            RunPlacing::FurtherChoice
        } else {
            RunPlacing::Sentence
        };
        phrase_run(run, text, (placing, side), games, &mut all);
        last_single = single;
        done = span.end;
        count += run.len();
    }
    all
}

fn span_of(run: &[Lexeme]) -> Range<usize> {
    run[0].range().start..run[run.len() - 1].range().end
}

fn move_count(run: &[Lexeme]) -> usize {
    run.iter().filter_map(|lexeme| lexeme.move_id()).count()
}

/// `first_side` makes the first move of the run.
fn phrase_run(
    run: &[Lexeme],
    text: &str,
    (placing, first_side): (RunPlacing, Option<Color>),
    games: &GamesView,
    all: &mut PhrasedTokens,
) {
    let (start, is_score) = (run[0].range().start, placing == RunPlacing::Score);
    let opening = match placing {
        RunPlacing::Score => NumberWording::WithSide,
        RunPlacing::Sentence => opening_wording(run, text, first_side),
        RunPlacing::FurtherChoice => NumberWording::Silent,
    };
    let mut number_after = match (run[0].token, opening, placing) {
        (Token::Number(number), NumberWording::Silent, RunPlacing::Sentence) => Some(number),
        _ => None,
    };
    // A comma sets off what could be taken for more of the sentence. A noun needs none.
    let has_parts = run.len()
        > 1 + usize::from(run[0].token == Token::Ellipsis || opening == NumberWording::Silent);
    let may_be_men = !is_score && may_list_men(run, text, games);
    let mut is_announced = run[0].starts_run;
    for (index, lexeme) in run.iter().enumerate() {
        let (token, next, mut range) = (lexeme.token, run.get(index + 1), lexeme.range());
        let is_move = lexeme.move_id().is_some();
        let own_move = lexeme.move_id().or(next.and_then(|next| next.move_id()));
        let side =
            if index == 0 { first_side } else { own_move.and_then(|id| games.ruling(id).side) };
        let is_judged = is_verdict_on(lexeme, next);
        let previous = index.checked_sub(1).map(|before| &run[before]);
        let is_verdict = previous.is_some_and(|previous| is_verdict_on(previous, Some(lexeme)));
        let pause = if is_score && is_judged {
            ","
        } else {
            pause(lexeme, next, text, is_score, has_parts)
        };
        let after = &text[range.end..];
        if is_score && !pause.is_empty() {
            // Each sentence brings its own full stop.
            let end = text.len() - after.trim_start_matches(['.', ',', ';']).len();
            range.end = next.map_or(end, |next| end.min(next.range().start));
        }
        let before = &text[..range.start];
        let wording = match (index, side) {
            (0, None) if opening == NumberWording::WithSide => NumberWording::Plain,
            (0, _) => opening,
            (_, Some(Color::Black)) => NumberWording::WithSide,
            _ => NumberWording::Plain,
        };
        all.push(Phrased {
            token,
            side,
            wording,
            number_after: number_after.take_if(|_| is_move),
            is_score,
            is_reply: is_score && is_move && !is_announced && side == Some(Color::Black),
            is_numbered: index > 0 && is_announced,
            is_judged,
            may_be_man: may_be_men,
            starts_sentence: is_score && !is_verdict
                || index == 0 && starts_sentence(&text[..start]),
            pause,
            is_glued: token != Token::Filler
                && (needs_space_after(before) || index > 0 && !before.ends_with(is_space)),
            touches_word: next.is_none() && after.starts_with(is_word_part),
            range,
        });
        is_announced = matches!(token, Token::Number(_) | Token::Ellipsis | Token::Remainder);
    }
}

/// Whether words would run into the sign with which `before` ends. They may touch an opening
/// bracket, and the elided article of the Italian `l’Ag2`.
fn needs_space_after(before: &str) -> bool {
    let mut symbols = before.chars().rev();
    match symbols.next() {
        None | Some('(' | '"' | '“' | '‘' | '[' | '{' | '/' | '-' | '–' | '—') => false,
        Some('’' | '\'') => !symbols.next().is_some_and(char::is_alphabetic),
        Some(last) => !is_space(last),
    }
}

/// Whether a sign is a verdict on the move before it, as `!` is, and not on the position.
pub(super) fn judges_move(annotation: Annotation) -> bool {
    matches!(annotation, Annotation::Nag(1..=9))
}

fn is_verdict_on(lexeme: &Lexeme, next: Option<&Lexeme>) -> bool {
    lexeme.move_id().is_some()
        && matches!(next.map(|next| next.token), Some(Token::Annotation(sign)) if judges_move(sign))
}

/// Whether a run is like `Bc1` or `Kb2 Bh1 a3`, in which nothing says that anything moves.
fn may_list_men(run: &[Lexeme], text: &str, games: &GamesView) -> bool {
    let is_placement = |lexeme: &Lexeme| {
        let written =
            lexeme.move_id().and_then(|id| games.written(id)).filter(|own| own.suffix.is_none());
        let Some(Form::Algebraic(own)) = written.map(|own| own.form) else { return false };
        own.file.is_none()
            && own.rank.is_none()
            && own.promotion.is_none()
            && !own.captures
            && !text[lexeme.range()].contains(['-', '–'])
    };
    let starts_with_piece = || !text[run[0].range()].starts_with(char::is_lowercase);
    run[0].starts_run && run.iter().all(is_placement) && starts_with_piece()
}

fn pause(
    lexeme: &Lexeme,
    next: Option<&Lexeme>,
    text: &str,
    is_score: bool,
    has_parts: bool,
) -> &'static str {
    let after = &text[lexeme.range().end..];
    match (lexeme.token, next.map(|next| next.token)) {
        (Token::Filler | Token::Ellipsis | Token::Remainder, _) => "",
        (Token::Figurine(_) | Token::Square(_) | Token::Man(_) | Token::ManOn(..), _) => "",
        _ if is_score => ".",
        (_, Some(_)) if after.trim_start().starts_with([',', ';', '.']) => "",
        (Token::Move(_) | Token::Annotation(_) | Token::NoteMark, Some(Token::Number(_))) => ";",
        (_, Some(_)) => ",",
        (Token::Annotation(_), None)
            if has_parts && text[lexeme.range()].ends_with(['!', '?']) && ends_sentence(after) =>
        {
            "."
        }
        (_, None) if has_parts && runs_on(after) => ",",
        (_, None) => "",
    }
}

/// How much of its number or dots a run must say, so that nothing is said twice.
fn opening_wording(run: &[Lexeme], text: &str, side: Option<Color>) -> NumberWording {
    if !matches!(run[0].token, Token::Number(_) | Token::Ellipsis) {
        return NumberWording::WithSide;
    }
    let span = span_of(run);
    let lead = text[..span.start].trim_end();
    let introduction = lead.strip_suffix(':').unwrap_or(lead);
    let named_side =
        clause_before(introduction, introduction.len()).find_map(|word| Cues::of(word).side());
    let mut words = clause_before(text, span.start).map(|word| (word, Cues::of(word)));
    let last = words.next();
    let is_modified = match (last, words.next()) {
        (Some((_, last)), _) if last.has(Cue::Move) => return NumberWording::Digits,
        (Some((word, last)), _)
            if last.has(Cue::Article) || last.has(Cue::Determiner) || word == "s" =>
        {
            true
        }
        // In "he wins by 2. Kf6", the sentence has its subject.
        (Some((_, last)), Some(_)) if last.has(Cue::Means) => true,
        // An adjective, as in "the quiet 5...h6".
        (Some((_, last)), Some((_, article))) => {
            article.has(Cue::Article)
                && last.side().is_none()
                && ![Cue::Idea, Cue::Place, Cue::Verb].iter().any(|&cue| last.has(cue))
        }
        _ => false,
    };
    if move_count(run) == 1
        && last.is_some()
        && (is_modified || Cue::Idea.is(word_after(text, span.end)))
    {
        NumberWording::Silent
    } else if is_modified || named_side == side {
        NumberWording::Plain
    } else {
        NumberWording::WithSide
    }
}

fn starts_sentence(before: &str) -> bool {
    let before = before.trim_end_matches(|symbol: char| {
        symbol.is_whitespace() || matches!(symbol, '(' | '"' | '“')
    });
    before.is_empty()
        || before.ends_with(['.', '!', '?', BOUNDARY])
            && !before.ends_with(".g.")
            && !before.ends_with(".e.")
}

fn ends_sentence(after: &str) -> bool {
    after.trim().is_empty()
        || after.starts_with(is_space) && after.trim_start().starts_with(char::is_uppercase)
}

/// Whether the sentence goes on with no punctuation, so that its words would run into ours.
fn runs_on(after: &str) -> bool {
    after.starts_with([' ', '\n']) && after.trim_start().starts_with(char::is_alphanumeric)
}
