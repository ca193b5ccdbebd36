//! A narrated book: only what a writer must render. It knows nothing of sources or of chess rules.

mod block;
mod chart;
mod inline;
mod metadata;
mod score;

pub(crate) use block::{Aside, Figure, ScriptBlock};
pub(crate) use chart::{ChartStop, FigureTie, GameChart, StopRank};
pub(crate) use inline::{Illustration, ScriptInline, ScriptLink, SpokenMove, script_text};
pub(crate) use metadata::{Metadata, Stylesheet};
pub(crate) use score::{PieceKind, Score, ScoreJoint, ScorePiece};
