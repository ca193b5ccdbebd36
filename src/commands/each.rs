//! Builds or checks every book in a folder.
