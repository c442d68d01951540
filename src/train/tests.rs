//! The trainer on the sample tables of three men a side.

use fearless_simd::{Level, dispatch};

use super::model::Model;
use super::samples::Sample;
use super::{excluded_classes, test, train_steps, windows};
use crate::eval::network::Network;
use crate::rules::{Board, Point, Position, Rules, Symmetry};
use crate::tables::Tablebase;
use crate::util::random::Random;

fn flying_endings(count: usize, random: &mut Random) -> Vec<Sample> {
    let tables =
        Tablebase::open(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/tables/v1")).unwrap();
    let mut prober = tables.prober(&Rules::STANDARD).unwrap();
    let mut bits: Vec<_> = Point::all().map(Point::bit).collect();
    let sample = |_| {
        random.shuffle(&mut bits);
        let board = Board::new(bits[..3].iter().sum(), bits[3..6].iter().sum(), 0, 0);
        Sample {
            board,
            wdl: prober.wdl(board).unwrap().unwrap(),
            plies: None,
        }
    };
    (0..count).map(sample).collect()
}

fn trained(samples: &[Sample], steps: u64, level: Level) -> Network {
    let (layout, mut random) = (windows(), Random::new(1));
    let mut model = Model::new(&layout, &mut random);
    dispatch!(level, simd => train_steps(simd, &mut model, samples, 0..steps, steps.max(1), &mut random));
    Network {
        windows: windows(),
        phases: [model.quantised(), model.quantised()],
    }
}

#[test]
fn the_exported_network_has_learned_what_holds_for_unseen_boards() {
    let mut random = Random::new(2);
    let seen = flying_endings(8000, &mut random);
    let unseen = flying_endings(1000, &mut random);
    let exported = Network::from_bytes(&trained(&seen, 120_000, Level::new()).to_bytes()).unwrap();
    // Five boards in six are won, and knowing only that would lose 0.46.
    let (loss, accuracy) = test(&exported, &unseen);
    assert!(loss < 0.42, "loss {loss}, accuracy {accuracy}");
}

#[test]
fn every_instruction_set_trains_the_same_weights() {
    let samples = flying_endings(500, &mut Random::new(3));
    let [plain, best] =
        [Level::baseline(), Level::new()].map(|level| trained(&samples, 3000, level).to_bytes());
    assert!(plain == best && plain != trained(&samples, 0, Level::new()).to_bytes());
}

#[test]
fn an_excluded_position_takes_its_images_and_successors_with_it() {
    let position: Position = "W.W/W.B/.../.WB..W/.../WB./B.B w 3 3".parse().unwrap();
    let excluded = excluded_classes(&[position]);
    let after = position.after("d7xd2".parse().unwrap(), &Rules::STANDARD);
    for board in [position.board(), after.board()] {
        assert!(
            Symmetry::all()
                .all(|symmetry| excluded.contains(&symmetry.apply_to_board(board).canonical()))
        );
    }
    assert!(!excluded.contains(&position.board().flipped().canonical()));
}
