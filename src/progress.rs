//! How far some work on many threads has got.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Counts steps, such as pages and pictures, of which more may turn up along the way.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    pub(crate) fn expect(&self, steps: usize) {
        self.total.fetch_add(steps as u64, Relaxed);
    }

    /// Counts the step that made `result`.
    pub(crate) fn counted<T>(&self, result: T) -> T {
        self.done.fetch_add(1, Relaxed);
        result
    }

    /// The steps that are done, and all that are expected.
    pub(crate) fn so_far(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }
}
