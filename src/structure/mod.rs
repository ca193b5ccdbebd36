//! The parts of a text that are the same at every stage. A container holds the blocks of its stage.

mod container;
mod text;

pub(crate) use container::{
    Alignment, Cell, Container, Definition, Grouping, Item, List, SolutionLinks, Table,
    counted_label,
};
pub(crate) use text::{
    GameListing, Heading, ParagraphRole, PrintPage, Run, RunFormat, RunLook, Style, Target,
    without_subset_tag,
};
