//! Ids for the places that our own links lead to.

#[derive(Debug, Default)]
pub(super) struct FreshIds {
    last: usize,
}

impl FreshIds {
    /// An id such as `diagram.3`, which no other in this part of the book has.
    pub(super) fn next(&mut self, kind: &str) -> String {
        self.last += 1;
        format!("{kind}.{}", self.last)
    }
}
