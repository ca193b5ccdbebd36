//! What an engine has said, as samples.

use std::f32::consts::PI;

pub(super) struct Sound {
    rate: usize,
    samples: Vec<f32>,
}

impl Sound {
    pub(super) fn empty() -> Self {
        Self { rate: super::mp3::SAMPLE_RATE, samples: Vec::new() }
    }

    /// Reads 16-bit mono. The length in the header is ignored, as in a pipe it is made up.
    pub(super) fn from_wav(wav: &[u8]) -> Option<Self> {
        let reader = hound::WavReader::new(wav).ok()?;
        let spec = reader.spec();
        let is_usable = (spec.channels, spec.bits_per_sample) == (1, 16)
            && (8_000..=96_000).contains(&spec.sample_rate);
        let (pairs, _) = reader.into_inner().as_chunks();
        is_usable.then(|| Self {
            rate: spec.sample_rate as usize,
            samples: pairs
                .iter()
                .map(|&pair| f32::from(i16::from_le_bytes(pair)) / 32768.0)
                .collect(),
        })
    }

    /// The same sound with `rate` samples a second, by Lanczos interpolation.
    pub(super) fn resampled(&self, rate: usize) -> Vec<f32> {
        const REACH: usize = 6;
        /// How many places between two samples are told apart.
        const PHASES: usize = 512;
        let sinc = |x: f32| if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) };
        let cutoff = (rate as f32 / self.rate as f32).min(1.0);
        let kernel = |phase: usize| {
            std::array::from_fn(|tap| {
                let distance = tap as f32 - (REACH - 1) as f32 - phase as f32 / PHASES as f32;
                cutoff * sinc(cutoff * distance) * sinc(distance / REACH as f32)
            })
        };
        let kernels: Vec<[f32; 2 * REACH]> = (0..PHASES).map(kernel).collect();
        let padded = [&[0.0; REACH - 1][..], &self.samples, &[0.0; REACH]].concat();
        let (from, to) = (self.rate as u64, rate as u64);
        let sample = |index: u64| {
            let place = index * from * PHASES as u64 / to;
            let (first, phase) = (place / PHASES as u64, place % PHASES as u64);
            let near = &padded[first as usize..];
            kernels[phase as usize]
                .iter()
                .zip(near)
                .map(|(weight, value)| weight * value)
                .sum::<f32>()
        };
        (0..self.samples.len() as u64 * to / from).map(sample).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resampling_keeps_a_tone() {
        let tone = |rate: usize| -> Vec<f32> {
            (0..rate / 10).map(|at| (2.0 * PI * 3000.0 * at as f32 / rate as f32).sin()).collect()
        };
        for rate in [16_000, 22_050, 44_100] {
            let got = Sound { rate, samples: tone(rate) }.resampled(24_000);
            assert_eq!(got.len(), 2400);
            let errors = got.iter().zip(tone(24_000)).map(|(got, wanted)| (got - wanted).abs());
            assert!(errors.skip(20).take(2360).all(|error| error < 0.02), "from {rate}");
        }
    }

    #[test]
    fn other_output_is_no_sound() {
        assert!(Sound::from_wav(b"").is_none() && Sound::from_wav(b"Usage: speak").is_none());
    }
}
