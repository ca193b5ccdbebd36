//! Giving people's own files back with ROTN added.
