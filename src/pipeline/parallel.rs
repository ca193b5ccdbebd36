//! Work on many threads, with the results in order.

use std::collections::VecDeque;
use std::sync::mpsc;
use std::time::Duration;

use super::report::Observer;
use crate::error::{Error, Result};
use crate::progress::Progress;

/// Enough to keep every thread busy while one item takes long.
const ITEMS_PER_THREAD: usize = 3;

/// Calls `work` on each item in parallel, and `finish` on each result in order on this thread.
pub(crate) fn map_in_order<Item: Send, Done: Send>(
    pool: &rayon::ThreadPool,
    items: impl Iterator<Item = Item>,
    work: impl Fn(Item) -> Done + Sync,
    mut finish: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let window = pool.current_num_threads() * ITEMS_PER_THREAD;
    let mut items = items.fuse();
    pool.in_place_scope_fifo(|scope| {
        let mut in_flight = VecDeque::new();
        loop {
            while in_flight.len() < window
                && let Some(item) = items.next()
            {
                let (sender, receiver) = mpsc::sync_channel(1);
                let work = &work;
                // Nobody receives once an earlier item has failed.
                scope.spawn_fifo(move |_| {
                    // Sending fails only if the run has stopped, and nobody wants the result.
                    let _ = sender.send(work(item));
                });
                in_flight.push_back(receiver);
            }
            let Some(oldest) = in_flight.pop_front() else { return Ok(()) };
            finish(oldest.recv().map_err(Error::internal)?)?;
        }
    })
}

/// Runs `work` in the pool, while this thread tells `observer` how far it has got.
pub(super) fn with_progress<T: Send>(
    pool: &rayon::ThreadPool,
    observer: &mut dyn Observer,
    work: impl FnOnce(&Progress) -> T + Send,
) -> Result<T> {
    const INTERVAL: Duration = Duration::from_millis(200);
    let (progress, (sender, receiver)) = (&Progress::default(), mpsc::sync_channel(1));
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| {
            let _ = sender.send(work(progress));
        });
        loop {
            match receiver.recv_timeout(INTERVAL) {
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    let (done, total) = progress.so_far();
                    observer.progress(done, total);
                }
                received => return received.map_err(Error::internal),
            }
        }
    })
}
