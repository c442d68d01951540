//! The book of `standard`, and the smallest endings. This crate is not public API: use `mylly`.

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../", $name)))),*] };
}

/// Each file's name, and its bytes.
pub static FILES: &[(&str, &[u8])] = files![
    "books/standard.bin",
    "endings/cursed-00-3-q100.mtb.gz",
    "endings/cursed-00-4-q100.mtb.gz",
    "endings/cursed-00-5-q100.mtb.gz",
    "endings/distances-00-3-q100.mtb.gz",
    "endings/distances-00-4-q100.mtb.gz",
    "endings/distances-00-5-q100.mtb.gz",
    "endings/index.mtb.gz",
    "endings/losses-00-3.mtb.gz",
    "endings/losses-00-4.mtb.gz",
    "endings/losses-00-5.mtb.gz",
    "endings/wins-00-3.mtb.gz",
    "endings/wins-00-4.mtb.gz",
    "endings/wins-00-5.mtb.gz"
];
