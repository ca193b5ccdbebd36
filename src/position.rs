//! The public face of one position.

use std::str::FromStr;

use shakmaty::Color;

use crate::chess;
use crate::error::{Error, Result};
use crate::project::Options;
use crate::rotn::{self, Dialect, RotnBlock, RotnReading};

/// A chess position with its caption and viewpoint. It need not be legal.
///
/// ```
/// use rotnbook::{Dialect, Options, Position};
///
/// let position = Position::from_fen("7K/5k2/8/8/8/8/8/6q1 b - - 0 34")?;
/// let block = position.to_rotn(Dialect::Italian);
/// assert_eq!(block, "T:Muove il Nero\nV:B;\nB:Rh8;\nN:Rf7;Dg1;\nM:N;\nP:34;");
/// assert_eq!(Position::from_rotn(&block)?.to_fen(), position.to_fen());
/// assert_eq!(
///     position.describe(&Options::new())?,
///     "Move 34. Black to move.\nWhite's men: King on h8.\nBlack's men: King on f7. Queen on g1."
/// );
/// # Ok::<(), rotnbook::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Position(RotnReading);

impl Position {
    /// Reads a FEN of one to six fields. What it leaves out stays unknown.
    ///
    /// # Errors
    ///
    /// If it is malformed; the message says where.
    pub fn from_fen(fen: &str) -> Result<Self> {
        let mut position = chess::GivenPosition::from_fen(fen)
            .map_err(|cause| Error::input(format!("this FEN cannot be read: {cause}")))?;
        position.infer_turn();
        Ok(Self(RotnReading { position, caption: None, view: Color::White }))
    }

    /// Reads one ROTN block in either dialect, on several lines or on one.
    ///
    /// # Errors
    ///
    /// If it is malformed, or if other text follows it.
    pub fn from_rotn(block: &str) -> Result<Self> {
        let (reading, length) = rotn::read(block);
        let whole = reading.and_then(|reading| {
            if block[length..].trim().is_empty() {
                Ok(reading)
            } else {
                Err("other text follows it".into())
            }
        });
        whole.map(Self).map_err(|cause| Error::input(format!("this ROTN cannot be read: {cause}")))
    }

    /// The FEN. It is the placement alone if the side to move is not known.
    pub fn to_fen(&self) -> String {
        self.0.position.to_fen()
    }

    /// The ROTN block, one descriptor a line, with no line end after the last.
    pub fn to_rotn(&self, dialect: Dialect) -> String {
        let RotnReading { position, caption, view } = &self.0;
        RotnBlock { position, caption: caption.as_deref(), view: *view }.to_text(dialect)
    }

    /// The position in words, in the language, squares and perspective of `options`.
    ///
    /// # Errors
    ///
    /// If the options do not combine.
    pub fn describe(&self, options: &Options) -> Result<String> {
        Ok(options.speaker()?.describe(&self.0.position, self.0.view, &[]).lines().join("\n"))
    }
}

/// Reads either notation.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if rotn::starts_block(text) { Self::from_rotn(text) } else { Self::from_fen(text) }
    }
}
