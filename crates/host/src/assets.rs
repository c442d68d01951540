//! The data that is linked into the program.

use std::io::Read;

use flate2::bufread::GzDecoder;
use mylly_engine::assets::Assets;

pub static ASSETS: Assets = Assets::new(|name| {
    let find = |files: &[(&str, &'static [u8])]| Some(files.iter().find(|it| it.0 == name)?.1);
    let network = find(mylly_data_networks::FILES).or(find(mylly_data_diagonal_networks::FILES));
    (network.map(|it| unpack(it).into())).or(find(mylly_data_books::FILES).map(Into::into))
});

fn unpack(packed: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let read = GzDecoder::new(packed).read_to_end(&mut bytes);
    read.expect("a file that ships is sound");
    bytes
}
