//! How a server saves a game that is under way.
//!
//! Replacing a file takes several writes to the disk, and a busy server saves thousands of shots a
//! second. So blank lines leave room for more shots before the save's `end`. A shot then changes
//! one sector, which a disk writes whole or not at all.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::iter::zip;
use std::path::Path;
use std::time::SystemTime;

use super::files::{check_regular, replace, sync};

const SECTOR: usize = 512;
/// A save grows by this much at a time, which is enough for most games.
const GROWTH: usize = 4 * SECTOR;

/// Pads a save with blank lines, so that no line lies across two sectors and `end` is at the very
/// end.
pub(super) fn padded(text: &str) -> String {
    let mut lines = text.split_inclusive('\n');
    let (last, mut padded) = (lines.next_back().unwrap_or_default(), String::with_capacity(GROWTH));
    for line in lines {
        let boundary = padded.len().next_multiple_of(SECTOR);
        if padded.len() + line.len() > boundary {
            pad_to(boundary, &mut padded);
        }
        padded += line;
    }
    pad_to((padded.len() + last.len()).next_multiple_of(GROWTH) - last.len(), &mut padded);
    padded + last
}

/// Pads with lines of spaces. None of them crosses the end of a sector, so that a shot written into
/// one sector never changes another.
fn pad_to(length: usize, text: &mut String) {
    while text.len() < length {
        let end = (text.len() + 1).next_multiple_of(SECTOR).min(length);
        *text += &" ".repeat(end - text.len() - 1);
        text.push('\n');
    }
}

/// Overwrites one sector if only one has changed, and otherwise falls back on [`replace`].
pub(super) fn save(file: &Path, text: &str) -> io::Result<()> {
    let is_done = overwrite_one_sector(file, text.as_bytes()).unwrap_or(false);
    if is_done { Ok(()) } else { replace(file, text) }
}

/// Returns false, and changes nothing, unless the new text differs in exactly one sector.
fn overwrite_one_sector(file: &Path, new: &[u8]) -> io::Result<bool> {
    let mut file = File::options().read(true).write(true).open(file)?;
    let metadata = file.metadata()?;
    check_regular(&metadata)?;
    if metadata.len() != new.len() as u64 {
        return Ok(false);
    }
    let mut old = vec![0; new.len()];
    file.read_exact(&mut old)?;
    let sectors = zip(old.chunks(SECTOR), new.chunks(SECTOR));
    let mut changed = zip((0..).step_by(SECTOR), sectors).filter(|(_, (old, new))| old != new);
    let (Some((start, (old, new))), None) = (changed.next(), changed.next()) else {
        return Ok(false);
    };
    let mut write = |sector| {
        file.seek(SeekFrom::Start(start))?;
        file.write_all(sector)?;
        // The cache notices this change only by the file's time, and the time that the system sets
        // is too coarse.
        file.set_modified(SystemTime::now())?;
        sync(&file)
    };
    // After a failed write the old text is put back, or the next save would take the change for
    // another window's.
    write(new).inspect_err(|_| drop(write(old)))?;
    Ok(true)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_change_is_made_in_place_only_if_one_sector_holds_all_of_it() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["game", "link"].map(|name| folder.path().join(name));
        let is_in_place = |old: &str, new: &str| {
            save(&file, &padded(old)).unwrap();
            fs::hard_link(&file, &link).unwrap();
            save(&file, &padded(new)).unwrap();
            let [saved, linked] = [&file, &link].map(|file| fs::read_to_string(file).unwrap());
            fs::remove_file(&link).unwrap();
            assert!(saved.lines().filter(|line| !line.trim().is_empty()).eq(new.lines()));
            saved == linked
        };
        let game = |shots: usize| "shot 1 A1 miss\n".repeat(shots) + "end\n";
        let replaced: Vec<_> = (0..150).filter(|&n| !is_in_place(&game(n), &game(n + 1))).collect();
        assert_eq!(replaced, [135], "only when it grows");
        assert!(is_in_place(&game(35), &game(34)));
        assert!(!is_in_place(&game(33), &game(35)));
    }
}
