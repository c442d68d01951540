//! A start from Windows' Explorer, by a double click or by files that are dropped on the program.

use std::ffi::OsString;
use std::io::{IsTerminal, stdin, stdout};
use std::path::Path;

use super::streams::tell;

/// The command line of the board, if Explorer has started the program with these `words`.
pub(super) fn board_command(words: &[OsString]) -> Option<Vec<OsString>> {
    // A GUI may give its engine a console too, but talks to it through pipes.
    let is_clicked = has_own_console() && stdin().is_terminal() && stdout().is_terminal();
    is_clicked.then(|| as_gui(words))?
}

/// Explorer names a dropped file by its whole path, which no command or flag looks like.
fn as_gui(words: &[OsString]) -> Option<Vec<OsString>> {
    let (program, files) = words.split_first()?;
    let are_dropped = files.iter().all(|file| Path::new(file).is_absolute());
    are_dropped.then(|| [&[program.clone(), "gui".into()], files].concat())
}

/// The console's window closes with the program, and would take an error's message with it.
pub(super) fn keep_window_open() {
    tell("Press Enter to close this window.");
    let _ = stdin().read_line(&mut String::new());
}

/// A shell shares its console with what it starts, and Explorer has none to share.
fn has_own_console() -> bool {
    #[cfg(windows)]
    // SAFETY: the pointer is to room for one process's number, as the count says.
    return unsafe { windows_sys::Win32::System::Console::GetConsoleProcessList(&mut 0, 1) == 1 };
    #[cfg(not(windows))]
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_bare_start_or_dropped_files_open_the_board() {
        let words = |words: &[&str]| Vec::from_iter(words.iter().map(OsString::from));
        let path = std::path::absolute("a game.pgn").unwrap();
        let file = path.to_str().unwrap();
        assert_eq!(as_gui(&words(&["m"])), Some(words(&["m", "gui"])));
        assert_eq!(
            as_gui(&words(&["m", file])),
            Some(words(&["m", "gui", file]))
        );
        assert_eq!(as_gui(&words(&["m", "uci"])), None);
        assert_eq!(as_gui(&words(&["m", "analyse", file])), None);
    }
}
