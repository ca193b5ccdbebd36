//! Regular expressions that are part of the program.

/// A regular expression for a `static`, compiled on first use.
macro_rules! pattern {
    ($source:expr) => {
        std::sync::LazyLock::new(|| {
            #[allow(clippy::expect_used, reason = "the pattern is a constant that clippy checks")]
            regex::Regex::new($source).expect("a valid pattern")
        })
    };
}

pub(crate) use pattern;
