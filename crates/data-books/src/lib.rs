//! The books and the smallest endings that ship with mylly. This crate is not public API: use `mylly`.

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../", $name)))),*] };
}

/// Each file's name, and its bytes.
pub static FILES: &[(&str, &[u8])] = files![
    "books/lasker.bin",
    "books/morabaraba.bin",
    "books/mylly.bin",
    "books/noflying.bin",
    "books/standard.bin",
    "books/twelve.bin",
    "endings/cursed-00-3-q100.mtb",
    "endings/cursed-00-4-q100.mtb",
    "endings/cursed-00-5-q100.mtb",
    "endings/distances-00-3-q100.mtb",
    "endings/distances-00-4-q100.mtb",
    "endings/distances-00-5-q100.mtb",
    "endings/index.mtb",
    "endings/losses-00-3.mtb",
    "endings/losses-00-4.mtb",
    "endings/losses-00-5.mtb",
    "endings/wins-00-3.mtb",
    "endings/wins-00-4.mtb",
    "endings/wins-00-5.mtb"
];
