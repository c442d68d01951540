//! The networks for the board with no diagonals. This crate is not public API: use `mylly`.

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../", $name)))),*] };
}

/// Each file's name, and its bytes.
pub static FILES: &[(&str, &[u8])] = files![
    "networks/cheng-san-qi.net.gz",
    "networks/el-filja.net.gz",
    "networks/lasker.net.gz",
    "networks/nine.net.gz",
    "networks/noflying.net.gz",
    "networks/one-time-mill.net.gz"
];
