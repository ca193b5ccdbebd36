//! MP3 that can be joined end to end, so that a sentence is encoded once and then only copied.
//!
//! At this rate and bit rate every frame is exactly 144 bytes and 24 milliseconds, so a player that
//! seeks by arithmetic never drifts. No frame borrows bits from the one before it. The codec's
//! delay of 1057 samples stays inside each clip, as a short silence at its start.

use rusty_mp3::{Mp3Encoder, Mp3EncoderConfig};

use crate::error::{Error, Result};

pub(super) const SAMPLE_RATE: usize = 24_000;
const KILOBITS: u32 = 48;
const FRAME_SAMPLES: usize = 576;
const FRAME_BYTES: usize = 144;
const FRAME_MILLISECONDS: usize = FRAME_SAMPLES * 1000 / SAMPLE_RATE;

pub(super) fn encode(samples: &[f32]) -> Result<Vec<u8>> {
    let mut encoder =
        Mp3Encoder::new(Mp3EncoderConfig { bitrate_kbps: KILOBITS, vbr_quality: None });
    encoder.push_pcm_f32(samples, 1, SAMPLE_RATE as u32).map_err(Error::internal)?;
    encoder.finish();
    // The first frame is a tag with the length of this clip, which would pass for that of the file.
    let frames: Vec<Vec<u8>> = std::iter::from_fn(|| encoder.next_packet().ok()).skip(1).collect();
    let stands_alone = |frame: &Vec<u8>| frame.len() == FRAME_BYTES && frame[4] == 0;
    if !frames.iter().all(stands_alone) {
        return Err(Error::internal("the MP3 encoder made frames that cannot be joined"));
    }
    Ok(frames.concat())
}

pub(super) fn silence(milliseconds: usize) -> Result<Vec<u8>> {
    let mut frames = encode(&vec![0.0; milliseconds * SAMPLE_RATE / 1000])?;
    frames.truncate(milliseconds / FRAME_MILLISECONDS * FRAME_BYTES);
    Ok(frames)
}

pub(super) fn milliseconds(frames: &[u8]) -> u64 {
    (frames.len() / FRAME_BYTES * FRAME_MILLISECONDS) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_joined_clip_sounds_wholly_within_its_own_times() {
        let tone: Vec<f32> = (0..5000).map(|at| (at as f32 / 5.0).sin() / 2.0).collect();
        let (before, clip) = (silence(480).unwrap(), encode(&tone).unwrap());
        assert_eq!(milliseconds(&before), 480);
        let mut decoder = rusty_mp3::Mp3Decoder::new();
        decoder.push(&[&before[..], &clip, &before].concat());
        decoder.flush();
        let heard: Vec<f32> = std::iter::from_fn(|| decoder.next_frame().ok())
            .flat_map(|frame| frame.samples)
            .collect();
        let is_loud = |sample: &f32| sample.abs() > 0.1;
        let (first, last) =
            (heard.iter().position(is_loud).unwrap(), heard.iter().rposition(is_loud).unwrap());
        let (begin, length) = (480 * 24, milliseconds(&clip) as usize * 24);
        assert_eq!(heard.len(), begin + length + begin);
        assert!(first.abs_diff(begin + 1057) < 24 && last < begin + length, "{first} to {last}");
        assert!((last - first).abs_diff(tone.len()) < 48);
    }
}
