//! A typed line such as `_ _ _ _ _` or `* * * * *` becomes a rule. A voice would name each sign.

use crate::book::{Block, Inline, first_text};

const SIGNS: [char; 7] = ['_', '-', '–', '—', '=', '*', '~'];

/// Fewer may be notation, as `--` is for a pass and `+-` for a win.
const FEWEST_SIGNS: usize = 5;

/// Lists and tables are left alone, since such a line may there be a blank to fill in.
pub(super) fn make_rules(blocks: &mut [Block]) {
    for block in blocks {
        if matches!(block, Block::Paragraph(_, content) if is_separator(content)) {
            *block = Block::Rule;
        }
    }
}

fn is_separator(content: &[Inline]) -> bool {
    let Some(sign) = first_text(content).chars().next().filter(|own| SIGNS.contains(own)) else {
        return false;
    };
    let (mut count, mut has_more) = (0, false);
    for inline in content {
        inline.walk(&mut |inline| match inline {
            Inline::Text(run) => {
                let text = run.text.as_str();
                count += text.matches(sign).count();
                has_more |= text.contains(|own: char| own != sign && !own.is_whitespace());
            }
            Inline::Space | Inline::Styled(..) => {}
            _ => has_more = true,
        });
    }
    count >= FEWEST_SIGNS && !has_more
}
