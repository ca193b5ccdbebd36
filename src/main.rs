//! The `rotnbook` program: flags in, one library call, diagnostics and an exit code out.

mod cli;

use std::ffi::c_long;

use mimalloc::{option_set, sys};

/// A book is millions of short strings. With the system's allocator they take a tenth of a build.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The allocator would keep what one stage has freed for seconds, while the next asks the system
/// for more. A long manuscript would then take an eighth more memory.
fn return_freed_memory_soon() {
    const DELAY_MILLISECONDS: c_long = 100;
    const AT_ONCE_FROM_KILOBYTES: c_long = 4096;
    option_set(sys::mi_option_purge_delay, DELAY_MILLISECONDS);
    // For large ranges, the delay would be multiplied by four.
    option_set(sys::mi_option_arena_purge_mult, 1);
    option_set(sys::mi_option_arena_purge_immediate_size, AT_ONCE_FROM_KILOBYTES);
}

fn main() -> std::process::ExitCode {
    return_freed_memory_soon();
    cli::run()
}
