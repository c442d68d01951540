//! What keeps users' files safe: whole writes, and knowing one file under two names.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

/// The folder that the environment's `variable` names, or else `name` in the platform's data folder.
/// An empty value, or `<empty>`, means nowhere.
pub(crate) fn data_folder(variable: &str, name: &str) -> Option<PathBuf> {
    match std::env::var_os(variable) {
        Some(value) if value.is_empty() || value.eq_ignore_ascii_case("<empty>") => None,
        Some(value) => Some(value.into()),
        None => {
            let folders = directories::ProjectDirs::from("", "", "mylly")?;
            Some(folders.data_local_dir().join(name))
        }
    }
}

/// A file that is being written has a name such as `.mylly-a1B2c3.partial`.
const PARTIAL_PREFIX: &str = ".mylly-";
const PARTIAL_LETTERS: usize = 6;
const PARTIAL_SUFFIX: &str = ".partial";

/// New content for a file, kept beside it until it is complete.
pub struct Replacement {
    target: PathBuf,
    content: BufWriter<NamedTempFile>,
}

impl Replacement {
    /// It also clears the folder of what killed writes left there.
    pub fn begin(path: &Path) -> io::Result<Self> {
        // A link is followed, not replaced.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let folder = target.parent().filter(|folder| folder.is_dir());
        let folder = folder.ok_or_else(|| io::Error::other("its folder does not exist"))?;
        clear_leftovers(folder);
        let file = tempfile::Builder::new()
            .prefix(PARTIAL_PREFIX)
            .rand_bytes(PARTIAL_LETTERS)
            .suffix(PARTIAL_SUFFIX)
            .make_in(folder, create_locked)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        let content = BufWriter::new(file);
        Ok(Self { target, content })
    }

    /// Begins with all of the content.
    pub fn of(path: &Path, content: &[u8]) -> io::Result<Self> {
        let mut file = Self::begin(path)?;
        file.write_all(content)?;
        Ok(file)
    }

    /// Begins with the content of the file `source`. Some file systems then share its blocks until
    /// either file changes.
    pub fn copy_of(path: &Path, source: &Path) -> io::Result<Self> {
        let mut file = Self::begin(path)?;
        io::copy(
            &mut File::open(source)?,
            file.content.get_mut().as_file_mut(),
        )?;
        Ok(file)
    }

    pub fn commit(self) -> io::Result<()> {
        let mut file = self.content.into_inner()?;
        sync(file.as_file())?;
        match std::fs::rename(file.path(), &self.target) {
            // The old file then has the temporary name, and goes now or as a leftover.
            Err(error) if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied => {
                let _ = file.as_file().unlock();
                return swap(file.path(), &self.target).map_err(|_| error);
            }
            renamed => renamed?,
        }
        file.disable_cleanup(true);
        // Closing it is not enough while another thread is starting a process.
        let _ = file.as_file().unlock();
        Ok(())
    }

    /// Like [`Self::commit`], but fails with `AlreadyExists` if the file is there by now.
    fn commit_as_new(self) -> io::Result<()> {
        let file = self.content.into_inner()?;
        sync(file.as_file())?;
        let _ = file.persist_noclobber(self.target)?.unlock();
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.content.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.content.flush()
    }
}

impl Seek for Replacement {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.content.seek(place)
    }
}

/// Makes two files change names. On exFAT, on network shares and under Wine, a file that is open
/// can be renamed but not replaced.
fn swap(new: &Path, old: &Path) -> io::Result<()> {
    // Nothing clears away a file of this name, so a kill half way does not lose it.
    let aside = new.with_extension("old");
    std::fs::rename(old, &aside)?;
    std::fs::rename(new, old).inspect_err(|_| drop(std::fs::rename(&aside, old)))?;
    let _ = std::fs::rename(aside, new);
    Ok(())
}

/// Writes a new file under the first free name, counting from 1. It appears whole or never.
pub fn write_numbered(name: impl Fn(u64) -> PathBuf, content: &[u8]) -> io::Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let path = name(number);
        if path.symlink_metadata().is_err() {
            match Replacement::of(&path, content)?.commit_as_new() {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                written => return written.map(|()| path),
            }
        }
    }
}

/// The lock tells [`clear_leftovers`] that the writer is alive.
fn create_locked(path: &Path) -> io::Result<File> {
    // Made as any new file is, since a temporary file would be private.
    let file = File::create_new(path)?;
    // On a drive that has no locks, nothing is ever cleared.
    let _ = file.lock();
    match path.exists() {
        true => Ok(file),
        // Another run cleared it before it was locked. This error asks for a new name.
        false => Err(io::ErrorKind::AlreadyExists.into()),
    }
}

