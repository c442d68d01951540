//! The networks for the board with diagonals. This crate is not public API: use `mylly`.

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../", $name, ".gz")))),*] };
}

/// Each file's name, and its bytes in gzip.
pub static FILES: &[(&str, &[u8])] = files![
    "networks/dooz.net",
    "networks/marks.net",
    "networks/mul-mulan.net",
    "networks/nerenchi.net",
    "networks/twelve.net"
];
