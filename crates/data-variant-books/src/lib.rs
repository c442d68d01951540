//! The books of the classic sets other than `standard`. This crate is not public API: use `mylly`.

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../", $name)))),*] };
}

/// Each file's name, and its bytes.
pub static FILES: &[(&str, &[u8])] = files![
    "books/lasker.bin.gz",
    "books/morabaraba.bin.gz",
    "books/mylly.bin.gz",
    "books/noflying.bin.gz",
    "books/twelve.bin.gz"
];
