//! Opening input: decompression and UTF-16, both told by content.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::{GzEncoder, MultiGzDecoder};

use super::decode;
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

/// The text in `input`, in UTF-8 or a legacy encoding.
pub(super) fn text_of(input: Bytes, consumed: &Arc<AtomicU64>) -> io::Result<Bytes> {
    let (input, compression) = decompressed(input, consumed)?;
    let (head, mut input) = peek(input)?;
    if let Some(encoding) = decode::utf16(&head) {
        let mut builder = DecodeReaderBytesBuilder::new();
        return Ok(Box::new(builder.encoding(Some(encoding)).strip_bom(true).build(input)));
    }
    if compression.is_none() && decode::is_binary(&head) {
        return Err(io::Error::other("it is not a text file"));
    }
    if head.starts_with(decode::BYTE_ORDER_MARK) {
        input.read_exact(&mut [0; 3])?;
    }
    Ok(input)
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
