//! Whether a game that fails was written in the piece letters of another language.

use shakmaty::{Chess, Position as _};

use super::lexer::{Lexer, PgnToken};
use crate::chess::Letters;
use crate::diagnostic::{Code, Finding};

/// Rewrites the hint of the first illegal move, if only other letters let the whole game be played.
pub(super) fn suggest_letters(moves: &str, start: Option<&Chess>, findings: &mut [Finding]) {
    let fault = findings.iter_mut().find(|finding| finding.code == Code::IllegalMove);
    let Some((fault, start)) = fault.zip(start) else { return };
    if let Some(letters) =
        Letters::ALL.into_iter().find(|&letters| is_playable(moves, start.clone(), letters))
    {
        let language = letters.languages()[0];
        fault.hint = format!(
            "the game can be played in the piece letters of {letters:?}; \
             if it uses those, add --notation {language}"
        );
    }
}

fn is_playable(moves: &str, mut board: Chess, letters: Letters) -> bool {
    // The position before the last move, and the two of each line that a variation has left.
    let (mut before, mut outer) = (board.clone(), Vec::new());
    Lexer::new(moves, letters).all(|(token, _)| match token {
        PgnToken::Move(written) => match written.candidates(&board, &Default::default())[..] {
            [only] => {
                before = board.clone();
                board.play_unchecked(only);
                true
            }
            _ => false,
        },
        PgnToken::Open => {
            outer.push((before.clone(), std::mem::replace(&mut board, before.clone())));
            outer.len() <= crate::limits::NESTING
        }
        PgnToken::Close => outer.pop().map(|line| (before, board) = line).is_some(),
        token => token != PgnToken::Stray,
    })
}
