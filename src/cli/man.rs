//! `mylly man`: the help of every command as one man page.

use anstyle::{Reset, Style};
use clap::Command;
use clap::builder::Styles;

const BOLD: Style = Style::new().bold();
/// With the indent that `man` adds, this fits a terminal of 80 columns.
const WIDTH: usize = 70;

const HEAD: &str = r".SH NAME
mylly \- a Nine Men's Morris engine
.SH SYNOPSIS
\fBmylly\fR [\fIOPTIONS\fR] [\fICOMMAND\fR]
";
const TAIL: &str = ".SH ENVIRONMENT
\\fBMYLLY_TABLES\\fR, \\fBMYLLY_NETWORKS\\fR and \\fBMYLLY_GAMES\\fR name other folders than the usual ones
for the tables, the trained networks and the saved games.
\\fBRUST_LOG\\fR says what is logged to standard error.
.SH \"SEE ALSO\"
The manual is README.md, protocol.md and the folder docs, which come with the program.
";

pub(super) fn page(program: &Command) -> String {
    let version = program.get_version().unwrap_or_default();
    let sections = sections(program, "mylly");
    format!(".TH MYLLY 1 \"\" \"mylly {version}\"\n{HEAD}{sections}{TAIL}")
}

/// A section for `command`, which is called as `path`, and one for each command below it.
fn sections(command: &Command, path: &str) -> String {
    let styles = Styles::plain().header(BOLD).usage(BOLD).literal(BOLD);
    let shown = command.clone().bin_name(path).styles(styles);
    let mut help = shown.after_help(None).term_width(WIDTH).render_long_help();
    // These are added unwrapped, since a break would cut an example in two.
    if let Some(examples) = command.get_after_help() {
        help.push_str(&format!("\n{examples}\n"));
    }
    let (title, help) = (path.to_uppercase(), roff(&help.ansi().to_string()));
    // The help has tables and examples, so its lines are not filled.
    let mut text = format!(".SH \"{title}\"\n.nf\n{help}.fi\n");
    for below in command.get_subcommands().filter(|it| !it.is_hide_set()) {
        text += &sections(below, &format!("{path} {}", below.get_name()));
    }
    text
}

/// Keeps roff from obeying or prettifying the text, so that an example can be pasted into a shell.
fn roff(styled: &str) -> String {
    let (bold, reset) = (BOLD.to_string(), Reset.to_string());
    let escapes = [
        ("\\", r"\e"),
        ("-", r"\-"),
        ("'", r"\(aq"),
        ("`", r"\(ga"),
        ("~", r"\(ti"),
        ("\n.", "\n\\&."),
        (&bold, r"\fB"),
        (&reset, r"\fR"),
    ];
    let escape = |text: String, (plain, escaped)| text.replace::<&str>(plain, escaped);
    escapes.into_iter().fold(styled.to_owned(), escape)
}
