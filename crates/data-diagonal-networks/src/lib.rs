//! The networks for the board with diagonals. This crate is not public API: use `mylly`.

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../", $name)))),*] };
}

/// Each file's name, and its bytes.
pub static FILES: &[(&str, &[u8])] = files![
    "networks/dooz.net.gz",
    "networks/marks.net.gz",
    "networks/mul-mulan.net.gz",
    "networks/nerenchi.net.gz",
    "networks/twelve.net.gz"
];
