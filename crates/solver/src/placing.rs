//! Solves the positions with men in hand, where each turn places one. That has no cycles, so each
//! level follows in one pass from the levels two plies later.

use std::io;

use mylly_rules::util::cpu::tuned;

use crate::bits::EMPTY_ROW;
use crate::geometry::CubeGeometry;
use crate::guest::Guest;
use crate::level::Level;
use crate::owner::Steps;
use crate::plane::Plane;
use crate::sweeps::Sweeper;

/// Where the guest, to move in `level`, loses. `later` has the owner's wins after his move, and
/// `smaller` those with one man fewer.
pub(super) fn losses(level: &Level, later: &Plane, smaller: Option<&Plane>) -> io::Result<Plane> {
    let room = || (Sweeper::new(level), vec![EMPTY_ROW; level.playable.len()]);
    Plane::filled(
        level.id.men,
        room,
        |(sweeper, after_capture), (class, owner), losses| {
            tuned!({
                let geometry = &CubeGeometry::around(owner, &level.rules);
                sweeper.find_wins_after_capture(geometry, owner, smaller, after_capture);
                let guest = Guest {
                    geometry,
                    wins: later.cube(class),
                    after_capture,
                };
                if level.id.guest_hand > 0 {
                    sweeper.find_placing_losses(&guest, losses);
                } else {
                    sweeper.find_sliding_losses(&guest, owner, None, losses);
                }
            });
        },
    )
}

/// Where the owner, to move in `level`, can place a man so that the guest has one of `losses`.
pub(super) fn wins(level: &Level, losses: &Plane) -> io::Result<Plane> {
    Plane::filled(
        level.id.men,
        || Sweeper::new(level),
        |sweeper, (_, owner), wins| {
            tuned!({
                let geometry = &CubeGeometry::around(owner, &level.rules);
                sweeper.find_wins(geometry, owner, (Steps::Placements, losses), wins);
            });
        },
    )
}
