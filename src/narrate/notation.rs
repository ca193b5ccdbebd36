//! Notation in running text becomes words that fit the sentence around them.

use shakmaty::Position as _;

use super::narrator::{Narrator, unplayed};
use crate::book::{NotationToken, NumberWording, Pause, SquareWording, Token};
use crate::script::{ScriptInline, SpokenMove};
use crate::speech::{Register, capitalise};

impl Narrator<'_> {
    pub(super) fn notation(&self, notation: &NotationToken, content: &mut Vec<ScriptInline>) {
        let speaker = self.speaker;
        let register = if notation.is_score { Register::Sentence } else { Register::Phrase };
        let is_printed = match &notation.token {
            Token::Annotation(annotation) => annotation.suffix().is_some(),
            token => matches!(
                token,
                Token::Number(..)
                    | Token::Ellipsis(_)
                    | Token::Move(..)
                    | Token::Waypoint(_)
                    | Token::Square(..)
                    | Token::NamedWaypoint(_)
                    | Token::Man(_)
                    | Token::ManOn(..)
            ),
        } && speaker.keeps_notation();
        let mut spoken = match &notation.token {
            Token::Move(_, Some(ruling)) if let Ok(meaning) = &ruling.meaning => {
                let mut after = meaning.before.clone();
                after.play_unchecked(meaning.chosen);
                let spoken = self.played(&meaning.before, meaning.chosen, &after, register);
                SpokenMove { fens: spoken.fens.filter(|_| meaning.is_only_board), ..spoken }
            }
            Token::Move(written, _) => {
                unplayed(speaker.unplayed(*written, &notation.source, register))
            }
            _ if is_printed => return content.push(ScriptInline::text(notation.source.clone())),
            Token::Unread => unplayed(notation.source.trim_end_matches('.').to_owned()),
            token => unplayed(self.words_for(token, notation.is_score)),
        };
        if spoken.words.is_empty() {
            return;
        }
        if notation.starts_sentence && !is_printed {
            capitalise(&mut spoken.words, 0);
        }
        let pause = match notation.pause {
            _ if is_printed || spoken.words.ends_with(['.', ':']) => "",
            Pause::None => "",
            Pause::Comma => ",",
            Pause::Semicolon => ";",
            Pause::FullStop => ".",
        };
        content.extend((notation.is_glued && !is_printed).then_some(ScriptInline::Space));
        if let Some(label) = speaker.reply_label().filter(|_| notation.is_reply) {
            content.extend([ScriptInline::words(label), ScriptInline::Space]);
        }
        if matches!(notation.token, Token::Move(..)) {
            content.push(ScriptInline::Move(spoken));
            let number = notation.number_after.filter(|_| !is_printed);
            content.extend(number.map(|ply| {
                ScriptInline::Words(format!(
                    " {}",
                    speaker.pack.numbers.after.numbered(ply.number())
                ))
            }));
            content.extend((!pause.is_empty()).then(|| ScriptInline::words(pause)));
        } else {
            content.push(ScriptInline::Words(spoken.words + pause));
        }
        if let Token::Move(_, Some(ruling)) = &notation.token
            && let Some(loss) = ruling.loss
        {
            let words = &speaker.pack.notation;
            let told = loss.resumes.map_or_else(
                || words.board_lost.clone(),
                |ply| words.board_resumes.numbered(ply.number()),
            );
            content.push(ScriptInline::Words(format!(" ({told})")));
        }
        content.extend(notation.touches_word.then_some(ScriptInline::Space));
    }

    /// The words for a token that is not a move.
    fn words_for(&self, token: &Token, is_score: bool) -> String {
        let (speaker, pack) = (self.speaker, self.speaker.pack);
        match *token {
            Token::Number(ply, wording) if is_score => {
                let mut words = String::new();
                speaker.write_number(&mut words, ply, wording == NumberWording::WithSide);
                words
            }
            Token::Number(_, NumberWording::Silent) => String::new(),
            Token::Number(ply, NumberWording::Digits) => ply.number().to_string(),
            Token::Number(ply, wording) => {
                speaker.number_phrase(ply, wording == NumberWording::WithSide)
            }
            Token::ManOn(role, square) => speaker.man_on(role, square),
            Token::Ellipsis(NumberWording::WithSide) => pack.numbers.black_move
                [speaker.party(shakmaty::Color::Black)][usize::from(!is_score)]
            .clone(),
            Token::Annotation(annotation) => speaker.annotation(annotation),
            Token::Outcome(outcome) => speaker.outcome(outcome).to_owned(),
            Token::Waypoint(square) => pack.notation.onward.with(&speaker.square(square)),
            Token::NamedWaypoint(name) => {
                pack.notation.onward.with(&speaker.descriptive_square(name))
            }
            Token::Figurine(role) => speaker.man(role).to_owned(),
            Token::Square(name, SquareWording::Destination) => {
                pack.notation.destination.with(&speaker.descriptive_square(name))
            }
            Token::Square(name, SquareWording::Bare) => speaker.descriptive_square(name),
            Token::Square(name, SquareWording::Named) => {
                pack.notation.the_square.with(&speaker.descriptive_square(name))
            }
            Token::Man(man) => speaker.descriptive_man(man),
            Token::Pointer => pack.position.below.clone(),

            Token::Move(..) | Token::Unread | Token::Ellipsis(_) | Token::Filler => String::new(),
        }
    }
}
