//! Why a picture is not read, in words for the author.

use shakmaty::Bitboard;

use crate::chess::{by_file, role_name, side_name};
use crate::diagnostic::listed;
use crate::vision::{Doubt, PictureError, Verdict};

/// The cause and a hint, unless the picture is read.
pub(crate) fn why_unread(verdict: &Verdict) -> Option<(String, String)> {
    const GIVE_FEN: &str = "put its FEN after it or in positions.toml, or answer on the page that \
        rotnbook scan --review writes";

    let (cause, hint) = match verdict {
        Verdict::Read(_) | Verdict::Compared(..) => return None,
        Verdict::Undecodable(error @ PictureError::Overlaid) => {
            (error.to_string(), GIVE_FEN.to_owned())
        }
        Verdict::Undecodable(error) => {
            (error.to_string(), "replace it with a sound, smaller copy".to_owned())
        }
        Verdict::NotOneBoard => (
            "it is not one whole board of eight by eight".to_owned(),
            "give each board a picture of its own, or describe it with alt in positions.toml"
                .to_owned(),
        ),
        Verdict::Unread(_, Doubt::NoMen) => {
            ("its board has no men".to_owned(), "describe it with alt in positions.toml".to_owned())
        }
        Verdict::Unread(_, Doubt::FairyMen(squares)) => (
            if squares.is_empty() {
                "the words beside it say that it has fairy men".to_owned()
            } else {
                format!("it has fairy men, on {}", squares_in_words(*squares))
            },
            "FEN and ROTN have no fairy men, so name each man and its square with alt in \
             positions.toml"
                .to_owned(),
        ),
        Verdict::Unread(_, Doubt::Impossible) => {
            ("it seems to have men that no game can lead to".to_owned(), GIVE_FEN.to_owned())
        }
        Verdict::Unread(_, Doubt::Viewpoint) => (
            "nothing shows from which side it is seen".to_owned(),
            "set view to white or black, in its entry in positions.toml or for the whole book"
                .to_owned(),
        ),
        Verdict::Unread(_, Doubt::Moves(squares)) => (
            format!(
                "it seems to differ on {} from the position after the moves before it",
                listed(by_file(*squares))
            ),
            GIVE_FEN.to_owned(),
        ),
        Verdict::Unread(_, Doubt::Lacks(man)) => (
            format!(
                "{} moves a {} after it, but seems to have none",
                side_name(man.color),
                role_name(man.role)
            ),
            GIVE_FEN.to_owned(),
        ),
        Verdict::Unread(_, Doubt::Squares { squares, unlocks }) => {
            let place = squares_in_words(*squares);
            let hint = match unlocks {
                Some(0) => "label this one first: its FEN names men that other pictures have too"
                    .to_owned(),
                Some(others) => {
                    format!("label this one first: with its FEN, about {others} more can be read")
                }
                None => GIVE_FEN.to_owned(),
            };
            (format!("it has an unclear or unfamiliar man on {place}"), hint)
        }
    };
    Some((cause, hint))
}

pub(in crate::passes) fn squares_in_words(squares: Bitboard) -> String {
    /// A longer list is no help.
    const MOST_NAMED: usize = 6;
    if squares.count() > MOST_NAMED {
        format!("{} squares", squares.count())
    } else {
        listed(by_file(squares))
    }
}
