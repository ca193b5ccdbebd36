//! The table of contents.

use crate::writers::escape::escape;

/// One line of the table of contents.
#[derive(Debug, Clone)]
pub(in crate::writers) struct ContentsEntry {
    pub(in crate::writers) level: u8,
    pub(in crate::writers) href: String,
    pub(in crate::writers) title: String,
}

impl ContentsEntry {
    /// Starts an item of a list, and writes the link in it.
    pub(super) fn write_item(&self, markup: &mut String) {
        markup.extend(["<li><a href=\"", &self.href, "\">"]);
        escape(markup, &self.title);
        markup.push_str("</a>");
    }
}

/// Entries as nested lists.
pub(in crate::writers) fn nested_list(entries: &[ContentsEntry]) -> String {
    let mut markup = String::new();
    let mut open: Vec<u8> = Vec::new();
    for entry in entries {
        while open.len() > 1 && open[open.len() - 2] >= entry.level {
            open.pop();
            markup.push_str("</li>\n</ol>\n");
        }
        if open.pop_if(|level| *level >= entry.level).is_some() {
            markup.push_str("</li>\n")
        } else {
            markup.push_str("<ol>\n")
        }
        open.push(entry.level);
        entry.write_item(&mut markup);
    }
    markup + &"</li>\n</ol>\n".repeat(open.len())
}
