//! The data that is linked into the program.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::GzDecoder;
use mylly_engine::assets::Assets;

pub static ASSETS: Assets = Assets::new(read);

/// The bytes of a file that ships. All are stored in gzip but the largest, which is read in place.
pub fn read(name: &str) -> Option<Cow<'static, [u8]>> {
    let crates = [
        mylly_data_books::FILES,
        mylly_data_diagonal_networks::FILES,
        mylly_data_networks::FILES,
        mylly_data_variant_books::FILES,
    ];
    let mut files = crates.into_iter().flatten();
    files.find_map(|&(stored, bytes)| match stored.strip_prefix(name)? {
        "" => Some(bytes.into()),
        ".gz" => Some(unpack(bytes).into()),
        _ => None,
    })
}

fn unpack(packed: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let read = GzDecoder::new(packed).read_to_end(&mut bytes);
    read.expect("a file that ships is sound");
    bytes
}
