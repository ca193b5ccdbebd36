//! Writes the one canonical form of a block.

use shakmaty::{Color, Square};

use super::{Dialect, NO_CASTLING, RotnBlock, has_lost_right};
use crate::chess::{KING_TO_PAWN, WHITE_THEN_BLACK, by_file};
use crate::source::squeeze;

impl RotnBlock<'_> {
    /// One descriptor a line, with no line end after the last.
    pub(crate) fn to_text(self, dialect: Dialect) -> String {
        let mut text = String::with_capacity(200);
        self.write(&mut text, dialect);
        text
    }

    pub(crate) fn write(self, out: &mut String, dialect: Dialect) {
        let position = self.position;
        out.push_str("T:");
        self.write_text(out, dialect);
        out.push_str("\nV:");
        out.push(dialect.side_letter(self.view));
        out.push(';');
        for side in WHITE_THEN_BLACK {
            self.write_men(out, side, dialect);
        }
        let turn = position.turn().unwrap_or(Color::White);
        out.push_str("\nM:");
        out.push(dialect.side_letter(turn));
        let whites_last = position.setup.fullmoves.get() - u32::from(turn.is_white());
        write_number(out, ";\nP:", whites_last);
        if let Some((victim, capturers)) = position.en_passant() {
            out.push_str("\nU:");
            capturers.into_iter().chain([victim]).for_each(|square| write_square(out, square));
            out.push(';');
        }
        if position.setup.halfmoves > 0 {
            write_number(out, "\nZ:", position.setup.halfmoves);
        }
    }

    fn write_text(self, out: &mut String, dialect: Dialect) {
        let caption = self.caption.map(harmless).filter(|caption| !caption.is_empty());
        match (caption, self.position.turn()) {
            (Some(caption), Some(_)) => out.push_str(&caption),
            (None, Some(side)) => out.push_str(dialect.to_move(side)),
            (caption, None) => {
                if let Some(caption) = caption {
                    out.push_str(&caption);
                    out.push_str(", ");
                }
                out.push_str(dialect.turn_not_given());
            }
        }
    }

    fn write_men(self, out: &mut String, side: Color, dialect: Dialect) {
        out.push('\n');
        out.push(dialect.side_letter(side));
        out.push(':');
        // Appending all men at once is much quicker than appending each letter.
        let (mut men, mut count) = ([[0; 4]; Square::ALL.len()], 0);
        for (role, &letter) in KING_TO_PAWN.iter().zip(dialect.letters().alphabet()) {
            for square in by_file(self.position.board().by_piece(role.of(side))) {
                men[count] = [letter, square.file().char() as u8, square.rank().char() as u8, b';'];
                count += 1;
            }
        }
        out.push_str(str::from_utf8(men[..count].as_flattened()).unwrap_or_default());
        for (token, wing) in NO_CASTLING {
            if has_lost_right(self.position, side, wing) {
                out.push_str(token);
                out.push(';');
            }
        }
    }
}

fn write_square(out: &mut String, square: Square) {
    out.push(square.file().char());
    out.push(square.rank().char());
}

fn write_number(out: &mut String, descriptor: &str, number: u32) {
    out.push_str(descriptor);
    out.push_str(itoa::Buffer::new().format(number));
    out.push(';');
}

/// `caption` on one line, with no `;` and nothing that looks like a descriptor.
fn harmless(caption: &str) -> String {
    let mut text = String::new();
    for symbol in squeeze(&caption.replace(char::is_control, " ")).chars() {
        let mut before = text.chars().rev();
        let after_initial = before.next().is_some_and(|last| {
            last.is_ascii_uppercase()
                || (last.is_ascii_lowercase() && !before.next().is_some_and(char::is_alphanumeric))
        });
        match symbol {
            ';' => text.push(','),
            ':' if after_initial => text.push_str(" -"),
            _ => text.push(symbol),
        }
    }
    text
}
