use mylly_rules::notation::{gbgp, sanmill_fen};
use mylly_rules::testing::{random_game, random_rules, seeded};
use mylly_rules::util::random::Random;
use proptest::prelude::*;

use super::*;

/// One line for `game` and its `answers`, in a layout and a spelling that chance picks.
fn random_line(
    game: &Game,
    answers: &[Move],
    delimiter: Option<&str>,
    random: &mut Random,
) -> String {
    let position = game.position();
    let mut spellings = vec![position.to_string(), sanmill_fen::write(position)];
    let reads_back = |text: &String| gbgp::read(text, game.rules()).as_ref() == Ok(position);
    spellings.extend(gbgp::write(position, game.rules()).ok().filter(reads_back));
    if delimiter.is_some() {
        spellings.push(format!("startpos moves {}", spelt(game.moves())));
    }
    let mut pick = |choices: &[&'static str]| random.pick(choices).unwrap();
    let moves = spelt(answers)
        .replace('-', pick(&["-", "", "–"]))
        .replace(' ', pick(&[" ", "! ", ", "]));
    let (gap, is_epd) = (pick(&["\t", ",", "; "]), pick(&["epd", "", ""]) == "epd");
    let text = &spellings[random.next_u64() as usize % spellings.len()];
    match delimiter {
        Some(gap) => format!("a1{gap}{text}{gap}\"{moves}\"{gap}not d6"),
        None if is_epd => format!("{text} id \"a1\"; bm {moves};"),
        None => format!("{text}{gap}draw{gap}{moves} # d6"),
    }
}

proptest! {
    #![proptest_config(seeded!(100))]

    #[test]
    fn any_suite_reads_back_around_its_bad_lines(seed: u64, preset in 0..32usize, layout in 0..5usize) {
        let rules = Rules::PRESETS.get(preset).map_or(random_rules(seed), |it| it.1);
        let mut random = Random::new(seed);
        let delimiter = ["\t", ",", ";"].get(layout).copied();
        let mut lines = Vec::from_iter(delimiter.map(|gap| ["id", "position", "best", "note"].join(gap)));
        let (states, mut wanted) = (random_game(rules, seed), Vec::new());
        let is_drawn = |(index, game): &(usize, &Game)| index.is_multiple_of(7) || game.position().pending_captures() > 0;
        for (_, game) in states[..states.len() - 1].iter().enumerate().filter(is_drawn).take(12) {
            let mut answers = game.legal_moves();
            answers.retain(|_| random.below(4) == 0);
            answers.extend(random.pick(&game.legal_moves()));
            lines.push(random_line(game, &answers, delimiter, &mut random));
            wanted.push((lines.len() as u64, Some((*game.position(), answers))));
            lines.extend(random.pick(&["", "# a remark", "oops", ".../... w"]).map(String::from));
            if lines[lines.len() - 1].starts_with(['o', '.']) {
                wanted.push((lines.len() as u64, None));
            }
        }
        let text = lines.join("\r\n");
        for purpose in [Purpose::Suite, Purpose::Openings, Purpose::Positions] {
            let found = read(text.as_bytes(), rules, purpose).map(|event| match event.unwrap() {
                (place, Event::Entry(entry)) => (place.number(), Some((*entry.game.position(), entry.sound_moves))),
                (place, _) => (place.number(), None),
            });
            prop_assert_eq!(&Vec::from_iter(found), &wanted, "{}", text);
            wanted.iter_mut().filter_map(|it| it.1.as_mut()).for_each(|it| it.1.clear());
        }
    }

    #[test]
    fn any_text_is_read_or_refused(text in "([a-gx1-7 ,;:/.WB#\"{}\t\n-]|<P>|w:w|fen |moves |bm |1\\. |id,position,best\n|\\PC){0,40}") {
        for purpose in [Purpose::Suite, Purpose::Openings] {
            let (found, _) = told(&text, purpose, |entry| {
                assert!(entry.sound_moves.iter().all(|&turn| entry.game.clone().play(turn).is_ok()));
                String::new()
            });
            prop_assert!(found.iter().all(|it| it.is_empty() || it.starts_with("error: line ")));
        }
    }
}
