//! The words around moves: numbers, annotations, results and dates.

use shakmaty::Color;
use smallvec::SmallVec;

use super::{MoveStyle, Slot, Speaker, Template};
use crate::chess::{Annotation, Outcome, Ply};

impl Speaker {
    /// The number before a move of a score. After an interruption it names the side too.
    pub(crate) fn write_number(&self, out: &mut String, ply: Ply, restated: bool) {
        let numbers = &self.pack.numbers;
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(ply.number());
        if self.keeps_notation() {
            out.push_str(digits);
            out.push_str(ply.side().fold_wb(".", "..."));
        } else {
            let template =
                if restated { &numbers.restated[self.party(ply.side())] } else { &numbers.label };
            template.write(out, |_, out| out.push_str(digits));
        }
    }

    /// What names the side before Black's reply, in a style whose words do not.
    pub(crate) fn reply_label(&self) -> Option<&'static str> {
        let label = &self.pack.numbers.reply[self.party(Color::Black)];
        (self.moves == MoveStyle::Brief).then_some(label)
    }

    /// The number of a move inside a sentence. The first of a line names the side too.
    pub(crate) fn number_phrase(&self, ply: Ply, names_side: bool) -> String {
        let numbers = &self.pack.numbers;
        let template =
            if names_side { &numbers.phrase[self.party(ply.side())] } else { &numbers.later };
        template.numbered(ply.number())
    }

    pub(crate) fn annotation(&self, annotation: Annotation) -> String {
        let words = &self.pack.annotations;
        let nag = match annotation {
            Annotation::Nag(nag) => nag,
            Annotation::Idea(idea) => {
                return words.ideas.get(idea.name()).cloned().unwrap_or_default();
            }
        };
        let is_about_black = (14..140).contains(&nag) && nag % 2 == 1;
        let party = self.party(Color::from_black(is_about_black));
        let starts =
            [(Slot::Has, &words.has), (Slot::Is, &words.is), (Slot::Played, &words.played)];
        match words.nags.get(&(nag - u8::from(is_about_black)).to_string()) {
            Some(template) => {
                template.fill(&starts.map(|(slot, start)| (slot, start[party].as_str())))
            }
            None => words.unknown.numbered(nag),
        }
    }

    pub(crate) fn players(&self, white: &str, black: &str) -> String {
        self.pack.game.players.fill(&[(Slot::White, white), (Slot::Black, black)])
    }

    pub(crate) fn outcome(&self, outcome: Outcome) -> &'static str {
        match outcome {
            Outcome::Win(side) => &self.pack.game.wins[self.party(side)],
            Outcome::Draw => &self.pack.game.draw,
        }
    }

    /// A PGN date, as far as it is known. Anything else stays as it was written.
    pub(crate) fn date(&self, written: &str) -> String {
        let words = &self.pack.game;
        let parts: SmallVec<[&str; 3]> = written.split(['.', '-', '/']).collect();
        let part = |index: usize| parts.get(index).and_then(|part| part.parse::<usize>().ok());
        let is_unknown = |index: usize| {
            parts.get(index).is_none_or(|part| part.chars().all(|c| "?0".contains(c)))
        };
        let year = parts[0];
        if year.len() != 4 || part(0).is_none() || parts.len() > 3 {
            return written.to_owned();
        }
        let month = part(1).and_then(|month| words.months.get(month.checked_sub(1)?));
        let fill = |template: &Template, month: &str, day: &str| {
            template.fill(&[(Slot::Day, day), (Slot::Month, month), (Slot::Year, year)])
        };
        match (month, part(2)) {
            (Some(month), Some(day @ 1..=31)) => {
                fill(&words.day, month, itoa::Buffer::new().format(day))
            }
            (Some(month), _) if is_unknown(2) => fill(&words.month, month, ""),
            _ if is_unknown(1) && is_unknown(2) => year.to_owned(),
            _ => written.to_owned(),
        }
    }
}
