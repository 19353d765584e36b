//! Finds the PTX in the containers that compilers embed.

use super::In;
use crate::process::SETTINGS;

const WRAPPER_MAGIC: u32 = 0x4662_43b1;
const MAGIC: u32 = 0xba55_ed50;
const PTX: u64 = 1;
const COMPRESSED: u64 = 0x2000 | 0x8000;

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

/// The target of the text, if a device of this `sm` can run it. Specific targets rank above plain ones.
fn fitting_target(text: &str, sm: u32) -> Option<(u32, bool)> {
    let target = text.split_once(".target")?.1.trim_start().strip_prefix("sm_")?;
    let (digits, rest) = target.split_at(target.find(|c: char| !c.is_ascii_digit())?);
    let number: u32 = digits.parse().ok()?;
    let (fits, is_specific) = match rest.chars().next() {
        Some('a') => (number == sm, true),
        Some('f') => (number <= sm && number / 10 == sm / 10, true),
        _ => (number <= sm, false),
    };
    fits.then_some((number, is_specific))
}

fn best_text(mut entries: &[u8], sm: u32) -> Option<String> {
    let mut texts = Vec::new();
    while !entries.is_empty() {
        let (header, rest) = entries.split_at_checked(number(entries, 4, 4)? as usize)?;
        let (payload, rest) = rest.split_at_checked(number(header, 8, 8)? as usize)?;
        if number(header, 0, 2)? == PTX && number(header, 40, 8)? & COMPRESSED == 0 {
            texts.push(String::from_utf8_lossy(payload.split(|&byte| byte == 0).next()?));
        }
        entries = rest;
    }
    let fitting = texts.into_iter().filter_map(|text| Some((fitting_target(&text, sm)?, text)));
    fitting.max_by_key(|&(target, _)| target).map(|(_, text)| text.into_owned())
}

fn from_fatbin(fatbin: In<u8>) -> Option<String> {
    let header = fatbin.slice(16).ok().filter(|header| header.starts_with(&MAGIC.to_le_bytes()))?;
    let (start, size) = (number(header, 6, 2)? as usize, number(header, 8, 8)? as usize);
    best_text(&fatbin.slice(start + size).ok()?[start..], SETTINGS.sm)
}

/// The units of an image, which is a wrapper, a container or PTX itself. A cubin has none.
pub(super) fn units(image: In<u8>) -> Vec<String> {
    let magic = image.slice(4).ok().and_then(|bytes| number(bytes, 0, 4)).unwrap_or(0) as u32;
    match magic {
        WRAPPER_MAGIC => match image.cast::<Wrapper>().get() {
            Ok(wrapper) if wrapper.version == 2 => {
                let objects = (0..).map_while(|index| wrapper.objects.slice(index + 1).ok()?.last().copied());
                objects.take_while(|object| !object.0.is_null()).filter_map(from_fatbin).collect()
            }
            wrapper => wrapper.ok().and_then(|wrapper| from_fatbin(wrapper.fatbin)).into_iter().collect(),
        },
        MAGIC => from_fatbin(image).into_iter().collect(),
        _ => image.cast().text().into_iter().filter(|text| fitting_target(text, SETTINGS.sm).is_some()).collect(),
    }
}
