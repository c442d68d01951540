//! The networks for the board with no diagonals. This crate is not public API: use `mylly`.

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../", $name, ".gz")))),*] };
}

/// Each file's name, and its bytes in gzip.
pub static FILES: &[(&str, &[u8])] = files![
    "networks/cheng-san-qi.net",
    "networks/el-filja.net",
    "networks/lasker.net",
    "networks/nine.net",
    "networks/noflying.net",
    "networks/one-time-mill.net"
];
