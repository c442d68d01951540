//! The networks that ship with mylly. This crate is not public API: use `mylly`.

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../", $name)))),*] };
}

/// Each file's name, and its bytes.
pub static FILES: &[(&str, &[u8])] = files![
    "networks/lasker.net",
    "networks/nine.net",
    "networks/twelve.net"
];
