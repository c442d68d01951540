//! The network's file. `docs/network.md` gives the layout.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

use bytemuck::{cast_slice, pod_read_unaligned};

use super::inputs::{MAX_WINDOWS, STAGES, Windows};
use super::{Head, Network, Phase, Row};

const MAGIC: &[u8; 8] = b"myllynet";
const VERSION: u32 = 1;
/// As long as a row's alignment, so that rows can be used where they lie.
const HEADER_BYTES: usize = 64;
/// More than the largest windows need.
const MAX_FILE_BYTES: u64 = 32 << 20;

const _: () = assert!(
    cfg!(target_endian = "little"),
    "weights are read as they lie in memory"
);

#[derive(Debug, thiserror::Error)]
pub(crate) enum NetworkError {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a network file")]
    Foreign,
    #[error("it has format version {0}, and this mylly reads version {VERSION}")]
    Version(u32),
    #[error("it is cut short or damaged")]
    Damaged,
}

impl Network {
    /// The network that ships inside the program.
    pub(crate) fn built_in() -> &'static Self {
        #[repr(C, align(64))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../assets/standard.net"));
        static NETWORK: OnceLock<Network> = OnceLock::new();
        NETWORK.get_or_init(|| {
            Self::parse(&FILE.0, |rows| Cow::Borrowed(cast_slice(rows)))
                .expect("the built-in network is sound")
        })
    }

    pub(crate) fn load(path: &Path) -> Result<Self, NetworkError> {
        // Opening a pipe or a device could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::Foreign);
        }
        let mut bytes = Vec::new();
        File::open(path)?
            .take(MAX_FILE_BYTES)
            .read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Self::parse(bytes, |rows| {
            rows.chunks_exact(size_of::<Row>())
                .map(pod_read_unaligned)
                .collect()
        })
    }

    fn parse<'a>(
        bytes: &'a [u8],
        rows: impl Fn(&'a [u8]) -> Cow<'static, [Row]>,
    ) -> Result<Self, NetworkError> {
        let fields = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
        let fields = fields
            .get(..HEADER_BYTES - MAGIC.len())
            .ok_or(NetworkError::Damaged)?;
        let fields: Vec<u32> = fields.chunks_exact(4).map(pod_read_unaligned).collect();
        let (version, head_count, window_count) =
            (fields[0], fields[1] as usize, fields[2] as usize);
        if version != VERSION {
            return Err(NetworkError::Version(version));
        }
        let (content, checksum) = bytes.split_at(bytes.len() - 4);
        let sound = checksum == crc32fast::hash(content).to_le_bytes()
            && (1..=STAGES).contains(&head_count)
            && window_count <= MAX_WINDOWS;
        let windows = sound.then(|| Windows::new(&fields[3..][..window_count]));
        let windows = windows.flatten().ok_or(NetworkError::Damaged)?;
        let row_bytes = windows.row_count() * size_of::<Row>();
        let phase_bytes = row_bytes + head_count * size_of::<Head>();
        if content.len() != HEADER_BYTES + 2 * phase_bytes {
            return Err(NetworkError::Damaged);
        }
        let phases = [0, 1].map(|phase| {
            let weights = &content[HEADER_BYTES + phase * phase_bytes..][..phase_bytes];
            let heads = weights[row_bytes..].chunks_exact(size_of::<Head>());
            Phase {
                rows: rows(&weights[..row_bytes]),
                heads: heads.map(pod_read_unaligned).collect(),
            }
        });
        Ok(Self { windows, phases })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let (heads, sets) = (self.phases[0].heads.len(), self.windows.sets());
        let mut bytes = MAGIC.to_vec();
        bytes.extend_from_slice(cast_slice(&[VERSION, heads as u32, sets.len() as u32]));
        bytes.extend_from_slice(cast_slice(sets));
        bytes.resize(HEADER_BYTES, 0);
        for phase in &self.phases {
            bytes.extend_from_slice(cast_slice(&phase.rows));
            bytes.extend_from_slice(cast_slice(&phase.heads));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
