//! HTML and XHTML. A whole page is parsed as a tree. The HTML inside Markdown cannot be, as
//! Markdown's own blocks stand between its tags, but its elements mean the same.

mod appearance;
mod capture;
mod elements;
mod fragment;
mod generated;
mod head;
mod matching;
mod notes;
mod page;
mod tags;
mod tokens;
mod tree;

pub(super) use elements::{Elements, Host};
pub(super) use fragment::read_fragment;
pub(super) use head::metadata;
pub(crate) use head::{declared_encoding, is_own_page, is_review_page, looks_like_html};
pub(super) use notes::link_notes;
pub(super) use page::{append_page, made_by_rotnbook, read};
pub(super) use tree::{Dom, NodeRef};
