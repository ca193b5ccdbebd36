//! Notation in running text becomes words.

use std::cell::{Cell, RefCell, RefMut};
use std::sync::LazyLock;

use compact_str::CompactString;
use regex::Regex;
use shakmaty::Color;

use super::charting::Charter;
use super::options::{NarrationOptions, unplayed};
use super::phrasing::{NumberWording, Phrased};
use crate::book::{MoveId, Token};
use crate::chess::{Form, Ply, Printed, SquareName, is_private_symbol, white_figurine};
use crate::document::is_symbol;
use crate::follow::{GamesView, PlayedMove, Replayer};
use crate::pattern::pattern;
use crate::script::{ScriptInline, SpokenMove};
use crate::speech::{Register, Slot, Speaker, capitalise};
use crate::stand_ins::BOARD_SIGN;
use crate::words::{BOUNDARY, Cue, word_after, word_before};

/// Knows on which board each move in the prose was played.
pub(super) struct NotationNarrator<'a> {
    options: &'a NarrationOptions,
    speaker: &'a Speaker,
    /// What has become of the moves in the prose that is being narrated.
    games: GamesView,
    replayer: RefCell<Replayer>,
    /// The move in prose that comes next.
    next_token: Cell<MoveId>,
    /// The given game that is being narrated, if there is to be a board for it. The moves in its
    /// comments join its chart.
    charter: RefCell<Option<Charter>>,
    /// The room for the flat text of the next paragraph.
    pub(super) spare_text: Cell<String>,
}

impl<'a> NotationNarrator<'a> {
    pub(super) fn new(options: &'a NarrationOptions) -> Self {
        Self {
            options,
            speaker: &options.speaker,
            games: GamesView::default(),
            replayer: RefCell::new(Replayer::new(GamesView::default())),
            next_token: Cell::new(MoveId(0)),
            charter: RefCell::default(),
            spare_text: Cell::default(),
        }
    }

    pub(super) fn set_games(&mut self, games: GamesView) {
        self.replayer = RefCell::new(Replayer::new(games.clone()));
        self.games = games;
    }

