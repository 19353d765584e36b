//! Finds the PTX in the containers that compilers embed.

use super::In;
use crate::process::SETTINGS;
use std::io::Read;

const WRAPPER_MAGIC: u32 = 0x4662_43b1;
const MAGIC: u32 = 0xba55_ed50;
const PTX: u64 = 1;
/// An entry's flags.
const LZ4: u64 = 0x2000;
const ZSTD: u64 = 0x8000;

/// `__fatBinC_Wrapper_t`
#[repr(C)]
struct Wrapper {
    magic: u32,
    version: u32,
    fatbin: In<u8>,
    /// In version 2: the containers of the linked objects, up to a null.
    objects: In<In<u8>>,
}

fn number(bytes: &[u8], start: usize, size: usize) -> Option<u64> {
    Some(bytes.get(start..start + size)?.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
}

/// What a text of PTX was compiled for. Of two with one number, the specific one ranks higher.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target {
    pub sm: u32,
    /// The `a` of `sm_90a`, or the `f` of `sm_100f`.
    suffix: Option<char>,
}

impl Target {
    fn of(text: &str) -> Option<Target> {
        let target = text.split_once(".target")?.1.trim_start().strip_prefix("sm_")?;
        let (digits, rest) = target.split_at(target.find(|c: char| !c.is_ascii_digit())?);
        Some(Target { sm: digits.parse().ok()?, suffix: rest.chars().next().filter(char::is_ascii_lowercase) })
    }

    fn runs_on(self, sm: u32) -> bool {
        match self.suffix {
            Some('a') => self.sm == sm,
            Some('f') => self.sm <= sm && self.sm / 10 == sm / 10,
            _ => self.sm <= sm,
        }
    }
}

pub struct Unit {
    pub target: Target,
    pub text: String,
}

/// An error says why there is no unit, and what to change.
pub type Found = Result<Unit, String>;

/// `others` is the lowest target of the PTX that there is.
fn no_ptx(others: Option<u32>) -> String {
    let sm = SETTINGS.sm;
    let advice = format!("compile with `-arch=sm_{sm}` (CMake: `-DCMAKE_CUDA_ARCHITECTURES={sm}`, without `-real`)");
    match others {
        Some(other) => format!("a kernel without PTX for sm_{sm}; run with `--sm {other}`, or {advice}"),
        None => format!("a kernel that has machine code but no PTX; {advice}"),
    }
}

/// One text of PTX in a container.
struct Entry<'a> {
    sm: u32,
    flags: u64,
    payload: &'a [u8],
    unpacked_size: usize,
}

impl Entry<'_> {
    fn text(&self) -> Option<String> {
        let mut bytes = if self.flags & LZ4 != 0 {
            lz4_flex::block::decompress(self.payload, self.unpacked_size).ok()?
        } else if self.flags & ZSTD != 0 {
            let mut bytes = Vec::with_capacity(self.unpacked_size);
            ruzstd::decoding::StreamingDecoder::new(self.payload).ok()?.read_to_end(&mut bytes).ok()?;
            bytes
        } else {
            self.payload.to_vec()
        };
        bytes.truncate(memchr::memchr(0, &bytes).unwrap_or(bytes.len()));
        Some(String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
    }
}

fn ptx_entries(fatbin: &In<u8>) -> Option<Vec<Entry<'_>>> {
    /// No text packs this well, so a larger claim is damage.
    const BEST_RATIO: usize = 1 << 12;
    let header = fatbin.slice(16).ok().filter(|header| header.starts_with(&MAGIC.to_le_bytes()))?;
    let (start, size) = (number(header, 6, 2)? as usize, number(header, 8, 8)? as usize);
    let mut bytes = &fatbin.slice(start.checked_add(size)?).ok()?[start..];
    let mut entries = Vec::new();
    while !bytes.is_empty() {
        let (header, rest) = bytes.split_at_checked(number(bytes, 4, 4)? as usize)?;
        let (padded, rest) = rest.split_at_checked(number(header, 8, 8)? as usize)?;
        if number(header, 0, 2)? == PTX {
            let flags = number(header, 40, 8)?;
            let payload =
                if flags & (LZ4 | ZSTD) == 0 { padded } else { padded.get(..number(header, 16, 4)? as usize)? };
            let unpacked_size = (number(header, 56, 8)? as usize).min(payload.len() * BEST_RATIO);
            entries.push(Entry { sm: number(header, 28, 4)? as u32, flags, payload, unpacked_size });
        }
        bytes = rest;
    }
    Some(entries)
}

