//! Parallel work that runs the network.

use rayon::prelude::*;

/// Reads pictures in parallel, with only one on each thread at a time. With `par_iter`, a thread
/// that waits for the network would start on more pictures, and hold the pixels of all.
pub(crate) fn one_on_each_thread<Picture: Send, Read: Send>(
    pictures: impl Iterator<Item = Picture> + Send,
    read: impl Fn(Picture) -> Read + Sync,
) -> Vec<Read> {
    let numbered = pictures.enumerate().par_bridge();
    let mut done: Vec<_> = numbered.map(|(place, picture)| (place, read(picture))).collect();
    done.sort_by_key(|(place, _)| *place);
    done.into_iter().map(|(_, read)| read).collect()
}
