//! `mylly report`: sums up the folders of a match.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use mylly_rules::util::text::printable;

use crate::arena::{EloModel, Figures, MatchReport, Verdict};

pub(super) const AFTER_HELP: &str = "\
Exit status: 0 complete or SPRT passed, 1 error, 2 bad usage, 3 SPRT failed, 4 SPRT undecided, 5 games missing or doubled.";

const SPRT_FAILED: u8 = 3;
const SPRT_UNDECIDED: u8 = 4;
const GAPS_OR_DOUBLES: u8 = 5;
/// The items of a list that the text shows. The JSON has them all.
const SHOWN_ITEMS: usize = 12;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The folder of a match, or those of its shards
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Merge folders in which different builds of an engine played
    #[arg(long)]
    allow_changed_engines: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let report = MatchReport::read(&args.folders, args.allow_changed_engines)?;
    print(&report, args.json)?;
    Ok(exit_code(&report))
}

pub(super) fn exit_code(report: &MatchReport) -> ExitCode {
    match report.sprt.as_ref().map(|sprt| sprt.state) {
        _ if !(report.missing.is_empty() && report.doubles.is_empty()) => GAPS_OR_DOUBLES.into(),
        Some(Verdict::Failed) => SPRT_FAILED.into(),
        Some(Verdict::Undecided) => SPRT_UNDECIDED.into(),
        Some(Verdict::Passed) | None => ExitCode::SUCCESS,
    }
}

pub(super) fn print(report: &MatchReport, json: bool) -> anyhow::Result<()> {
    let text = if json {
        json_line(report)?
    } else {
        // Names come from files that anyone may have written.
        Vec::from_iter(lines(report).iter().map(|line| printable(line))).join("\n")
    };
    Ok(print_keeping_status(&text)?)
}

/// Writes JSON in which all control characters are escaped, not only those that must be.
pub(super) fn json_line(value: &impl serde::Serialize) -> serde_json::Result<String> {
    let mut line = String::new();
    for letter in serde_json::to_string(value)?.chars() {
        if letter.is_control() {
            line += &format!("\\u{:04x}", u32::from(letter));
        } else {
            line.push(letter);
        }
    }
    Ok(line)
}

/// A reader that has gone, such as `head`, must not turn a failure's exit status into success.
pub(super) fn print_keeping_status(text: &str) -> io::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Writes a line such as `+3 =5 -2 (55.0%), Elo +34.9 ± 120.5`.
pub(super) fn score_line(figures: &Figures) -> String {
    let mut line = format!("+{} ={} -{}", figures.wins, figures.draws, figures.losses);
    if let Some((score, elo)) = figures.estimate.score.zip(figures.estimate.elo) {
        line += &format!(" ({:.1}%), Elo {elo:+.1}", 100.0 * score);
    }
    let error = figures.estimate.elo_error.map(|it| format!(" ± {it:.1}"));
    line + &error.unwrap_or_default()
}

fn lines(report: &MatchReport) -> Vec<String> {
    let (games, scheduled, rules) = (report.games, report.scheduled, &report.rules);
    let mut lines = vec![format!("{games} of {scheduled} games, rules {rules}")];
    for pairing in &report.pairings {
        let heading = format!("{} against {}", pairing.first, pairing.second);
        lines.extend([String::new(), heading]);
        lines.extend(figure_lines(&pairing.figures));
    }
    if let Some(sprt) = &report.sprt {
        let state = match sprt.state {
            Verdict::Passed => "passed (H1 accepted)",
            Verdict::Failed => "failed (H0 accepted)",
            Verdict::Undecided => "undecided",
        };
        let ([lower, upper], settings) = (sprt.bounds, sprt.settings);
        let scale = match settings.model {
            EloModel::Logistic => "Elo",
            EloModel::Normalized => "nElo",
        };
        lines.push(format!(
            "  SPRT         {state}: LLR {:.2} ({lower:.2}, {upper:.2}) for {scale} [{}, {}] after {} pairs",
            sprt.llr, settings.elo0, settings.elo1, sprt.pairs
        ));
    }
    lines.push(String::new());
    lines.extend(standings(report));
    lines.extend(remarks(report));
    lines
}

