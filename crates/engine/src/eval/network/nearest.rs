//! Which preset's network serves a mix of rules that has none of its own.

use mylly_rules::{Cause, Game, MillCapture, Preset, Rules};

use super::layout::Layout;

/// The preset that `rules` are. Three men seldom have some in hand, so whether they may fly then,
/// on which the dialects differ, is nothing to an estimate.
pub(super) fn own_preset(rules: &Rules) -> Option<Preset> {
    let mut rules = *rules;
    rules.classic.fly_while_placing = true;
    Preset::of(&rules)
}

/// The rules by which the network for `game` is chosen. A preset keeps its own throughout. House
/// rules may be nearer to another once placing is over: marks and flying then play like `standard`.
pub fn rules_to_judge(game: &Game) -> Rules {
    let (rules, position) = (game.rules(), game.position());
    let is_placed = position.board().is_placed() && position.extras.cause == Cause::Step;
    match is_placed && own_preset(rules).is_none() {
        true => rules.lasting(),
        false => *rules,
    }
}

/// The preset whose network serves `rules`, or `None` if the classical evaluation does.
pub fn nearest_preset(rules: &Rules) -> Option<Preset> {
    own_preset(rules).or_else(|| nearest_among(Preset::all(), rules))
}

/// The one of `presets` that is most like `rules`, of those whose networks can judge their games.
pub fn nearest_among(presets: impl IntoIterator<Item = Preset>, rules: &Rules) -> Option<Preset> {
    let wanted = Layout::of(rules);
    let fits = |preset: &Preset| {
        let known = Layout::of(&preset.rules);
        known.diagonals == wanted.diagonals
            && known.has_settlement == wanted.has_settlement
            && (known.has_uneven_hands || !wanted.has_uneven_hands)
    };
    (presets.into_iter().filter(fits)).min_by_key(|preset| distance(&preset.rules, rules))
}

/// Each difference counts by how much it changes what a good position is.
fn distance(known: &Rules, wanted: &Rules) -> u32 {
    let traits = |rules: &Rules| {
        let (classic, regional, layout) = (&rules.classic, &rules.regional, Layout::of(rules));
        [
            (64, regional.one_time_mills),
            (32, layout.has_marks),
            (32, layout.has_uneven_hands),
            (16, regional.intervention.enabled),
            (8, classic.men > 10),
            (8, classic.flying),
            (4, regional.black_slides_first),
            (2, classic.mill_capture == MillCapture::Always),
            (2, classic.mill_capture == MillCapture::Never),
            (2, regional.bans_return),
            (1, classic.capture_per_mill),
        ]
    };
    let pairs = traits(known).into_iter().zip(traits(wanted));
    let differences = pairs.map(|((weight, has), (_, wants))| weight * u32::from(has != wants));
    differences.sum::<u32>() + u32::from(known.full_board() != wanted.full_board())
}

/// Whether the hands of `game` are such as the network of `preset` has met. A set-up can have others.
pub fn knows_hands(preset: Preset, game: &Game) -> bool {
    let position = game.position();
    // With a capture pending, the hands are already those of the next turn.
    let board = if position.pending_captures() > 0 {
        position.board().flipped()
    } else {
        position.board()
    };
    Layout::of(&preset.rules).has_uneven_hands
        || board.own_hand().wrapping_sub(board.enemy_hand()) <= 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mix_takes_the_preset_that_is_most_like_it_on_the_same_board() {
        for (rules, expected) in [
            ("standard Men=7", Some("standard")),
            (
                "standard Flying=false CapturePerMill=true",
                Some("noflying"),
            ),
            ("standard Diagonals=true", Some("twelve")),
            ("standard PlacingMill=from-hand", Some("lasker")),
            ("twelve SlideWhilePlacing=true", Some("dooz")),
            ("cheng-san-qi Diagonals=true", Some("cham-gonu")),
            ("el-filja Diagonals=true", None),
        ] {
            let nearest = nearest_preset(&rules.parse().unwrap());
            assert_eq!(nearest.map(|it| it.name), expected, "{rules}");
        }
    }
}
