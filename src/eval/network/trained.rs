//! Where the user's own networks lie.

use std::path::PathBuf;

use super::Network;
use crate::rules::Preset;
use crate::util::files::data_folder;

impl Network {
    /// Where `train` writes and the engine looks unless told otherwise: in the folder that
    /// `MYLLY_NETWORKS` names, or else in the data folder.
    pub(crate) fn default_path(preset: Preset) -> Option<PathBuf> {
        Some(data_folder("MYLLY_NETWORKS", "networks")?.join(format!("{}.net", preset.name)))
    }

    pub(crate) fn has_trained_files() -> bool {
        let mut paths = Preset::all().filter_map(Self::default_path);
        paths.any(|path| path.exists())
    }
}