/// Removes the partial files whose writers have died.
pub fn clear_leftovers(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let rest = name.to_str().and_then(|it| it.strip_prefix(PARTIAL_PREFIX));
        let letters = rest.and_then(|it| it.strip_suffix(PARTIAL_SUFFIX));
        if letters.is_some_and(|it| it.len() == PARTIAL_LETTERS)
            && entry.file_type().is_ok_and(|it| it.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock_shared().is_ok()
        {
            // On some drives Windows removes no file that is read-only.
            #[cfg(windows)]
            #[expect(clippy::permissions_set_readonly_false, reason = "it warns of Unix")]
            if let Ok(mut permissions) = file.metadata().map(|it| it.permissions()) {
                permissions.set_readonly(false);
                let _ = std::fs::set_permissions(entry.path(), permissions);
            }
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

/// Waits until the content is on the disk, if the disk can tell. Network shares under macOS cannot.
pub fn sync(file: &File) -> io::Result<()> {
    let cannot_tell = |error: &io::Error| {
        let codes = [libc::ENOTSUP, libc::ENOTTY, libc::EINVAL].map(Some);
        error.kind() == io::ErrorKind::Unsupported
            || (cfg!(unix) && codes.contains(&error.raw_os_error()))
    };
    match file.sync_data() {
        Err(error) if cannot_tell(&error) => Ok(()),
        synced => synced,
    }
}

/// Whether writing to `path` would destroy something.
pub fn is_taken(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|old| old.is_file() && old.len() > 0)
}

/// Something that a command reads or writes.
#[derive(Clone, Debug)]
pub enum Channel {
    Path(PathBuf),
    Stdin,
    Stdout,
    Stderr,
}

impl Channel {
    /// Whether both are one ordinary file, through whatever links or redirections, or will be once
    /// it is made. A terminal or `/dev/null` may well be read and written at once.
    pub fn is_same_file(&self, other: &Self) -> bool {
        match (self.handle(), other.handle()) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => self
                .future_path()
                .is_some_and(|path| Some(path) == other.future_path()),
        }
    }

    /// Whether it is an ordinary file, or could become one.
    pub fn is_file(&self) -> bool {
        self.is_same_file(self)
    }

    fn handle(&self) -> Option<Handle> {
        let handle = match self {
            // Opening a named pipe would wait for its other end.
            Self::Path(path) if !path.is_file() => return None,
            Self::Path(path) => Handle::from_path(path),
            Self::Stdin => Handle::stdin(),
            Self::Stdout => Handle::stdout(),
            Self::Stderr => Handle::stderr(),
        };
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
        handle.ok().filter(is_file)
    }

    fn future_path(&self) -> Option<PathBuf> {
        match self {
            Self::Path(path) if !path.exists() => {
                let folder = std::path::absolute(path).ok()?.parent()?.to_owned();
                Some(
                    folder
                        .canonicalize()
                        .unwrap_or(folder)
                        .join(path.file_name()?),
                )
            }
            _ => None,
        }
    }
}

impl std::fmt::Display for Channel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Path(path) => write!(f, "{}", path.display()),
            Self::Stdin => f.write_str("standard input"),
            Self::Stdout => f.write_str("standard output"),
            Self::Stderr => f.write_str("standard error"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_write_clears_what_a_dead_writer_left_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        let alive = Replacement::of(&at("alive"), b"whole").unwrap();
        let killed = Replacement::of(&at("killed"), b"half").unwrap();
        let (file, left) = killed.content.into_inner().unwrap().keep().unwrap();
        let mut permissions = file.metadata().unwrap().permissions();
        drop(file);
        permissions.set_readonly(true);
        std::fs::set_permissions(&left, permissions).unwrap();
        let others = [".tmpAbC123", ".mylly-my-notes.partial"];
        for name in others {
            std::fs::write(at(name), "theirs").unwrap();
        }
        assert!(left.exists());
        Replacement::begin(&at("next")).unwrap().commit().unwrap();
        assert!(!left.exists() && others.iter().all(|name| at(name).exists()));
        alive.commit().unwrap();
        assert_eq!(std::fs::read(at("alive")).unwrap(), b"whole");
    }

    #[test]
    fn a_file_is_replaced_while_a_reader_has_it_open() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        std::fs::write(&path, "old").unwrap();
        let reader = File::open(&path).unwrap();
        Replacement::of(&path, b"new").unwrap().commit().unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(std::fs::read(&path).unwrap(), b"new");
    }

    #[test]
    fn a_swap_that_fails_puts_the_old_file_back() {
        let folder = tempfile::tempdir().unwrap();
        let [new, old] = ["new.partial", "table"].map(|name| folder.path().join(name));
        let read = |path| std::fs::read_to_string(path).unwrap();
        std::fs::write(&old, "old").unwrap();
        assert!(swap(&new, &old).is_err());
        assert_eq!(read(&old), "old");
        std::fs::write(&new, "new").unwrap();
        swap(&new, &old).unwrap();
        assert_eq!([read(&old), read(&new)], ["new", "old"]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_device_that_cannot_sync_is_no_fault() {
        let device = File::create("/dev/null").unwrap();
        assert!(device.sync_data().is_err() && sync(&device).is_ok());
    }

    #[test]
    fn a_new_file_never_replaces_one_that_came_first() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        let late = Replacement::begin(&path).unwrap();
        std::fs::write(&path, "first").unwrap();
        let error = late.commit_as_new().unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(std::fs::read(&path).unwrap(), b"first");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
