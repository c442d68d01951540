//! The user's own networks.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use mylly_engine::eval::network::{Network, NetworkError};
use mylly_rules::Preset;

use crate::files::data_folder;

/// This is more than a network with the largest windows needs.
const MAX_FILE_BYTES: u64 = 32 << 20;

/// Where `train` writes and the engine looks unless told otherwise: in the folder that
/// `MYLLY_NETWORKS` names, or else in the data folder.
pub fn default_path(preset: Preset) -> Option<PathBuf> {
    Some(data_folder("MYLLY_NETWORKS", "networks")?.join(format!("{}.net", preset.name)))
}

pub fn read(path: &Path) -> Result<Network, NetworkError> {
    // Opening a pipe or a device could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(NetworkError::Foreign);
    }
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_FILE_BYTES)
        .read_to_end(&mut bytes)?;
    Network::from_bytes(&bytes)
}
