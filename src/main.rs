//! The `rotnbook` program: flags in, one library call, diagnostics and an exit code out.

mod cli;

/// A book is millions of short strings. With the system's allocator they take a tenth of a build.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
