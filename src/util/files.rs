//! Writes a file whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// New content for a file, kept beside it until it is complete.
pub(crate) struct Replacement {
    target: PathBuf,
    content: BufWriter<NamedTempFile>,
}

impl Replacement {
    pub(crate) fn begin(path: &Path) -> io::Result<Self> {
        // A link is followed, not replaced.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let folder = target.parent().filter(|folder| folder.is_dir());
        let folder = folder.ok_or_else(|| io::Error::other("its folder does not exist"))?;
        // Made as any new file is, since a temporary file would be private.
        let create = |path: &Path| std::fs::File::create_new(path);
        let file = tempfile::Builder::new().make_in(folder, create)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        let content = BufWriter::new(file);
        Ok(Self { target, content })
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        let file = self.content.into_inner()?;
        file.as_file().sync_data()?;
        file.persist(self.target)?;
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