fn figure_lines(figures: &Figures) -> impl Iterator<Item = String> {
    let (wins, draws, losses, it) = (
        figures.wins,
        figures.draws,
        figures.losses,
        figures.estimate,
    );
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let share = (it.score).map_or(String::new(), |it| format!(" ({})", percent(it)));
    let score = format!("{wins} wins, {draws} draws, {losses} losses{share}");
    let rating = |elo: Option<f64>, error: Option<f64>| {
        let error = error.map_or(String::new(), |it| format!(" ± {it:.1} (95%)"));
        Some(format!("{:+.1}{error}", elo?))
    };
    let rows = [
        ("Score", Some(score)),
        ("Pentanomial", Some(format!("{:?}", figures.pentanomial))),
        ("Elo", rating(it.elo, it.elo_error)),
        ("nElo", rating(it.nelo, it.nelo_error)),
        ("LOS", it.los.map(percent)),
    ];
    (rows.into_iter()).filter_map(|(label, text)| Some(format!("  {label:13}{}", text?)))
}

fn standings(report: &MatchReport) -> impl Iterator<Item = String> {
    let mut engines: Vec<_> = report.engines.iter().collect();
    let is_tournament = engines.len() > 2;
    if is_tournament {
        let score = |figures: &Figures| figures.estimate.score.unwrap_or_default();
        engines.sort_by(|a, b| score(&b.figures).total_cmp(&score(&a.figures)));
    }
    let widths = engines.iter().map(|it| printable(&it.name).chars().count());
    let width = widths.max().unwrap_or_default();
    engines.into_iter().map(move |engine| {
        let score = is_tournament.then(|| score_line(&engine.figures) + "; ");
        let tables = match engine.stats.table_games.zip(engine.stats.tbhits) {
            Some((games @ 1.., hits)) => format!(", tables in {games} games ({hits} tbhits)"),
            _ => String::new(),
        };
        format!(
            "{:width$}  {}{}: {:.2} ms a move, longest {:.1} ms, {} forfeits{tables}",
            printable(&engine.name),
            score.unwrap_or_default(),
            engine.limits,
            engine.stats.mean_move_ms,
            engine.stats.longest_move_ms,
            engine.stats.forfeits,
        )
    })
}

fn remarks(report: &MatchReport) -> impl Iterator<Item = String> {
    let ranges = |ranges: &[[u32; 2]]| {
        listed(ranges.iter().map(|&[first, last]| match last - first {
            0 => first.to_string(),
            _ => format!("{first}-{last}"),
        }))
    };
    let endings =
        (report.reasons.iter()).map(|(why, count)| format!("{count} {}", why.escape_debug()));
    let changed = report.engines.iter().filter_map(|engine| {
        let builds = engine.builds.filter(|builds| builds.get() > 1)?;
        Some(format!("{} ({builds} builds)", engine.name))
    });
    let shards = report.missing_shards.iter().map(ToString::to_string);
    let games = (report.repeated_games > 0).then(|| report.repeated_games.to_string());
    let advice = "engines that play alike each time need more openings";
    let pairs = report.repeated_pairs.map(|it| format!("{it}; {advice}"));
    let remarks = [
        ("Endings", listed(endings)),
        ("Engines that changed during the match", listed(changed)),
        ("Missing games", ranges(&report.missing)),
        ("Unfinished or missing shards", listed(shards)),
        ("Doubles, counted once", ranges(&report.doubles)),
        ("Games that repeat another move for move", games),
        ("Repeated pairs, left out of Elo and SPRT", pairs),
    ];
    (remarks.into_iter()).filter_map(|(label, items)| Some(format!("{label}: {}", items?)))
}

/// Joins the first few items, or returns `None` if there are none.
fn listed(mut items: impl Iterator<Item = String>) -> Option<String> {
    let mut shown: Vec<_> = items.by_ref().take(SHOWN_ITEMS).collect();
    shown.extend(items.next().map(|_| "...".to_owned()));
    (!shown.is_empty()).then(|| shown.join(", "))
}
