//! The file that says which other files a folder has.

use mylly_rules::{Mix, Preset};
use nom::number::complete::le_u32;

use super::header::{
    NAME_BYTES, parse_numbers, parse_opening, parse_preset, parse_rules, write_opening, write_rules,
};
use super::layout::Scope;
use crate::tables::{Extent, Layout, Problem, TableId};

pub const INDEX_FILE: &str = "index.mtb";

/// Tells a file that was never solved from one that has gone missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Index {
    pub rules: Mix,
    pub extent: Extent,
    /// The quiet limit that some of `extent` is solved under too, and how much. It is 0 if none is.
    pub quiet_limit: u32,
    pub limited: Extent,
    /// Whether a solve has begun to go beyond `extent`, and has not ended.
    pub unfinished: bool,
}

impl Index {
    /// For a folder in which nothing is solved yet.
    pub fn empty(rules: Mix) -> Self {
        Self {
            rules,
            extent: Extent::default(),
            quiet_limit: 0,
            limited: Extent::default(),
            unfinished: true,
        }
    }

    /// What this set has once `wanted` is solved, under `quiet_limit` too unless that is 0.
    pub fn extended(mut self, mut wanted: Extent, quiet_limit: u32) -> Self {
        (self.extent, self.unfinished) = (self.extent.joined(wanted), false);
        if quiet_limit > 0 {
            if self.quiet_limit == quiet_limit {
                wanted = wanted.joined(self.limited);
            }
            (self.quiet_limit, self.limited) = (quiet_limit, wanted);
        }
        self
    }

    /// Every file, each after those that it is solved from.
    pub fn tables(&self) -> Vec<TableId> {
        let mut ids = self.extent.tables(&self.rules);
        let limited = self.limited.tables(&self.rules).into_iter();
        ids.extend(limited.map(|id| id.under(self.quiet_limit)));
        ids
    }

    /// How many men a side the file `id` must go up to.
    pub fn limit(&self, id: TableId) -> u32 {
        match id.quiet_limit {
            0 => self.extent.limit(id),
            _ => self.limited.limit(id),
        }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let men = |extent: Extent| [extent.sliding as u8, extent.placing as u8];
        let preset = Preset::classic().find(|it| it.mix() == self.rules && self.quiet_limit == 0);
        let mut bytes = write_opening(preset.is_some());
        if let Some(preset) = preset {
            bytes.extend(format!("{:\0<NAME_BYTES$}", preset.name).bytes());
        } else {
            let layout = Layout::new(&self.rules, Scope::Crowded);
            write_rules(&mut bytes, layout, self.quiet_limit);
            bytes.push(self.rules.classic.men);
            bytes.extend(men(self.limited));
        }
        bytes.push(0);
        bytes.extend(men(self.extent));
        bytes.push(self.unfinished.into());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        let (rest, rules, quiet_limit, limited) = match parse_opening(bytes)? {
            (rest, ..=2) => {
                let (rest, preset) = parse_preset(rest)?;
                (rest, Some(preset.mix()), 0, [0; 2])
            }
            (rest, _) => {
                // Damage must not pass for other rules, whose files a solve leaves alone.
                let (rest, layout, quiet_limit) = match parse_rules(rest) {
                    Err(Problem::UnknownRules) => check_sum(bytes).and(Err(Problem::UnknownRules)),
                    parsed => parsed,
                }?;
                let (rest, [men, limited @ ..]) = parse_numbers::<3>(rest)?;
                (rest, layout.mix(men), quiet_limit, limited)
            }
        };
        let (rest, [kind, sliding, placing, unfinished]) = parse_numbers(rest)?;
        let (rest, _) = le_u32::<_, ()>(rest)?;
        check_sum(bytes)?;
        let rules = rules.ok_or(Problem::UnknownRules)?;
        let [extent, limited] = [[sliding, placing], limited].map(|[sliding, placing]| Extent {
            sliding: sliding.into(),
            placing: placing.into(),
        });
        let fits = |part: Extent, whole: Extent| {
            part.joined(whole) == whole
                && part.placing <= part.sliding
                && !(1..rules.fewest_men.into()).contains(&part.placing)
        };
        let is_sound = fits(extent, Extent::whole(&rules))
            && fits(limited, extent)
            && (quiet_limit > 0 || limited == Extent::default());
        if kind != 0 || !rest.is_empty() || !is_sound {
            return Err(Problem::Misnamed);
        }
        Ok(Self {
            rules,
            extent,
            quiet_limit,
            limited,
            unfinished: unfinished != 0,
        })
    }
}

/// An index ends with the checksum of all the rest.
fn check_sum(bytes: &[u8]) -> Result<(), Problem> {
    match bytes.split_last_chunk() {
        Some((rest, &sum)) if u32::from_le_bytes(sum) == crc32fast::hash(rest) => Ok(()),
        _ => Err(Problem::Damaged("its checksum is wrong")),
    }
}
