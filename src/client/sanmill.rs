//! What it takes for Sanmill's own engine to search to the stated limits, and no others.
//!
//! Left alone it stops at a shallow depth of its own, and after a second. Given a depth, it counts
//! its time afresh in each iteration, and so takes several times as long as it was given.

use std::time::Duration;

use super::EngineSpec;
use super::options::Offer;
use crate::client::pace::Pace;
use crate::protocol::Dialect;
use crate::rules::Color;
use crate::search::Limits;
use crate::util::options::same_name;
use crate::util::text::quoted;

/// Its highest skill level, and the depth that this stands for.
const FULL_DEPTH: u32 = 30;
const TIME_OPTIONS: [&str; 2] = ["MoveTime", "MoveTimeMs"];
/// It gives a search this part of its clock, and the increment.
const CLOCK_PARTS: u32 = 30;

/// The limits of its own that are lifted. Those that the user has set stay.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sanmill {
    lifts_depth: bool,
    lifts_time: bool,
    /// Its `depth` is the one that it set out for, which only a search with no other limit reaches.
    pub(super) reaches_depth: bool,
}

impl Sanmill {
    /// `None` for other engines of its dialect, which are known by their options.
    pub(super) fn recognise(spec: &EngineSpec, offer: &Offer) -> Option<Self> {
        let is_sanmill = spec.proto == Dialect::Sanmill
            && !offer.has_dialect(Dialect::Sanmill)
            && ["SkillLevel", "MoveTime", "MoveTimeMs"]
                .iter()
                .any(|name| offer.has(name));
        let given = |name| {
            let mut options = spec.options.iter();
            let (_, value) = options.rfind(|(known, _)| same_name(known, name))?;
            value.trim().parse::<u32>().ok()
        };
        let own_times = Vec::from_iter(TIME_OPTIONS.into_iter().filter_map(given));
        let is_weakened = given("SkillLevel").is_some_and(|level| level < FULL_DEPTH);
        let pace = spec.pace;
        let may_lift = !spec.is_legacy && pace != Pace::default();
        let lifts_time = may_lift && !pace.is_timed() && own_times.is_empty();
        let has_no_time = lifts_time || own_times.iter().max() == Some(&0);
        is_sanmill.then_some(Self {
            lifts_depth: may_lift && pace.depth.is_none() && !is_weakened,
            lifts_time,
            reaches_depth: has_no_time && !pace.is_timed() && pace.nodes.is_none(),
        })
    }

    /// To be set before the user's.
    pub(super) fn options(self, offer: &Offer) -> Vec<(String, String)> {
        let mut options = Vec::new();
        if self.lifts_time {
            options.extend(TIME_OPTIONS.map(|name| (name, "0")));
        }
        // With no time of its own it would not deepen, and have no move when it is cut short.
        if self.lifts_time || self.lifts_depth {
            options.push(("IDSEnabled", "true"));
        }
        let offered = options.into_iter().filter(|(name, _)| offer.has(name));
        offered
            .map(|(name, value)| (name.to_owned(), value.to_owned()))
            .collect()
    }

    /// It looks at the path of its database only once that is switched on, and so would not
    /// complain of a wrong one.
    pub(super) fn objection(spec: &EngineSpec) -> Option<String> {
        let given = |name| (spec.options.iter()).find(|(known, _)| same_name(known, name));
        let (name, path) = given("PerfectDatabasePath")?;
        let is_wrong = given("UsePerfectDatabase").is_none() && !spec.within_dir(path).is_dir();
        (is_wrong && !spec.is_legacy).then(|| format!("{name} {} is no folder", quoted(path)))
    }

    /// Completes `limits`, and returns after how long the search must be told to stop.
    pub(super) fn prepare(self, limits: &mut Limits, mover: Color) -> Option<Duration> {
        if !self.lifts_depth {
            return None;
        }
        limits.depth = Some(FULL_DEPTH);
        let share = limits.clocks[mover.index()].map(|clock| {
            let parts = (limits.moves_to_go).map_or(CLOCK_PARTS, |moves| moves.saturating_add(1));
            let increment = limits.increments[mover.index()].unwrap_or_default();
            (clock / parts + increment).min(clock / 2)
        });
        limits.move_time.or(share)
    }
}
