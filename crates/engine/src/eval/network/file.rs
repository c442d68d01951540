//! A network's file. `docs/network.md` gives the layout.

use std::collections::HashSet;

use bytemuck::{Pod, bytes_of, cast_slice, pod_read_unaligned};
use itertools::Itertools;
use mylly_rules::{PointSet, Preset, Rules};

use super::layout::Layout;
use super::sparse::SparseWeights;
use super::weights::{RuleSet, Stages, Weights};
use super::windows::{MAX_WINDOWS, Windows};
use super::{Network, version_one};

const MAGIC: &[u8; 8] = b"myllynet";
const VERSION: u32 = 2;
const HEADER_BYTES: usize = 64;
const NAME_BYTES: usize = 16;

const _: () = assert!(
    cfg!(target_endian = "little"),
    "weights are read as they lie in memory"
);

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a network file")]
    Foreign,
    #[error("it has format version {0}, and this mylly reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("it is cut short or damaged")]
    Damaged,
    #[error("it knows the rules {0:?}, and this mylly does not")]
    UnknownRules(String),
    #[error("it knows {known}, and the rules are {wanted}")]
    WrongRules { known: String, wanted: String },
}

impl Network {
    /// The error for `rules` that it does not know.
    pub(crate) fn mismatch(&self, rules: &Rules) -> NetworkError {
        NetworkError::WrongRules {
            known: self.presets().iter().map(|it| it.name).join(", "),
            wanted: rules.to_string(),
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut fields = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
        let fields: Vec<u32> = take(&mut fields, (HEADER_BYTES - MAGIC.len()) / 4)?;
        // The count is of heads in version 1, and of rule sets after.
        let (version, count, window_count) = (fields[0], fields[1] as usize, fields[2] as usize);
        if !(1..=VERSION).contains(&version) {
            return Err(NetworkError::Version(version));
        }
        let (content, checksum) = bytes.split_at(bytes.len() - 4);
        let sound = checksum == crc32fast::hash(content).to_le_bytes()
            && count > 0
            && window_count <= MAX_WINDOWS;
        let body = content.get(HEADER_BYTES..).filter(|_| sound);
        let mut body = body.ok_or(NetworkError::Damaged)?;
        let sets = &fields[3..][..window_count];
        let network = match version {
            1 => Self::VersionOne(read_version_one(&mut body, sets, count)?),
            _ if cfg!(target_family = "wasm") => {
                Self::Sparse(SparseWeights::new(Weights::read(&mut body, sets, count)?))
            }
            _ => Self::Current(Weights::read(&mut body, sets, count)?),
        };
        body.is_empty()
            .then_some(network)
            .ok_or(NetworkError::Damaged)
    }
}

/// Takes `count` values from the front of `bytes`.
fn take<T: Pod>(bytes: &mut &[u8], count: usize) -> Result<Vec<T>, NetworkError> {
    let taken = bytes.split_off(..count.saturating_mul(size_of::<T>()));
    let values = taken.ok_or(NetworkError::Damaged)?.chunks(size_of::<T>());
    Ok(values.map(pod_read_unaligned).collect())
}

fn read_version_one(
    body: &mut &[u8],
    sets: &[PointSet],
    head_count: usize,
) -> Result<version_one::WeightsV1, NetworkError> {
    let (views, row_count) = version_one::views(sets).ok_or(NetworkError::Damaged)?;
    let mut phase = || {
        Ok::<_, NetworkError>(version_one::Phase {
            rows: take(body, row_count)?,
            heads: take(body, head_count)?,
        })
    };
    Ok(version_one::WeightsV1 {
        sets: sets.to_vec(),
        views,
        phases: [phase()?, phase()?],
    })
}

impl Weights {
    fn read(body: &mut &[u8], sets: &[PointSet], count: usize) -> Result<Self, NetworkError> {
        let windows = Windows::new(sets).ok_or(NetworkError::Damaged)?;
        let names: Vec<[u8; NAME_BYTES]> = take(body, count)?;
        if HashSet::<_>::from_iter(&names).len() < names.len() {
            return Err(NetworkError::Damaged);
        }
        let mut rows = || take(body, windows.stored().len()).map(|rows| windows.expand(&rows));
        let rows = [rows()?, rows()?];
        let mut sets = Vec::new();
        for name in names {
            let text = || String::from_utf8_lossy(&name).replace('\0', "");
            let preset = Preset::of_padded_name(&name);
            let preset = preset.ok_or_else(|| NetworkError::UnknownRules(text()))?;
            let layout = Layout::of(&preset.rules);
            let mut stages = |phase| {
                Ok::<_, NetworkError>(Stages {
                    context: take(body, layout.context_count(phase))?,
                    heads: take(body, layout.head_count(phase))?,
                })
            };
            sets.push(RuleSet {
                preset,
                phases: [stages(0)?, stages(1)?],
            });
        }
        Ok(Self {
            windows,
            rows,
            sets,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let windows = self.windows.sets();
        let mut bytes = MAGIC.to_vec();
        let counts = [VERSION, self.sets.len() as u32, windows.len() as u32];
        bytes.extend_from_slice(cast_slice(&counts));
        bytes.extend_from_slice(cast_slice(windows));
        bytes.resize(HEADER_BYTES, 0);
        for set in &self.sets {
            bytes.extend(set.preset.name.bytes().pad_using(NAME_BYTES, |_| 0));
        }
        for (rows, &row) in self.rows.iter().cartesian_product(self.windows.stored()) {
            bytes.extend_from_slice(bytes_of(&rows[usize::from(row)]));
        }
        for stages in self.sets.iter().flat_map(|set| &set.phases) {
            bytes.extend_from_slice(cast_slice(&stages.context));
            bytes.extend_from_slice(cast_slice(&stages.heads));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
