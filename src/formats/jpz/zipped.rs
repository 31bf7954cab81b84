//! The zip around a jpz.

use std::io::{self, Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::formats::{Cause, Fault, MOST_BYTES};

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The one real member: the first named like XML, or else the first.
pub fn unzip(bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    let damaged = |detail: &dyn std::fmt::Display| {
        Cause::Damaged(tr!(
            "the zip archive is damaged or cut short: {detail}",
            detail = detail
        ))
    };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let is_real = |name: &&str| {
        let hidden = name
            .rsplit('/')
            .next()
            .is_some_and(|file| file.is_empty() || file.starts_with('.'));
        !hidden && !name.starts_with("__MACOSX/")
    };
    let is_xml = |name: &&str| {
        [".xml", ".jpz"]
            .iter()
            .any(|end| name.to_lowercase().ends_with(end))
    };
    let name = archive
        .file_names()
        .filter(is_real)
        .min_by_key(|name| !is_xml(name));
    let name = name.ok_or(Cause::UnknownFormat)?.to_owned();
    let member = archive.by_name(&name).map_err(|error| damaged(&error))?;
    if member.size() > MOST_BYTES {
        return Err(Cause::TooLarge.into());
    }
    // The stated size may be a lie, and then it is where reading stops.
    let size = member.size();
    let mut content = Vec::new();
    let read = member.take(size + 1).read_to_end(&mut content);
    if read.map_err(|error| damaged(&error))? as u64 > size {
        return Err(damaged(&tr!("it unzips to more than its stated size")).into());
    }
    Ok(content)
}

pub fn zip(xml: &str) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    // A fixed time, so that the same puzzle gives the same bytes.
    let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
    archive.start_file("puzzle.xml", options)?;
    archive.write_all(xml.as_bytes())?;
    Ok(archive.finish()?.into_inner())
}
