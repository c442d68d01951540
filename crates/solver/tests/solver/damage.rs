//! Files that are damaged, cut, missing, swapped or wrong.

use std::fs;

use mylly_engine::tables::{NOT_LOST, Prober, TableId, TableKind};
use mylly_rules::util::random::Random;
use mylly_solver::writer::write_table;
use mylly_solver::{Coverage, verify};
use tempfile::TempDir;

use super::{SAMPLE_2_FOLDER, SAMPLE_FOLDER, random_board};

const CHECKSUMS: Coverage = Coverage::Sample {
    positions: 0,
    seed: 0,
};

fn copy_of_sample() -> TempDir {
    copy_of(SAMPLE_FOLDER)
}

fn copy_of(sample: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(sample).unwrap().map(Result::unwrap) {
        fs::write(
            folder.path().join(entry.file_name()),
            fs::read(entry.path()).unwrap(),
        )
        .unwrap();
    }
    folder
}

/// All that `open` and `verify` have against a folder.
fn complaints(folder: &TempDir, coverage: Coverage) -> String {
    match mylly_host::tables::open_set(folder.path())
        .map(|tables| verify(&tables, coverage, &|_| {}))
    {
        Err(error) => error.to_string(),
        Ok(Err(faults)) => faults.iter().map(|fault| format!("{fault}\n")).collect(),
        Ok(Ok(_)) => String::new(),
    }
}

#[test]
fn any_changed_or_lost_byte_is_named_and_never_gives_a_wrong_value() {
    let (folder, mut random) = (copy_of_sample(), Random::new(6));
    let sound = mylly_host::tables::open_set(SAMPLE_FOLDER).unwrap();
    let mut reference = Prober::of(&sound);
    assert_eq!(complaints(&folder, CHECKSUMS), "");
    for name in [
        "index.mtb",
        "wins-00-3.mtb",
        "losses-00-3.mtb",
        "wins-01-2.mtb",
    ] {
        let path = folder.path().join(name);
        let bytes = fs::read(&path).unwrap();
        let scattered: Vec<_> = (0..12).map(|_| random.below(bytes.len())).collect();
        for place in (0..36)
            .step_by(if name == "index.mtb" { 1 } else { 5 })
            .chain(scattered)
            .chain([bytes.len() - 1])
        {
            let mut changed = bytes.clone();
            changed[place] ^= 1 << random.below(8);
            for broken in [
                &changed[..],
                &bytes[..place],
                &[&bytes, &b"\0"[..]].concat(),
            ] {
                fs::write(&path, broken).unwrap();
                assert!(
                    complaints(&folder, CHECKSUMS).contains(name),
                    "{name} at {place}"
                );
                let Ok(tables) = mylly_host::tables::open_set(folder.path()) else {
                    continue;
                };
                let mut prober = Prober::of(&tables);
                for hand in [0, 1].repeat(5) {
                    let board = random_board(&mut random, [3 - hand, 3], [hand, 0]);
                    match prober.value(board) {
                        Ok(value) => assert_eq!(value, reference.value(board).unwrap()),
                        Err(error) => assert_eq!(error.path(), path),
                    }
                }
            }
        }
        fs::write(&path, bytes).unwrap();
    }
}

#[test]
fn missing_swapped_and_future_files_are_told_apart() {
    let folder = copy_of_sample();
    let path = |name| folder.path().join(name);
    fs::remove_file(path("wins-02-2.mtb")).unwrap();
    fs::copy(path("wins-03-1.mtb"), path("wins-04-1.mtb")).unwrap();
    fs::write(path("wins-05-0.mtb"), "some text").unwrap();
    fs::write(path("wins-06-0.mtb"), b"MYLLYTB\n\x04\0\0\0").unwrap();
    let complaints = complaints(&folder, CHECKSUMS);
    for expected in [
        "wins-02-2.mtb: the file is missing",
        "wins-04-1.mtb: the file holds another table",
        "wins-05-0.mtb: this is not a file of mylly's tables",
        "wins-06-0.mtb: the file has format version 4",
    ] {
        assert!(complaints.contains(expected), "{complaints}");
    }
}

