//! The labels by which a listener tells variations apart.

/// Labels the variations of a game that have others inside them A, B and so on. All that are inside
/// B count on from B1, so that a label stays short at any depth.
#[derive(Debug, Default)]
pub(super) struct VariationLabels {
    outer: usize,
    inner: usize,
}

impl VariationLabels {
    pub(super) fn next(&mut self, is_inner: bool) -> String {
        if is_inner {
            self.inner += 1;
        } else {
            self.outer += 1;
            self.inner = 0;
        }
        // After Z comes AA.
        let mut letters = String::new();
        let mut rest = self.outer;
        while rest > 0 {
            letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        if is_inner { format!("{letters}{}", self.inner) } else { letters }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_go_on_after_z() {
        let mut labels = VariationLabels::default();
        let all: Vec<String> = (0..28).map(|_| labels.next(false)).collect();
        assert_eq!(
            [&all[0], &all[25], &all[26], &all[27], &labels.next(true)],
            ["A", "Z", "AA", "AB", "AB1"]
        );
    }
}
