//! The one rule for outputs: a file is written over only if it is what mylly wrote, or by `--force`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::files::is_taken;

/// Refuses to write to a file that holds something, unless `is_ours` finds it to be as mylly left it.
pub fn check_output(
    path: &Path,
    force: bool,
    is_ours: impl FnOnce(&Path) -> io::Result<bool>,
) -> io::Result<()> {
    if force || !is_taken(path) || is_ours(path)? {
        return Ok(());
    }
    let why =
        "it exists, and is not what mylly last wrote there; choose another name, or give --force";
    Err(io::Error::new(io::ErrorKind::AlreadyExists, why))
}

/// The last line of a text file: a comment with the checksum of all before it, such as
/// `% mylly analyse, checksum 89abcdef`. It names the command, so that no command takes another's
/// file for its own.
#[derive(Clone, Copy)]
pub struct Seal {
    pub command: &'static str,
    /// What begins and what ends a comment in the file's format.
    pub comment: [&'static str; 2],
}

impl Seal {
    /// Copies `content`, which ends with a line end, and adds the seal.
    pub fn copy(self, content: impl Read, mut out: impl Write) -> io::Result<()> {
        let checksum = copy_and_sum(content, &mut out)?;
        out.write_all(self.line(checksum).as_bytes())
    }

    /// Whether the file ends with this seal, and has not changed since it got it.
    pub fn is_on(self, path: &Path) -> io::Result<bool> {
        let (mut file, line_bytes) = (File::open(path)?, self.line(0).len() as u64);
        let content_bytes = file.metadata()?.len().saturating_sub(line_bytes);
        let checksum = copy_and_sum((&mut file).take(content_bytes), io::sink())?;
        let mut last = Vec::new();
        file.read_to_end(&mut last)?;
        Ok(last == self.line(checksum).as_bytes())
    }

    fn line(self, checksum: u32) -> String {
        let (command, [open, close]) = (self.command, self.comment);
        format!("{open}mylly {command}, checksum {checksum:08x}{close}\n")
    }
}

fn copy_and_sum(mut content: impl Read, mut out: impl Write) -> io::Result<u32> {
    let (mut sum, mut chunk) = (crc32fast::Hasher::new(), Vec::new());
    while content.by_ref().take(1 << 16).read_to_end(&mut chunk)? > 0 {
        sum.update(&chunk);
        out.write_all(&chunk)?;
        chunk.clear();
    }
    Ok(sum.finalize())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seal_holds_until_any_byte_changes() {
        let seal = Seal {
            command: "analyse",
            comment: ["% ", ""],
        };
        let (folder, mut sealed) = (tempfile::tempdir().unwrap(), Vec::new());
        seal.copy(&b"1. d6 *\n"[..], &mut sealed).unwrap();
        // Files outlive releases, so the form is fixed.
        assert_eq!(sealed, b"1. d6 *\n% mylly analyse, checksum ba6ade5b\n");
        let holds = |seal: Seal, bytes: &[u8]| {
            std::fs::write(folder.path().join("a"), bytes).unwrap();
            seal.is_on(&folder.path().join("a")).unwrap()
        };
        assert!(holds(seal, &sealed));
        let command = "play";
        assert!(!holds(Seal { command, ..seal }, &sealed));
        assert!(!holds(seal, &sealed.repeat(2)));
        for place in 0..sealed.len() {
            let mut changed = sealed.clone();
            changed[place] ^= 1;
            assert!(!holds(seal, &changed) && !holds(seal, &sealed[..place]));
        }
    }
}
