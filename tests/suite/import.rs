//! A book as a manuscript that a person can correct.
