//! The networks that ship inside the program.

use std::sync::OnceLock;

use super::Network;
use crate::rules::Preset;

macro_rules! asset {
    ($name:literal) => {
        include_bytes!(concat!("../../../assets/networks/", $name, ".net"))
    };
}

/// The rules that each file knows, and the file. None is read before it is needed.
static FILES: [(&[&str], &[u8]); 3] = [
    (&["standard", "mylly", "noflying"], asset!("nine")),
    (&["morabaraba", "twelve"], asset!("twelve")),
    (&["lasker"], asset!("lasker")),
];

impl Network {
    pub(crate) fn built_in(preset: Preset) -> Option<&'static Self> {
        static READ: [OnceLock<Network>; FILES.len()] = [const { OnceLock::new() }; _];
        let mut files = FILES.iter().zip(&READ);
        let ((_, bytes), read) = files.find(|((names, _), _)| names.contains(&preset.name))?;
        Some(read.get_or_init(|| Self::from_bytes(bytes).expect("a built-in network is sound")))
    }
}
