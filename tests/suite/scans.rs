//! Books that are only pictures of their pages.
