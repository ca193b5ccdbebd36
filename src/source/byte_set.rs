//! A quick look at whether a text needs a closer one. Most paragraphs have no bracket, no hard
//! space and nothing to escape, and every pass would otherwise decode them to find that out.
//!
//! A set should be a `const`. The compiler then knows its members where it is used, and compares
//! a whole stretch of the text with each in one instruction.

use std::ops::RangeInclusive;

use wide::u8x16;

/// So many bytes fit into a vector register of any processor that we run on.
const STRETCH: usize = 16;

const MOST_RANGES: usize = 10;

#[derive(Debug)]
pub(crate) struct ByteSet {
    /// The first and the last byte of each range of members.
    ranges: [(u8, u8); MOST_RANGES],
    range_count: usize,
    /// The same members, for a text that is shorter than a stretch.
    table: [bool; 256],
}

impl ByteSet {
    pub(crate) const fn of(mut members: &[u8]) -> Self {
        let mut set = Self { ranges: [(0, 0); MOST_RANGES], range_count: 0, table: [false; 256] };
        while let [member, rest @ ..] = members {
            set = set.and(*member..=*member);
            members = rest;
        }
        set
    }

    pub(crate) const fn and(mut self, range: RangeInclusive<u8>) -> Self {
        self.ranges[self.range_count] = (*range.start(), *range.end());
        self.range_count += 1;
        let mut byte = *range.start() as usize;
        while byte <= *range.end() as usize {
            self.table[byte] = true;
            byte += 1;
        }
        self
    }

    #[inline(always)]
    pub(crate) fn is_any_in(&self, text: &str) -> bool {
        let bytes = text.as_bytes();
        let Some(last) = bytes.last_chunk() else {
            // A loop that may stop early costs more for each byte.
            return bytes.iter().fold(false, |found, &byte| found | self.contains(byte));
        };
        let mut members = self.members_in(last);
        for stretch in bytes.as_chunks().0 {
            members |= self.members_in(stretch);
        }
        members != 0
    }

    /// How many bytes at the start of `bytes` are members.
    #[inline(always)]
    pub(crate) fn leading_count(&self, bytes: &[u8]) -> usize {
        let mut count = 0;
        while let Some(stretch) = bytes[count..].first_chunk() {
            let own = self.members_in(stretch).trailing_ones() as usize;
            count += own;
            if own < STRETCH {
                return count;
            }
        }
        count + bytes[count..].iter().take_while(|&&byte| self.contains(byte)).count()
    }

    /// Calls `visit` with the offset of each member in `bytes`, in order.
    #[inline(always)]
    pub(crate) fn each_in(&self, bytes: &[u8], mut visit: impl FnMut(usize)) {
        for start in (0..bytes.len()).step_by(STRETCH) {
            let rest = &bytes[start..];
            let mut members = match (rest.first_chunk(), bytes.last_chunk()) {
                (Some(stretch), _) => self.members_in(stretch),
                (None, Some(last)) => self.members_in(last) >> (STRETCH - rest.len()),
                (None, None) => {
                    rest.iter().rfold(0, |bits, &byte| bits << 1 | u16::from(self.contains(byte)))
                }
            };
            while members != 0 {
                visit(start + members.trailing_zeros() as usize);
                members &= members - 1;
            }
        }
    }

    #[inline(always)]
    fn contains(&self, byte: u8) -> bool {
        self.table[usize::from(byte)]
    }

    /// A bit for each byte, with the first one lowest.
    #[inline(always)]
    fn members_in(&self, stretch: &[u8; STRETCH]) -> u16 {
        let (bytes, mut members) = (u8x16::from_array(*stretch), u8x16::splat(0));
        for &(first, last) in &self.ranges[..self.range_count] {
            members |= match last - first {
                0 => bytes.simd_eq(first),
                // A byte before the first wraps round, and so is too far from it as well.
                width => (bytes - u8x16::splat(first)).simd_le(width),
            };
        }
        members.to_bitmask() as u16
    }
}

pub(crate) const DIGITS: ByteSet = ByteSet::of(b"").and(b'0'..=b'9');

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_are_found_wherever_they_stand_in_a_text_of_any_length() {
        const SET: ByteSet = ByteSet::of(b"+\xc3").and(b'a'..=b'h');
        let is_member = |byte: u8| b"+\xc3abcdefgh".contains(&byte);
        let mut random = fastrand::Rng::with_seed(1927);
        for _ in 0..2000 {
            let pieces = ["abcdefgh+", "N", "`", "i", "12... O-O ", "h", "é", "♘"];
            let text: String = (0..random.usize(..9)).map(|_| pieces[random.usize(..8)]).collect();
            let bytes = text.as_bytes();
            let expected = Vec::from_iter((0..bytes.len()).filter(|&at| is_member(bytes[at])));
            let mut found = Vec::new();
            SET.each_in(bytes, |at| found.push(at));
            assert_eq!(found, expected, "{text}");
            assert_eq!(SET.is_any_in(&text), !expected.is_empty(), "{text}");
            assert_eq!(
                SET.leading_count(bytes),
                text.bytes().take_while(|&b| is_member(b)).count()
            );
        }
    }
}