    pub(super) fn options(&self) -> &'a NarrationOptions {
        self.options
    }

    pub(super) fn games(&self) -> &GamesView {
        &self.games
    }

    pub(super) fn next_token(&self) -> MoveId {
        self.next_token.get()
    }

    pub(super) fn played(&self, id: MoveId) -> Option<PlayedMove> {
        self.replayer.borrow_mut().played(id)
    }

    pub(super) fn charter(&self) -> RefMut<'_, Option<Charter>> {
        self.charter.borrow_mut()
    }

    /// A symbol becomes the name of its man, or else U+FFFD, which marks that something is missing.
    /// The sign of a little board becomes the word for a diagram.
    pub(super) fn without_symbols(&self, text: CompactString) -> CompactString {
        if text.is_ascii() || !text.contains(|own| is_symbol(own) || own == BOARD_SIGN) {
            return text;
        }
        let mut spoken = String::new();
        let mut symbols = text.chars().peekable();
        while let Some(symbol) = symbols.next() {
            match self.games.man_of(symbol) {
                _ if symbol == BOARD_SIGN => {
                    spoken += &format!("({})", self.speaker.pack.position.diagram);
                }
                _ if !is_symbol(symbol) => spoken.push(symbol),
                Some(role) => {
                    spoken.push_str(self.speaker.man(role));
                    // `♕c7` must not become "queenc7".
                    spoken
                        .extend(symbols.peek().filter(|next| next.is_alphanumeric()).map(|_| ' '));
                }
                None if spoken.trim_end().ends_with(char::REPLACEMENT_CHARACTER) => {}
                None => spoken.push(char::REPLACEMENT_CHARACTER),
            }
        }
        spoken.into()
    }

    /// Appends the words for a token to `content`. `text` is that of the token's paragraph.
    pub(super) fn speak(&self, phrased: &Phrased, text: &str, content: &mut Vec<ScriptInline>) {
        let (speaker, source) = (self.speaker, &text[phrased.range.clone()]);
        let is_printed = speaker.keeps_notation()
            && match phrased.token {
                Token::Annotation(annotation) => annotation.suffix().is_some(),
                Token::Filler | Token::Outcome(_) | Token::Figurine(_) => false,
                _ => true,
            };
        let mut spoken = match phrased.token {
            Token::Move(id) => {
                self.next_token.set(MoveId(id.0 + 1));
                let (is_numbered, is_sentence) = (phrased.is_numbered, phrased.is_score);
                SpokenMove {
                    token: Some(id),
                    is_numbered,
                    is_sentence,
                    ..self.spoken_move(id, phrased, source)
                }
            }
            _ if is_printed => {
                return content.push(ScriptInline::text(source.replace(BOUNDARY, " ")));
            }
            _ => unplayed(self.words_for(phrased, text)),
        };
        if spoken.words.is_empty() {
            return;
        }
        // What cannot be read is left exactly as it is.
        let is_raw = matches!(phrased.token, Token::Move(_))
            && spoken.uci.is_none()
            && source.starts_with(&spoken.words);
        if phrased.starts_sentence && !is_printed && !is_raw {
            capitalise(&mut spoken.words, 0);
        }
        if phrased.is_judged && spoken.words.ends_with('.') {
            spoken.words.pop();
        }
        let pause = if is_printed {
            braille_pause(&spoken.words, &text[phrased.range.end..])
        } else if spoken.words.ends_with(['.', ':']) {
            ""
        } else {
            phrased.pause
        };
        if phrased.is_glued && !is_printed {
            content.push(ScriptInline::Space);
        }
        if phrased.is_reply
            && let Some(label) = speaker.reply_label()
        {
            content.extend([ScriptInline::words(label), ScriptInline::Space]);
        }
        match phrased.token {
            Token::Move(id) => {
                content.push(if is_raw && !is_printed {
                    ScriptInline::text(spoken.words)
                } else {
                    ScriptInline::Move(spoken)
                });
                if !is_printed && let Some(number) = phrased.number_after {
                    content.push(ScriptInline::words(format!(
                        " {}",
                        speaker.pack.numbers.after.numbered(number)
                    )));
                }
                if let Some(doubt) = self.doubt(id) {
                    content.push(doubt);
                }
                if !pause.is_empty() {
                    content.push(ScriptInline::words(pause));
                }
                if let Some(loss) = self.loss(id) {
                    content.push(loss);
                }
            }
            _ => {
                if !pause.is_empty() {
                    spoken.words.push_str(pause);
                }
                content.push(ScriptInline::words(spoken.words));
            }
        }
        if phrased.touches_word {
            content.push(ScriptInline::Space);
        }
    }

    fn spoken_move(&self, id: MoveId, phrased: &Phrased, source: &str) -> SpokenMove {
        let register = if phrased.is_score { Register::Sentence } else { Register::Phrase };
        if let Some(PlayedMove { before, chosen, after, is_only_board }) = self.played(id) {
            let mut spoken = self.options.played(&before, chosen, &after, register);
            if !is_only_board {
                spoken.fen = None;
            }
            if let (Some(charter), Some(fen)) = (&mut *self.charter(), &spoken.fen) {
                spoken.stop = charter.add_remark(&before, fen);
            }
            return spoken;
        }
        unplayed(match (self.games.written(id), self.games.printed(id)) {
            (Some(written), Some(Printed { symbol: Some(symbol), .. })) if is_symbol(symbol) => {
                let figurine = self.games.man_of(symbol).map(white_figurine).unwrap_or(symbol);
                self.speaker.unplayed(
                    written,
                    &source.replace(symbol, &figurine.to_string()),
                    register,
                )
            }
            (Some(written), _) => match written.form {
                Form::Algebraic(own) if phrased.may_be_man && !self.speaker.keeps_notation() => {
                    self.speaker.man_and_square(own.role, own.to)
                }
                _ => self.speaker.unplayed(written, source, register),
            },
            // A letter can be spelt out, but a glyph of some font cannot be heard at all.
            (None, Some(printed)) if printed.symbol.is_some_and(is_private_symbol) => {
                self.speaker.with_unknown_man(printed.written, source)
            }
            (None, _) => {
                self.without_symbols(source.trim_end_matches(['.', ',', ';']).into()).into()
            }
        })
    }

    /// A machine may have misread a move that no board bears out, such as `Nc3` for `Ne3`.
    fn doubt(&self, id: MoveId) -> Option<ScriptInline> {
        let is_doubtful =
            self.games.printed(id)?.is_recognised && self.games.ruling(id).objection.is_some();
        let words = &self.speaker.pack.notation.uncertain;
        is_doubtful.then(|| ScriptInline::words(format!(" ({words})")))
    }

    /// Tells the reader that the board has lost the game at this move, if it has.
    fn loss(&self, id: MoveId) -> Option<ScriptInline> {
        let words = &self.speaker.pack.notation;
        let told = match self.games.loss(id)? {
            Some(resumes) => words.board_resumes.numbered(resumes.number()),
            None => words.board_lost.clone(),
        };
        Some(ScriptInline::words(format!(" ({told})")))
    }

    /// The words for a token that is not a move.
    fn words_for(&self, phrased: &Phrased, text: &str) -> String {
        let (speaker, pack) = (self.speaker, self.speaker.pack);
        match phrased.token {
            Token::Number(number) => self.number(number, phrased),
            Token::Ellipsis if phrased.wording == NumberWording::WithSide => {
                pack.numbers.black_move[speaker.party(Color::Black)][usize::from(!phrased.is_score)]
                    .clone()
            }
            Token::ManOn(role, square) => speaker.man_on(role, square),
            Token::Annotation(annotation) => speaker.annotation(annotation),
            Token::Outcome(outcome) => speaker.outcome(outcome).to_owned(),
            Token::Waypoint(square) => pack.notation.onward.with(&speaker.square(square)),
            Token::NamedWaypoint(name) => {
                pack.notation.onward.with(&speaker.descriptive_square(name))
            }
            Token::Figurine(role) => speaker.man(role).to_owned(),
            Token::Square(name) => self.descriptive_square(name, phrased, text),
            Token::Man(man) => speaker.descriptive_man(man),
            Token::NoteMark => {
                let label = text[phrased.range.clone()]
                    .trim_matches(|symbol: char| !symbol.is_alphabetic());
                pack.notation.note_mark.fill(&[(Slot::Title, label)])
            }
            Token::Move(_) | Token::Ellipsis | Token::Filler | Token::Remainder => String::new(),
        }
    }

    fn number(&self, number: u16, phrased: &Phrased) -> String {
        let ply = Ply::new(number.into(), phrased.side.unwrap_or(Color::White));
        let names_side = phrased.wording == NumberWording::WithSide;
        match phrased.wording {
            _ if phrased.is_score => {
                let mut words = String::with_capacity("Move 123, Black. ".len());
                self.speaker.write_number(&mut words, ply, names_side);
                words
            }
            NumberWording::Silent => String::new(),
            NumberWording::Digits => number.to_string(),
            NumberWording::WithSide | NumberWording::Plain => {
                self.speaker.number_phrase(ply, names_side)
            }
        }
    }

    /// "King three" by itself would sound like a move.
    fn descriptive_square(&self, name: SquareName, phrased: &Phrased, text: &str) -> String {
        static AFTER_MOVE: LazyLock<Regex> =
            pattern!(r"[1-8]-$|[-x] ?[KQRBt ]{1,7}[1-8]\s+(?:and|or)\s+$");
        const LONGEST_MOVE: usize = 24;
        let (words, range) = (&self.speaker.pack.notation, &phrased.range);
        let square = self.speaker.descriptive_square(name);
        let before =
            &text[text.floor_char_boundary(range.start.saturating_sub(LONGEST_MOVE))..range.start];
        if AFTER_MOVE.is_match(before) {
            words.destination.with(&square)
        } else if Cue::Place.is(word_before(text, range.start))
            || Cue::Place.is(word_after(text, range.end))
        {
            square
        } else {
            words.the_square.with(&square)
        }
    }
}

/// Unified English Braille makes one number of the digits in "e5 2.", unless a comma parts them.
fn braille_pause(notation: &str, after: &str) -> &'static str {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    if notation.ends_with(is_digit) && after.trim_start().starts_with(is_digit) { "," } else { "" }
}
