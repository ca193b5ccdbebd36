//! Moves with no board, which say only what their notation says.

use shakmaty::{File, Role, Square};

use super::pack::{MoveWords, Party};
use super::{Register, Slot, Speaker, capitalise};
use crate::chess::{
    Algebraic, Descriptive, FileName, Form, Man, NamedPlace, SquareName, Vague, Written,
    role_index, says_en_passant,
};

impl Speaker {
    /// `source` is the move as the author wrote it.
    pub(crate) fn unplayed(&self, written: Written, source: &str, register: Register) -> String {
        if self.keeps_notation() {
            return source.to_owned();
        }
        let style = match register {
            Register::Sentence => &self.pack.moves.brief,
            Register::Phrase => &self.pack.moves.phrase,
        };
        let (mut words, promotion) = match written.form {
            Form::Algebraic(written) => (self.algebraic(written, source, style), written.promotion),
            Form::Descriptive(written) => (self.descriptive(written), written.promotion),
            Form::Vague(written) => (self.vague(written, style), written.promotion),
            Form::Castle(Some(wing)) => {
                (style.castles[Party::White][usize::from(wing.is_queen_side())].clone(), None)
            }
            Form::Castle(None) => (self.pack.notation.castles.clone(), None),
            Form::Drop(role, to) => (
                self.pack
                    .notation
                    .drop
                    .fill(&[(Slot::Man, self.man(role)), (Slot::To, &self.square(to))]),
                None,
            ),
            Form::Null => (self.pack.notation.null.clone(), None),
        };
        if says_en_passant(source) {
            words.push_str(&self.pack.notation.en_passant);
        }
        style.write_ending(&mut words, promotion, written.suffix);
        if register == Register::Sentence {
            capitalise(&mut words, 0);
        }
        words
    }

    /// "Bishop c1", which says neither that it moves nor that it stands there.
    pub(crate) fn man_and_square(&self, role: Option<Role>, square: Square) -> String {
        let square = self.square(square);
        match role {
            Some(role) => self
                .pack
                .notation
                .named
                .fill(&[(Slot::Man, self.man(role)), (Slot::Square, &square)]),
            None => square.to_string(),
        }
    }

    /// A move whose symbol for a man, who moves or whom a pawn becomes, is not known.
    pub(crate) fn with_unknown_man(&self, written: Written, source: &str) -> String {
        let (style, unknown) = (&self.pack.moves.phrase, &self.pack.notation.unknown_man);
        let Form::Algebraic(own) = written.form else { return source.to_owned() };
        let mut words = self.algebraic_by(
            if own.role.is_some() { unknown } else { self.man(Role::Pawn) },
            own,
            style,
        );
        if own.role.is_none() {
            words = format!("{words}, {unknown}");
        }
        style.write_ending(&mut words, None, written.suffix);
        words
    }

