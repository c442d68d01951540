//! The results of pairs of games.

use std::f64::consts::{LN_10, SQRT_2};

/// How many pairs of games gave 0, ½, 1, 1½ and 2 points.
pub(crate) type Pentanomial = [u64; 5];

/// The share of the points in each kind of pair.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The normalised Elo of pairs whose mean score is one standard deviation above a half. It is
/// 800 / ln 10 for single games, and the spread of a pair is that of a game over √2.
pub(super) const NELO_PER_T_VALUE: f64 = 800.0 / LN_10 / SQRT_2;

/// Each kind of pair that occurred, as its score and its count.
pub(super) fn samples(pairs: &Pentanomial) -> impl Iterator<Item = (f64, f64)> {
    observed(pairs, PAIR_SCORES)
}

/// Like [`samples`], with any `terms` in place of the scores.
pub(super) fn observed(pairs: &Pentanomial, terms: [f64; 5]) -> impl Iterator<Item = (f64, f64)> {
    let all = terms.into_iter().zip(pairs.map(|count| count as f64));
    all.filter(|&(_, count)| count > 0.0)
}

/// The share of the points that a lead of `elo` earns.
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

#[cfg(test)]
pub(super) mod simulation {
    use mylly_rules::util::random::Random;

    use super::expected_score;

    /// The half points of one pair between engines `elo` apart. The opening favours one colour by
    /// a random amount, which ties the two games together as real openings do.
    pub(crate) fn pair(random: &mut Random, elo: f64, draw_rate: f64) -> usize {
        let mut uniform = || random.next_u64() as f64 / u64::MAX as f64;
        let even_wins = expected_score(elo) - draw_rate / 2.0;
        let bias = uniform() * even_wins.min(1.0 - draw_rate - even_wins);
        let games = [even_wins + bias, even_wins - bias].map(|wins| {
            let luck = uniform();
            usize::from(luck < wins) + usize::from(luck < wins + draw_rate)
        });
        games[0] + games[1]
    }
}

#[cfg(test)]
pub(super) mod reference {
    use super::Pentanomial;

    /// Pairs, with their Elo, its error, the likelihood of superiority and the LLR for [0, 5].
    pub(crate) fn rows() -> impl Iterator<Item = (Pentanomial, [f64; 4])> {
        read(include_str!("../../../fixtures/matches/statistics.tsv"))
    }

    /// Pairs, with their normalised Elo, its error, two bounds and the LLR for those.
    pub(crate) fn normalised_rows() -> impl Iterator<Item = (Pentanomial, [f64; 5])> {
        read(include_str!("../../../fixtures/matches/normalised.tsv"))
    }

    fn read<const N: usize>(text: &str) -> impl Iterator<Item = (Pentanomial, [f64; N])> {
        text.lines()
            .filter(|line| !line.starts_with('#'))
            .map(|line| {
                let fields: Vec<_> = line.split('\t').collect();
                (
                    std::array::from_fn(|index| fields[index].parse().unwrap()),
                    std::array::from_fn(|index| fields[5 + index].parse().unwrap()),
                )
            })
    }
}
