//! The `rotnbook` program: flags in, one library call, diagnostics and an exit code out.

mod cli;

/// A book is millions of short strings, and this allocator makes it about a tenth faster.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
