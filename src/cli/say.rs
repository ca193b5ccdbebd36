use clap::Args;
use rotnbook::Utterance;

use super::CommandResult;
use super::flags::{Common, Speech};

/// Put one position, some moves, or all legal moves into words
#[derive(Args)]
pub(super) struct Say {
    /// Moves to play one after another. With none, the position is described
    #[arg(value_name = "MOVE")]
    line: Vec<String>,
    /// The position, in quotes. The default is the starting position
    #[arg(long)]
    fen: Option<String>,
    /// Say every legal move
    #[arg(long, conflicts_with = "line")]
    legal: bool,
    #[command(flatten)]
    speech: Speech,
    #[command(flatten)]
    common: Common,
}

impl Say {
    pub(super) fn run(mut self) -> CommandResult {
        // No move has this many slashes.
        if self.fen.is_none()
            && self.line.first().is_some_and(|first| first.matches('/').count() > 3)
        {
            self.fen = Some(self.line.remove(0));
        }
        let (options, mut console) = self.common.split();
        let utterance = match &self.line[..] {
            _ if self.legal => Utterance::LegalMoves,
            [] => Utterance::Position,
            moves => Utterance::Moves(moves.join(" ")),
        };
        let report = rotnbook::say(
            self.fen.as_deref(),
            &utterance,
            &mut std::io::stdout(),
            &self.speech.apply(options),
            &mut console,
        )?;
        Ok(console.finish(&report, None))
    }
}
