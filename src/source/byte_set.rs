//! A quick look at whether a text needs a closer one. Most paragraphs have no bracket, no hard
//! space and nothing to escape, and every pass would otherwise decode them to find that out.

use std::ops::RangeInclusive;

#[derive(Debug)]
pub(crate) struct ByteSet([bool; 256]);

impl ByteSet {
    pub(crate) const fn of(members: &[u8]) -> Self {
        let (mut set, mut index) = ([false; 256], 0);
        while index < members.len() {
            set[members[index] as usize] = true;
            index += 1;
        }
        Self(set)
    }

    pub(crate) const fn and(mut self, range: RangeInclusive<u8>) -> Self {
        let mut byte = *range.start() as usize;
        while byte <= *range.end() as usize {
            self.0[byte] = true;
            byte += 1;
        }
        self
    }

    /// It looks at every byte, since a loop that may stop early costs more for each.
    pub(crate) fn is_any_in(&self, text: &str) -> bool {
        text.bytes().fold(false, |found, byte| found | self.0[usize::from(byte)])
    }
}

pub(crate) static DIGITS: ByteSet = ByteSet::of(b"0123456789");
