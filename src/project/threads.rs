//! The threads of one run.

use std::num::NonZeroUsize;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};

/// Readers recurse as deep as the input nests, which [`crate::limits::NESTING`] bounds.
const STACK_BYTES: usize = 16 << 20;

/// More threads than this would only cost memory.
const MOST_THREADS: usize = 256;

/// With no number of `jobs`, there is a thread for each core.
pub(crate) fn thread_pool(jobs: Option<NonZeroUsize>) -> Result<ThreadPool> {
    let threads = jobs.map_or(0, |jobs| jobs.get().min(MOST_THREADS));
    let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    builder.build().map_err(Error::internal)
}
