//! The words for each kind of move, with only its squares left open.
//!
//! A collection has millions of moves and a few dozen kinds, such as "the white knight at square
//! {from} captures the black pawn at square {to}". Each is put together once.

use std::sync::{Arc, OnceLock};

use shakmaty::{Color, Move, Role};

use super::pack::{MoveWords, Party};
use super::{Register, Slot, Template};
use crate::chess::role_index;

/// All that decides the words for a move that is no castling, but for its squares and its ending.
#[derive(Debug, Clone, Copy)]
pub(super) struct MoveKind {
    pub(super) register: Register,
    pub(super) side: Color,
    pub(super) chosen: Move,
    pub(super) names_origin: bool,
}

impl MoveKind {
    /// A move takes nothing, takes a man of some role, or takes en passant.
    const CAPTURES: usize = Role::ALL.len() + 2;
    const COUNT: usize = 8 * Role::ALL.len() * Self::CAPTURES;

    fn index(self) -> usize {
        let capture = match self.chosen {
            Move::EnPassant { .. } => Self::CAPTURES - 1,
            chosen => chosen.capture().map_or(0, usize::from),
        };
        let flags = [self.register == Register::Phrase, self.side.is_white(), self.names_origin];
        let flags = flags.into_iter().fold(0, |bits, flag| 2 * bits + usize::from(flag));
        (flags * Role::ALL.len() + role_index(self.chosen.role())) * Self::CAPTURES + capture
    }

    /// Its template in `style`, with no slots but those for squares.
    pub(super) fn form(self, style: &MoveWords, mover: Party, opponent: Party) -> Template {
        let role = role_index(self.chosen.role());
        let template = match self.chosen {
            Move::EnPassant { .. } => &style.en_passant,
            chosen if chosen.is_capture() => &style.capture,
            _ => &style.quiet,
        };
        let mut form = Template::default();
        form.push_filled(template, |slot, form| match slot {
            Slot::Man => form.push_text(&style.man[mover][role]),
            Slot::Verb if let Some(verbs) = &style.verbs => form.push_text(&verbs[role]),
            Slot::Victim if let Some(victim) = self.chosen.capture() => {
                let victims = &style.victim.as_ref().unwrap_or(&style.man)[opponent];
                form.push_text(&victims[role_index(victim)]);
            }
            Slot::Origin if self.names_origin => {
                form.push_filled(&style.origin, |_, form| form.push_slot(Slot::From));
            }
            Slot::To | Slot::Square => form.push_slot(slot),
            _ => {}
        });
        form
    }
}

/// The forms of one speaker, as far as they have been needed.
#[derive(Debug, Clone)]
pub(super) struct MoveForms(Arc<[OnceLock<Template>]>);

impl MoveForms {
    pub(super) fn new() -> Self {
        Self((0..MoveKind::COUNT).map(|_| OnceLock::new()).collect())
    }

    #[inline]
    pub(super) fn get_or_make(&self, kind: MoveKind, make: impl FnOnce() -> Template) -> &Template {
        self.0[kind.index()].get_or_init(make)
    }
}
