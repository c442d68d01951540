//! A byte for each of a few boards.

use std::collections::BTreeMap;

use mylly_rules::{Board, Classic};

use super::sections::rank_of_cell;
use crate::tables::axes::{Axes, subsets};

pub struct Sparse {
    rules: Classic,
    /// Ascending.
    keys: Vec<u64>,
    bytes: &'static [u8],
}

impl Sparse {
    /// Reads the count, the bytes, and the steps from key to key. The numbers are LEB128.
    pub(super) fn parse(mut input: &'static [u8], rules: Classic) -> Option<Self> {
        let count = leb128::read::unsigned(&mut input).ok()?;
        let (bytes, mut key) = (input.split_off(..count as usize)?, 0);
        let keys = bytes.iter().map(|_| {
            key += leb128::read::unsigned(&mut input).ok()?;
            Some(key)
        });
        let keys = keys.collect::<Option<_>>()?;
        Some(Self { rules, keys, bytes })
    }

    pub fn to_bytes(entries: impl Iterator<Item = (Board, u8)>, rules: &Classic) -> Vec<u8> {
        let entries = entries.map(|(board, byte)| (key(board.canonical(), rules), byte));
        let entries = BTreeMap::from_iter(entries);
        let write = |bytes: &mut Vec<u8>, number| {
            leb128::write::unsigned(bytes, number).expect("a vector takes any bytes");
        };
        let (mut bytes, mut last) = (Vec::new(), 0);
        write(&mut bytes, entries.len() as u64);
        bytes.extend(entries.values());
        for key in entries.into_keys() {
            write(&mut bytes, key - std::mem::replace(&mut last, key));
        }
        bytes
    }

    /// The byte of `board`, or of any of its images.
    pub(super) fn get(&self, board: Board) -> Option<u8> {
        let key = key(board.canonical(), &self.rules);
        Some(self.bytes[self.keys.binary_search(&key).ok()?])
    }
}

/// A number that no other board has. The boards of one balance of men and hands are numbered
/// without gaps, which keeps the steps between keys small.
fn key(board: Board, rules: &Classic) -> u64 {
    let (own, enemy) = (board.own().count_ones(), board.enemy().count_ones());
    let balance = u32::from_be_bytes(
        [board.own_hand(), board.enemy_hand(), own, enemy].map(|count| count as u8),
    );
    let cell = Axes::around(board.enemy(), rules.spokes()).cell(board.own());
    // Eight men a side have the most boards, and those are fewer than 2^34.
    u64::from(balance) << 34
        | (rank_of_cell(board.enemy()) * subsets(24 - enemy, own) + rank_of_cell(cell))
}
