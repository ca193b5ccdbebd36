//! Counts of what a book holds, for its summary and for honest metadata.

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) games: usize,
    pub(crate) diagrams: usize,
    /// Pictures with neither a position nor a text alternative.
    pub(crate) undescribed: usize,
    pub(crate) unreadable: usize,
    /// Diagrams that were read from pictures, and that nothing has confirmed.
    pub(crate) unchecked: usize,
    /// Diagrams that were read from pictures, and that the moves confirm.
    pub(crate) confirmed: usize,
    /// Moves that were played on a board.
    pub(crate) played: usize,
    /// Moves that were put into words without a board.
    pub(crate) spoken: usize,
    /// Moves that were left as they were written.
    pub(crate) raw: usize,
    pub(crate) animations: usize,
    /// Places where text could not be read, which U+FFFD marks.
    pub(crate) gaps: usize,
    /// Pages, drawings and the like that the source shows and the book lacks.
    pub(crate) losses: usize,
}

impl Tally {
    /// Whether the book's text says all that its source shows.
    pub(crate) fn is_text_complete(&self) -> bool {
        self.undescribed + self.unreadable + self.gaps + self.losses == 0
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.diagrams += other.diagrams;
        self.undescribed += other.undescribed;
        self.unreadable += other.unreadable;
        self.unchecked += other.unchecked;
        self.animations += other.animations;
        self.gaps += other.gaps;
        self.losses += other.losses;
        self.confirmed += other.confirmed;
        self.played += other.played;
        self.spoken += other.spoken;
        self.raw += other.raw;
    }
}
