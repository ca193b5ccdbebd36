//! Unpacks the streams of a PDF once, into nothing. hayro sets no limit on their size, and makes
//! what it can of one that fails its checksum.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, ErrorKind, Read};

use flate2::read::ZlibDecoder;
use hayro::hayro_syntax::object::{Object, ObjectIdentifier};
use hayro::hayro_syntax::{Filter, Pdf};
use memchr::memmem;
use rayon::prelude::*;

use crate::diagnostic::{Code, Finding};
use crate::limits::{EXPANSION_RATIO, FREE_EXPANSION_BYTES, MEGABYTE};

/// The most that one step of LZW or of run-length coding can expand.
const LZW_RATIO: usize = 2700;
const RUN_LENGTH_RATIO: usize = 64;

enum Unpacked {
    Bytes(usize),
    Damaged,
    TooLarge,
}

/// The streams that are damaged. Fails if they expand past the limit.
pub(super) fn damaged_streams(pdf: &Pdf) -> Result<HashSet<ObjectIdentifier>, Finding> {
    let mut streams = Vec::new();
    for object in pdf.objects() {
        if let Object::Stream(stream) = object {
            streams.push((stream.obj_id(), stream.raw_data(), stream.filters()));
        }
    }
    let allowed =
        FREE_EXPANSION_BYTES.max(pdf.data().as_ref().len().saturating_mul(EXPANSION_RATIO));
    let (mut damaged, mut total) = (HashSet::new(), 0_usize);
    // The sum is looked at now and then, so that a great many large streams are refused quickly.
    for batch in streams.chunks(64) {
        let results: Vec<Unpacked> =
            batch.par_iter().map(|(_, data, filters)| unpack(data, filters)).collect();
        for ((id, ..), result) in batch.iter().zip(results) {
            match result {
                Unpacked::Bytes(count) => total = total.saturating_add(count),
                Unpacked::Damaged => damaged.extend([*id]),
                Unpacked::TooLarge => return Err(too_large()),
            }
        }
        if total > allowed {
            return Err(too_large());
        }
    }
    Ok(damaged)
}

/// The streams that hold a file's objects are unpacked as it is opened, so they are looked for in
/// its bare bytes.
pub(super) fn check_object_streams(file: &[u8]) -> Result<(), Finding> {
    const LONGEST_DICTIONARY: usize = 1024;
    for at in memmem::find_iter(file, "/ObjStm").chain(memmem::find_iter(file, "/XRef")) {
        let near = &file
            [at.saturating_sub(LONGEST_DICTIONARY / 4)..file.len().min(at + LONGEST_DICTIONARY)];
        let rest = &file[at..file.len().min(at + LONGEST_DICTIONARY)];
        let Some(end) = memmem::find(rest, b"stream") else { continue };
        let filters = vec![Filter::FlateDecode; memmem::find_iter(near, "/Fl").count()];
        if let Unpacked::TooLarge =
            unpack(file[at + end + "stream".len()..].trim_ascii_start(), &filters)
        {
            return Err(too_large());
        }
    }
    Ok(())
}

fn too_large() -> Finding {
    let message = format!(
        "this PDF has a part that expands past {} MB, or expands more than {EXPANSION_RATIO} \
         times, and is left out",
        FREE_EXPANSION_BYTES / MEGABYTE
    );
    Finding::of_file(Code::LimitExceeded, message, "if you trust it, print it to a new PDF")
}

fn unpack(data: &[u8], filters: &[Filter]) -> Unpacked {
    let mut data = Cow::Borrowed(data);
    let mut size = data.len();
    for (index, filter) in filters.iter().enumerate() {
        match filter {
            Filter::FlateDecode if size == data.len() && size > 0 => {
                let mut inflated =
                    ZlibDecoder::new(&data[..]).take(FREE_EXPANSION_BYTES as u64 + 1);
                let mut kept = Vec::new();
                let count = if index + 1 < filters.len() {
                    inflated.read_to_end(&mut kept)
                } else {
                    io::copy(&mut inflated, &mut io::sink()).map(|count| count as usize)
                };
                size = match count {
                    Ok(count) => count,
                    // Some programs leave the checksum off.
                    Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
                        inflated.get_ref().total_out() as usize
                    }
                    Err(_) => return Unpacked::Damaged,
                };
                data = Cow::Owned(kept);
            }
            Filter::Ascii85Decode => {
                data = Cow::Owned(from_ascii85(&data));
                size = data.len();
            }
            Filter::FlateDecode => size = size.saturating_mul(LZW_RATIO),
            // Real streams in LZW are old and small, and expand far less than they could.
            Filter::LzwDecode if filters.len() <= 2 && index + 1 == filters.len() => {}
            Filter::LzwDecode => size = size.saturating_mul(LZW_RATIO),
            Filter::RunLengthDecode if index > 0 => size = size.saturating_mul(RUN_LENGTH_RATIO),
            Filter::AsciiHexDecode => size /= 2,
            _ => {}
        }
        if size > FREE_EXPANSION_BYTES {
            return Unpacked::TooLarge;
        }
    }
    Unpacked::Bytes(size)
}

/// Five letters stand for four bytes, and `z` for four zeros.
fn from_ascii85(text: &[u8]) -> Vec<u8> {
    let mut digits = Vec::with_capacity(text.len());
    for &letter in text.iter().take_while(|&&letter| letter != b'~') {
        match letter {
            b'z' => digits.extend([0; 5]),
            b'!'..=b'u' => digits.push(letter - b'!'),
            _ => {}
        }
    }
    let bytes_of = |group: &[u8]| {
        let padded = group.iter().copied().chain([84; 5]).take(5);
        let value =
            padded.fold(0_u32, |value, digit| value.wrapping_mul(85).wrapping_add(digit.into()));
        value.to_be_bytes().into_iter().take(group.len() - 1)
    };
    digits.chunks(5).flat_map(bytes_of).collect()
}
