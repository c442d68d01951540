//! Locks that only other runs of mylly heed.

use std::fs::{File, OpenOptions, TryLockError};
use std::io;
use std::path::Path;

/// Tells other runs of mylly that a file is in use, until this is dropped or the process dies.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Locks a folder by its file `name`, or gives `None` if another process has.
    ///
    /// The file is never removed. If it were, a process that had just opened it and one that made
    /// it anew would each hold a lock, on two files of one name.
    pub fn on_folder(folder: &Path, name: &str) -> io::Result<Option<Self>> {
        let mut options = OpenOptions::new();
        options.write(true).create(true).truncate(false);
        Ok(Self::take(options.open(folder.join(name))?))
    }

    /// Locks a file that we may write, and that others may still read and write.
    pub fn on_file(path: &Path) -> io::Result<Option<Self>> {
        let writable = OpenOptions::new().read(true).write(true).open(path)?;
        // On Windows most editors refuse a file that another program has open for writing.
        Ok(Self::take(match cfg!(windows) {
            true => File::open(path)?,
            false => writable,
        }))
    }

    fn take(file: File) -> Option<Self> {
        match try_lock(&file) {
            Err(TryLockError::WouldBlock) => None,
            // Some network drives have no locks, which is no reason to refuse them.
            Ok(()) | Err(TryLockError::Error(_)) => Some(Self { _file: file }),
        }
    }
}

#[cfg(not(windows))]
fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

/// Windows lets nobody else read or write the bytes that are locked, so an editor that saved a
/// locked game would only empty it. This locks one byte far past the end instead.
#[cfg(windows)]
fn try_lock(file: &File) -> Result<(), TryLockError> {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Foundation::ERROR_LOCK_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::LockFile;

    // SAFETY: `file` keeps the handle open, and the call touches no memory.
    if unsafe { LockFile(file.as_raw_handle(), 0, 1 << 16, 1, 0) } != 0 {
        return Ok(());
    }
    let error = io::Error::last_os_error();
    Err(
        match error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32) {
            true => TryLockError::WouldBlock,
            false => TryLockError::Error(error),
        },
    )
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    #[cfg(windows)]
    use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;

    use super::*;

    #[test]
    fn a_lock_has_one_holder_even_as_it_changes_hands() {
        let folder = tempfile::tempdir().unwrap();
        let take = || Lock::on_folder(folder.path(), "lock").unwrap();
        let first = take().unwrap();
        assert!(take().is_none());
        let opened_meanwhile = File::open(folder.path().join("lock")).unwrap();
        drop(first);
        opened_meanwhile.lock().unwrap();
        assert!(take().is_none());
    }

    #[test]
    fn other_programs_may_read_and_write_a_locked_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        std::fs::write(&path, "ours").unwrap();
        let _held = Lock::on_file(&path).unwrap().unwrap();
        let mut editor = OpenOptions::new();
        // An editor lets others only read while it saves.
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut editor, FILE_SHARE_READ);
        let saving = editor.write(true).open(&path);
        saving.unwrap().write_all(b"edited").unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"edited");
        assert!(Lock::on_file(&path).unwrap().is_none());
    }
}
