//! The data that ships with mylly: networks, books, and tables of the smallest endings.

use std::borrow::Cow;
use std::io;
use std::path::Path;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use mylly_rules::util::cpu::Level;
use mylly_rules::{Preset, Rules};

use crate::eval::network::{Network, NetworkEval};
use crate::tables::book::Book;
use crate::tables::{Bytes, INDEX_FILE, Index, TableSet};

/// Each network's name, and the presets that it knows.
const NETWORKS: [(&str, &[&str]); 11] = [
    ("nine", &["standard", "mylly"]),
    ("noflying", &["noflying"]),
    ("lasker", &["lasker"]),
    ("twelve", &["morabaraba", "twelve", "morabaraba-gar"]),
    ("dooz", &["dooz"]),
    ("one-time-mill", &["one-time-mill"]),
    ("marks", &["cham-gonu", "zhi-qi", "da-san-qi"]),
    ("cheng-san-qi", &["cheng-san-qi"]),
    ("mul-mulan", &["mul-mulan"]),
    ("nerenchi", &["nerenchi"]),
    ("el-filja", &["el-filja"]),
];

/// Gives a file by its name, such as `networks/nine.net`, `books/standard.bin` or `endings/index.mtb`.
pub type Reader = fn(&str) -> Option<Cow<'static, [u8]>>;

/// Parses each file when it is first needed, and keeps it for all the engines of a process.
pub struct Assets {
    read: Reader,
    networks: [OnceLock<Network>; NETWORKS.len()],
    books: [OnceLock<Book>; Rules::CLASSIC_PRESETS.len()],
    endings: OnceLock<Arc<TableSet>>,
    arrivals: AtomicU32,
}

impl Assets {
    /// The engine plays without a file that `read` lacks, and asks again later.
    pub const fn new(read: Reader) -> Self {
        Self {
            read,
            networks: [const { OnceLock::new() }; _],
            books: [const { OnceLock::new() }; _],
            endings: OnceLock::new(),
            arrivals: AtomicU32::new(0),
        }
    }

    /// Says that `read` now has a file that it lacked, so that engines ask again.
    pub fn note_arrival(&self) {
        self.arrivals.fetch_add(1, Relaxed);
    }

    pub(crate) fn arrivals(&self) -> u32 {
        self.arrivals.load(Relaxed)
    }

    pub fn network(&self, preset: Preset) -> Option<&Network> {
        let mut networks = NETWORKS.iter().zip(&self.networks);
        let ((name, _), slot) = networks.find(|((_, known), _)| known.contains(&preset.name))?;
        self.load(slot, &format!("networks/{name}.net"), |bytes| {
            Network::from_bytes(&bytes).ok()
        })
    }

    /// The network for `preset`, ready to run with the best instructions that there are.
    pub fn evaluator(&self, preset: Preset) -> Option<NetworkEval<'_>> {
        self.network(preset)?.under(preset, Level::best())
    }

    pub fn book(&self, preset: Preset) -> Option<&Book> {
        let slot = &self.books[Preset::classic().position(|it| it == preset)?];
        self.load(slot, &format!("books/{}.bin", preset.name), |bytes| {
            // A book is read in place for as long as the process lives.
            let bytes = match bytes {
                Cow::Borrowed(bytes) => bytes,
                Cow::Owned(bytes) => bytes.leak(),
            };
            Book::parse(bytes, preset)
        })
    }

    /// The tables of `standard` with all men placed, up to five a side.
    pub fn endings(&self) -> Option<&Arc<TableSet>> {
        let read = self.read;
        let source = move |path: &Path| {
            let bytes = read(&format!("endings/{}", path.display()));
            Ok(Box::new(bytes.ok_or(io::ErrorKind::NotFound)?) as Bytes)
        };
        self.load(&self.endings, &format!("endings/{INDEX_FILE}"), |bytes| {
            let index = Index::parse(&bytes).ok()?;
            Some(TableSet::new(Path::new(""), index, source).into())
        })
    }

    fn load<'a, T>(
        &self,
        slot: &'a OnceLock<T>,
        name: &str,
        parse: impl FnOnce(Cow<'static, [u8]>) -> Option<T>,
    ) -> Option<&'a T> {
        slot.get().or_else(|| {
            let bytes = (self.read)(name)?;
            Some(slot.get_or_init(|| parse(bytes).expect("a file that ships is sound")))
        })
    }
}
