//! The page's files, which are inside the binary.

/// Each path in `src/web`, which is also its path after the token, with the file's text.
macro_rules! embed {
    ($($path:literal)*) => { [$(($path, include_str!(concat!("../..", $path)))),*] };
}

const FILES: &[(&str, &str)] = &embed! {
    "/board/board.css"
    "/board/board.js"
    "/board/dom.js"
    "/board/graph.js"
    "/board/moves.js"
    "/page/advice.js"
    "/page/analyse.js"
    "/page/api.js"
    "/page/badges.js"
    "/page/controls.css"
    "/page/controls.js"
    "/page/icon.svg"
    "/page/index.html"
    "/page/main.js"
    "/page/memory.js"
    "/page/modes.js"
    "/page/move-list.js"
    "/page/new-game.js"
    "/page/opener.js"
    "/page/panels.css"
    "/page/play-status.js"
    "/page/play.js"
    "/page/points.js"
    "/page/review.js"
    "/page/rule-book.js"
    "/page/seats.js"
    "/page/setup.js"
    "/page/sound.js"
    "/page/stage.css"
    "/page/stage.js"
    "/page/study.js"
    "/page/train.js"
    "/page/tree.js"
};

/// The type and the text of a file.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path == "/" {
        "/page/index.html"
    } else {
        path
    };
    let &(path, text) = FILES.iter().find(|(known, _)| *known == path)?;
    let kind = match path.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
