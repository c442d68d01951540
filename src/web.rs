//! The files of `web/`, which are inside the binary.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

pub(crate) fn file(path: &str) -> Option<&'static str> {
    FILES.get_file(path)?.contents_utf8()
}

/// Returns the start of a report's page, with its style and its scripts inside it.
///
/// An import map gives the board's modules as `data:` addresses. Such a module has no folder to
/// import from, so they all go by bare names: `./dom.js` becomes `board/dom.js`.
pub(crate) fn report_page() -> String {
    let text = |path| file(path).expect("the file is in web/");
    let board = FILES.get_dir("board").into_iter().flat_map(Dir::files);
    let modules = BTreeMap::from_iter(board.filter_map(|module| {
        let name = module.path().to_str().filter(|it| it.ends_with(".js"))?;
        let code = text(name).replace("from \"./", "from \"board/");
        let code = utf8_percent_encode(&code, NON_ALPHANUMERIC);
        Some((name, format!("data:text/javascript,{code}")))
    }));
    let style = [text("board/board.css"), text("report/report.css")].concat();
    let imports = serde_json::json!({ "imports": modules }).to_string();
    let script = text("report/report.js").replace("from \"../", "from \"");
    text("report/page.html")
        .replace("/* style */", &style)
        .replace("/* imports */", &imports)
        .replace("/* script */", &script)
}
