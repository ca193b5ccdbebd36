//! Opening input: decompression, which is told by content, and byte order marks.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::{GzEncoder, MultiGzDecoder};

use crate::limits::{EXPANSION_RATIO, FREE_EXPANSION_BYTES};

pub(crate) type Bytes = Box<dyn Read + Send>;

const GZIP: &[u8] = b"\x1f\x8b";
const ZSTD: &[u8] = b"\x28\xb5\x2f\xfd";
/// The parallel zstd program, which Lichess uses, starts its files with a frame to skip.
const ZSTD_SKIPPABLE: &[u8] = b"\x50\x2a\x4d\x18";

#[derive(Debug, Clone, Copy)]
pub(super) enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    pub(super) fn apply(self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let mut compressed = Vec::new();
        match self {
            Self::Gzip => GzEncoder::new(bytes, flate2::Compression::default())
                .read_to_end(&mut compressed)
                .map(|_| compressed),
            Self::Zstd => zstd::encode_all(bytes, zstd::DEFAULT_COMPRESSION_LEVEL),
        }
    }
}

/// What `input` holds, and how it was compressed. `consumed` counts the bytes of `input`.
pub(super) fn decompressed(
    input: Bytes,
    consumed: &Arc<AtomicU64>,
) -> io::Result<(Bytes, Option<Compression>)> {
    let (head, input) = peek(Box::new(Counted { input, count: Arc::clone(consumed) }))?;
    let (input, compression): (Bytes, _) = match head.get(..4).unwrap_or_default() {
        ZSTD | ZSTD_SKIPPABLE => (Box::new(zstd::Decoder::new(input)?), Compression::Zstd),
        start if start.starts_with(GZIP) => {
            (Box::new(MultiGzDecoder::new(input)), Compression::Gzip)
        }
        _ => return Ok((input, None)),
    };
    Ok((
        Box::new(Expanding { input, compressed: Arc::clone(consumed), expanded: 0 }),
        Some(compression),
    ))
}

/// The text in `input` with no byte order mark, in an encoding of which ASCII is a part.
pub(super) fn text_of(
    input: Bytes,
    named: Option<&'static Encoding>,
    consumed: &Arc<AtomicU64>,
) -> io::Result<Bytes> {
    let (input, compression) = decompressed(input, consumed)?;
    let text = DecodeReaderBytesBuilder::new()
        .encoding(named.filter(|named| is_utf16(named)))
        .bom_override(true)
        .strip_bom(true)
        .utf8_passthru(true)
        .build(input);
    let (head, text) = peek(Box::new(text))?;
    if compression.is_none() {
        refuse_binary(&head)?;
    }
    Ok(text)
}

pub(super) fn is_utf16(encoding: &Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

/// Fails if a file with this start has more control characters than any text has.
pub(super) fn refuse_binary(head: &[u8]) -> io::Result<()> {
    let head = &head[..head.len().min(1024)];
    let is_odd = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    if head.iter().filter(is_odd).count() > 4 + head.len() / 20 {
        let cause = "it is not a text file, or is UTF-16 with no byte order mark and needs \
            --encoding utf-16le";
        return Err(io::Error::other(cause));
    }
    Ok(())
}

/// The first bytes of `input`, and all of it.
fn peek(mut input: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let mut head = Vec::new();
    input.by_ref().take(1024).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(input))))
}

struct Counted {
    input: Bytes,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.count.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

/// Decompressed input that fails with `FileTooLarge` when it grows beyond belief.
struct Expanding {
    input: Bytes,
    compressed: Arc<AtomicU64>,
    expanded: u64,
}

impl Read for Expanding {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.expanded += length as u64;
        let earned = self.compressed.load(Ordering::Relaxed).saturating_mul(EXPANSION_RATIO as u64);
        if self.expanded > earned.max(FREE_EXPANSION_BYTES as u64) {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(length)
    }
}