/// The PTX of the highest target that the device can run.
fn from_fatbin(fatbin: In<u8>) -> Found {
    let unreadable = || "device code that is damaged or packed in an unknown way; compile with `--no-compress`";
    let mut entries = ptx_entries(&fatbin).ok_or_else(unreadable)?;
    entries.sort_by_key(|entry| entry.sm);
    let mut best: Option<Unit> = None;
    for entry in entries.iter().rev().filter(|entry| entry.sm <= SETTINGS.sm) {
        if best.as_ref().is_some_and(|best| best.target.sm > entry.sm) {
            break;
        }
        let text = entry.text().ok_or_else(unreadable)?;
        let target = Target::of(&text).ok_or_else(unreadable)?;
        if target.runs_on(SETTINGS.sm) && best.as_ref().is_none_or(|best| best.target < target) {
            best = Some(Unit { target, text });
        }
    }
    best.ok_or_else(|| no_ptx(entries.first().map(|entry| entry.sm)))
}

fn from_text(text: String) -> Found {
    match Target::of(&text) {
        Some(target) if target.runs_on(SETTINGS.sm) => Ok(Unit { target, text }),
        target => Err(no_ptx(target.map(|target| target.sm))),
    }
}

/// Whether all of an image from a file lies within its bytes. A wrapper holds addresses, so it never does.
pub(super) fn is_whole(file: &[u8]) -> bool {
    let end = || number(file, 6, 2)?.checked_add(number(file, 8, 8)?);
    match number(file, 0, 4).map(|magic| magic as u32) {
        Some(WRAPPER_MAGIC) => false,
        Some(MAGIC) => end().is_some_and(|end| end <= file.len() as u64),
        _ => true,
    }
}

/// What each translation unit of an image has to offer. An image is a wrapper, a container, PTX itself or a cubin.
pub(super) fn units(image: In<u8>) -> Vec<Found> {
    let magic = image.slice(4).ok().and_then(|bytes| number(bytes, 0, 4)).unwrap_or(0) as u32;
    match magic {
        WRAPPER_MAGIC => match image.cast::<Wrapper>().get() {
            Ok(wrapper) if wrapper.version == 2 => {
                let objects = (0..).map_while(|index| wrapper.objects.slice(index + 1).ok()?.last().copied());
                objects.take_while(|object| !object.0.is_null()).map(from_fatbin).collect()
            }
            wrapper => wrapper.map(|wrapper| from_fatbin(wrapper.fatbin)).into_iter().collect(),
        },
        MAGIC => vec![from_fatbin(image)],
        _ => vec![from_text(image.cast().text().unwrap_or_default())],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    const HEADER: usize = 16;

    fn entry(target: &str, flags: u64) -> Vec<u8> {
        let text = format!(".version 8.0\n.target sm_{target}\n.address_size 64\n\0");
        let payload = match flags {
            LZ4 => lz4_flex::block::compress(text.as_bytes()),
            ZSTD => ruzstd::encoding::compress_to_vec(text.as_bytes(), ruzstd::encoding::CompressionLevel::Fastest),
            _ => text.clone().into_bytes(),
        };
        let (size, sm) = (payload.len() as u64, target.trim_end_matches('a').parse::<u64>().unwrap());
        let header = [PTX | 64 << 32, size, size, sm << 32, 0, flags, 0, text.len() as u64];
        [header.map(u64::to_le_bytes).as_flattened(), &payload].concat()
    }

    fn container(entries: &[Vec<u8>]) -> Vec<u8> {
        let body = entries.concat();
        let header = [u64::from(MAGIC) | (HEADER as u64) << 48, body.len() as u64];
        [header.map(u64::to_le_bytes).as_flattened(), &body].concat()
    }

    fn read(container: &[u8]) -> Result<String, String> {
        units(In(container.as_ptr())).remove(0).map(|unit| unit.text)
    }

    #[test]
    fn the_highest_target_that_fits_is_unpacked() {
        for flags in [0, LZ4, ZSTD] {
            let entries = ["90a", "75", "100", "90"].map(|target| entry(target, flags));
            assert_eq!(read(&container(&entries)).unwrap(), ".version 8.0\n.target sm_90a\n.address_size 64\n");
            assert!(read(&container(&entries[2..3])).unwrap_err().contains("--sm 100"));
        }
        assert!(read(&container(&[])).unwrap_err().contains("-arch=sm_90"));
    }

    #[test]
    fn damage_is_named_and_never_a_crash() {
        let whole = container(&[entry("80", LZ4), entry("90", ZSTD), entry("90a", LZ4)]);
        let (mut random, mut named) = (Random::new(0, 0), 0);
        for _ in 0..2000 {
            let mut damaged = whole.clone();
            damaged[HEADER + random.below(whole.len() - HEADER)] = random.draw() as u8;
            named += usize::from(read(&damaged).is_err_and(|why| why.contains("damaged")));
        }
        assert!(named > 0);
        assert!(is_whole(&whole) && !is_whole(&whole[..whole.len() - 1]));
    }
}