    /// A man of either side.
    pub(crate) fn man(&self, role: Role) -> &'static str {
        &self.pack.moves.phrase.man[Party::White][role_index(role)]
    }

    fn algebraic(&self, written: Algebraic, source: &str, style: &MoveWords) -> String {
        let words = &self.pack.notation;
        let man = match (written.role, written.from()) {
            (Some(role), _) => self.man(role),
            (None, Some(from)) if !is_pawns(written, from, source) => &words.any_man,
            (None, _) => self.man(Role::Pawn),
        };
        self.algebraic_by(man, written, style)
    }

    fn algebraic_by(&self, man: &str, written: Algebraic, style: &MoveWords) -> String {
        let words = &self.pack.notation;
        let origin = match (written.file, written.rank) {
            (Some(file), Some(rank)) => {
                style.origin.with(&self.square(Square::from_coords(file, rank)))
            }
            (Some(file), None) => words.from_file.with(self.squares.file_names()[file as usize]),
            (None, Some(rank)) => words.from_rank.with(&words.ranks[rank as usize]),
            (None, None) => String::new(),
        };
        let template = match written.victim {
            Some(_) => &style.capture,
            None if written.captures => &words.capture,
            None => &style.quiet,
        };
        let victims = &style.victim.as_ref().unwrap_or(&style.man)[Party::White];
        template.fill(&[
            (Slot::Victim, written.victim.map_or("", |victim| &victims[role_index(victim)])),
            (Slot::Man, man),
            (Slot::Origin, &origin),
            (Slot::To, &self.square(written.to)),
        ])
    }

    fn vague(&self, written: Vague, style: &MoveWords) -> String {
        let words = &self.pack.notation;
        if let Some((from, to)) = written.files {
            let name = |file: File| self.squares.file_names()[file as usize];
            return words.capture.fill(&[
                (Slot::Man, self.man(written.role)),
                (Slot::Origin, &words.from_file.with(name(from))),
                (Slot::To, name(to)),
            ]);
        }
        let origin =
            written.from.map(|from| style.origin.with(&self.square(from))).unwrap_or_default();
        let man = format!("{}{origin}", self.man(written.role));
        match written.victim {
            Some(victim) => words
                .descriptive
                .capture
                .fill(&[(Slot::Man, &man), (Slot::Victim, self.man(victim))]),
            None if written.captures => words.any_capture.with(&man),
            None => words.any_move.with(&man),
        }
    }

    /// "Bishop on g2", for the man that is called "the Bg2".
    pub(crate) fn man_on(&self, role: Role, square: Square) -> String {
        self.pack
            .notation
            .descriptive
            .placed
            .fill(&[(Slot::Man, self.man(role)), (Slot::Square, &self.square(square))])
    }

    fn descriptive(&self, written: Descriptive) -> String {
        let words = &self.pack.notation.descriptive;
        let mover = self.descriptive_man(written.mover);
        match written.target {
            NamedPlace::Square(name) => {
                words.quiet.fill(&[(Slot::Man, &mover), (Slot::To, &self.descriptive_square(name))])
            }
            NamedPlace::Victim(victim) => words
                .capture
                .fill(&[(Slot::Man, &mover), (Slot::Victim, &self.descriptive_man(victim))]),
        }
    }

    fn officer(&self, name: FileName) -> &'static str {
        let officers = &self.pack.notation.descriptive.officers;
        name.only().map_or_else(|| self.man(name.officer), |file| &officers[file as usize])
    }

    pub(crate) fn descriptive_square(&self, name: SquareName) -> String {
        let words = &self.pack.notation.descriptive;
        let rank = &words.ranks[name.rank as usize];
        words.square.fill(&[(Slot::File, self.officer(name.file)), (Slot::Rank, rank)])
    }

    pub(crate) fn descriptive_man(&self, man: Man) -> String {
        let words = &self.pack.notation.descriptive;
        let name = match man.wing {
            Some(_) => self.officer(FileName { officer: man.role, wing: man.wing }),
            None => self.man(man.role),
        };
        let placed = |template: &super::Template, slot, place: &str| {
            template.fill(&[(Slot::Man, name), (slot, place)])
        };
        match (man.file, man.rank) {
            (Some(file), Some(rank)) => placed(
                &words.placed,
                Slot::Square,
                &self.descriptive_square(SquareName { file, rank }),
            ),
            (Some(file), None) if man.role == Role::Pawn => words.pawn.with(self.officer(file)),
            (Some(file), None) => placed(&words.on_file, Slot::File, self.officer(file)),
            (None, Some(rank)) => placed(&words.on_rank, Slot::Rank, &words.ranks[rank as usize]),
            (None, None) => name.to_owned(),
        }
    }
}

/// Long algebraic notation leaves out the letter of a pawn alone, but UCI that of any man.
fn is_pawns(written: Algebraic, from: Square, source: &str) -> bool {
    let is_uci = source
        .get(2..3)
        .is_some_and(|third| third != "x" && third.chars().all(char::is_alphabetic));
    let files = u32::from(written.captures);
    written.promotion.is_some()
        || !is_uci
            && from.file().distance(written.to.file()) == files
            && from.distance(written.to) <= 2 - files
}