#[test]
fn wrong_values_behind_right_checksums_are_found() {
    let sound = mylly_host::tables::open_set(SAMPLE_FOLDER).unwrap();
    let later: fn(u8) -> u8 = |byte| if byte == NOT_LOST { byte } else { byte + 1 };
    let changes = [
        (TableId::losses(3), later),
        (TableId::wins(3, [0, 0]), |byte| byte & 0x0f),
        (TableId::wins(2, [1, 1]), |byte| byte | 0x0f),
    ];
    for (id, change) in changes {
        let (folder, table) = (copy_of_sample(), sound.table(id).unwrap());
        let fill = |class, cube: &mut [u8]| {
            table.read_cube(class, cube).unwrap();
            cube.iter_mut()
                .filter(|_| class % 8 == 0)
                .for_each(|byte| *byte = change(*byte));
        };
        write_table(folder.path(), table.header(), &fill, &|_| {}).unwrap();
        assert_eq!(complaints(&folder, CHECKSUMS), "");
        let complaints = complaints(
            &folder,
            Coverage::Sample {
                positions: 8000,
                seed: 0,
            },
        );
        assert!(
            complaints.contains(&format!("{}: `", id.file_name())),
            "{complaints}"
        );
    }
}

#[test]
fn every_byte_of_a_header_of_version_2_is_guarded() {
    let folder = copy_of(&format!("{SAMPLE_2_FOLDER}/lasker"));
    let name = "countdown-00+02-3.mtb";
    let (path, mut random) = (folder.path().join(name), Random::new(7));
    let bytes = fs::read(&path).unwrap();
    for place in 0..30 {
        let mut changed = bytes.clone();
        changed[place] ^= 1 << random.below(8);
        for broken in [&changed[..], &bytes[..place]] {
            fs::write(&path, broken).unwrap();
            assert!(complaints(&folder, CHECKSUMS).contains(name), "{place}");
        }
    }
    let other = format!("{SAMPLE_2_FOLDER}/morabaraba/wins-01-2.mtb");
    fs::copy(other, folder.path().join("wins-01-2.mtb")).unwrap();
    assert!(complaints(&folder, CHECKSUMS).contains("for the rules `morabaraba`, not `lasker`"));
}

#[test]
fn a_countdown_that_does_not_fall_is_found() {
    let sample = format!("{SAMPLE_2_FOLDER}/lasker");
    let (folder, sound) = (
        copy_of(&sample),
        mylly_host::tables::open_set(&sample).unwrap(),
    );
    let id = TableId::wins(3, [0, 1]).with_kind(TableKind::Countdown);
    let table = sound.table(id).unwrap();
    let fill = |class, cube: &mut [u8]| {
        table.read_cube(class, cube).unwrap();
        cube.iter_mut().for_each(|byte| *byte = 1.min(*byte));
    };
    write_table(folder.path(), table.header(), &fill, &|_| {}).unwrap();
    let positions = 16_000;
    let complaints = complaints(&folder, Coverage::Sample { positions, seed: 0 });
    assert!(
        complaints.contains("countdown-00+01-3.mtb: `"),
        "{complaints}"
    );
}

#[test]
fn a_file_that_changes_after_it_was_read_is_noticed() {
    let folder = copy_of_sample();
    let (path, id) = (
        folder.path().join("wins-00-3.mtb"),
        TableId::wins(3, [0, 0]),
    );
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..1000]).unwrap();
    let tables = mylly_host::tables::open(folder.path()).unwrap();
    assert!(tables.sets[0].table(id).is_err() && !(tables.is_stale)());
    fs::write(&path, bytes).unwrap();
    assert!((tables.is_stale)());
}
