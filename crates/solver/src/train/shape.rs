//! Which windows a new network looks through.

use mylly_engine::eval::network::windows::Windows;
use mylly_rules::{Classic, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// That of the built-in networks.
    Small,
    Large,
}

/// Each window is two lines that meet, with what crosses them. A large one holds the small one in its
/// place, and has its symmetries, so that it can grow from it.
pub fn windows(rules: &Classic, size: Size) -> Windows {
    let names: &[&str] = match (size, rules.diagonals) {
        (Size::Small, false) => &["a7 d7 g7 g4 g1 d6 d5", "b6 d6 f6 f4 f2 d7 d5"],
        (Size::Small, true) => &[
            "a7 d7 g7 d6 d5 f6 e5",
            "a7 d7 g7 g4 g1 f6 e5",
            "b6 d6 f6 f4 f2 g7 e5",
        ],
        (Size::Large, false) => &["a7 d7 g7 g4 g1 d6 d5 f6", "b6 d6 f6 f4 f2 d7 d5 g4 e4"],
        (Size::Large, true) => &[
            "a7 d7 g7 d6 d5 f6 e5 b6",
            "a7 d7 g7 g4 g1 f6 e5 d6 f4",
            "b6 d6 f6 f4 f2 g7 e5",
        ],
    };
    let set = |names: &&str| {
        let points = Point::all().filter(|point| names.contains(point.name()));
        points.map(Point::bit).sum()
    };
    Windows::new(&Vec::from_iter(names.iter().map(set))).expect("the windows are within the limits")
}
