//! The `rotnbook` program: flags in, one library call, diagnostics and an exit code out.

mod cli;

use std::ffi::c_long;

/// A book is millions of short strings. With the system's allocator they take a tenth of a build.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The allocator would keep what one stage has freed for seconds, while the next asks the system
/// for more. A long manuscript would then take a fifth more memory.
fn return_freed_memory_soon() {
    use mimalloc::sys;
    const DELAY_MILLISECONDS: c_long = 100;
    const SMALLEST_KIB: c_long = 64;
    const WITHOUT_DELAY_KIB: c_long = 4096;
    const SLOW_ALLOCATIONS_BETWEEN_SWEEPS: c_long = 1000;
    mimalloc::option_set(sys::mi_option_purge_delay, DELAY_MILLISECONDS);
    mimalloc::option_set(sys::mi_option_arena_purge_mult, 1);
    mimalloc::option_set(sys::mi_option_arena_purge_min_size, SMALLEST_KIB);
    mimalloc::option_set(sys::mi_option_arena_purge_immediate_size, WITHOUT_DELAY_KIB);
    mimalloc::option_set(sys::mi_option_generic_collect, SLOW_ALLOCATIONS_BETWEEN_SWEEPS);
}

fn main() -> std::process::ExitCode {
    return_freed_memory_soon();
    cli::run()
}
