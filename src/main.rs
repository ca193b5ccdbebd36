//! The `rotnbook` program: flags in, one library call, diagnostics and an exit code out.

mod cli;

/// A book is millions of short strings. With the system's allocator they take a tenth of a build.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A freed block of this size goes back to the system at once. The allocator would keep it for
/// seconds, and a long manuscript would then take an eighth more memory.
const RETURNED_KIB: std::ffi::c_long = 4096;

fn main() -> std::process::ExitCode {
    mimalloc::option_set(mimalloc::sys::mi_option_arena_purge_immediate_size, RETURNED_KIB);
    cli::run()
}
