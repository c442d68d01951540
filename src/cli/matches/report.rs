//! `mylly report`: sums up the folders of a match.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::arena::{EloModel, Figures, MatchReport, Verdict};
use crate::util::text::printable;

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

/// JSON in which all control characters are escaped, not only those that must be.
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

/// Such as `+3 =5 -2 (55.0%), Elo +34.9 ± 120.5`.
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
        let Figures {
            wins,
            draws,
            losses,
            pentanomial,
            estimate,
        } = pairing.figures;
        lines.push(String::new());
        lines.push(format!("{} against {}", pairing.first, pairing.second));
        let share = estimate.score.map(|it| format!(" ({:.1}%)", 100.0 * it));
        let share = share.unwrap_or_default();
        lines.push(format!(
            "  Score        {wins} wins, {draws} draws, {losses} losses{share}"
        ));
        lines.push(format!("  Pentanomial  {pentanomial:?}"));
        let error = estimate.elo_error.map(|it| format!(" ± {it:.1} (95%)"));
        if let Some(elo) = estimate.elo {
            lines.push(format!(
                "  Elo          {elo:+.1}{}",
                error.unwrap_or_default()
            ));
        }
        if let Some((nelo, error)) = estimate.nelo.zip(estimate.nelo_error) {
            lines.push(format!("  nElo         {nelo:+.1} ± {error:.1} (95%)"));
        }
        if let Some(los) = estimate.los {
            lines.push(format!("  LOS          {:.1}%", 100.0 * los));
        }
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

fn standings(report: &MatchReport) -> impl Iterator<Item = String> {
    let mut engines: Vec<_> = report.engines.iter().collect();
    let is_tournament = engines.len() > 2;
    if is_tournament {
        let score = |figures: &Figures| figures.estimate.score.unwrap_or_default();
        engines.sort_by(|a, b| score(&b.figures).total_cmp(&score(&a.figures)));
    }
    let width = engines
        .iter()
        .map(|engine| printable(&engine.name).chars().count())
        .max();
    let width = width.unwrap_or_default();
    engines.into_iter().map(move |engine| {
        let score = is_tournament.then(|| score_line(&engine.figures) + "; ");
        let tables = engine
            .table_games
            .filter(|&games| games > 0)
            .zip(engine.tbhits);
        let tables =
            tables.map(|(games, hits)| format!(", tables in {games} games ({hits} tbhits)"));
        format!(
            "{:width$}  {}{}: {:.2} ms a move, longest {:.1} ms, {} forfeits{}",
            printable(&engine.name),
            score.unwrap_or_default(),
            engine.limits,
            engine.mean_move_ms,
            engine.longest_move_ms,
            engine.forfeits,
            tables.unwrap_or_default()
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
    let reasons = report.reasons.iter();
    let repeats = Some(report.repeated_games).filter(|&count| count > 0);
    let changed = report.engines.iter().filter_map(|engine| {
        let builds = engine.builds.filter(|&builds| builds > 1)?;
        Some(format!("{} ({builds} builds)", engine.name))
    });
    let remarks = [
        (
            "Endings",
            listed(reasons.map(|(reason, count)| format!("{count} {}", reason.escape_debug()))),
        ),
        ("Engines that changed during the match", listed(changed)),
        ("Missing games", ranges(&report.missing)),
        (
            "Unfinished or missing shards",
            listed(report.missing_shards.iter().map(ToString::to_string)),
        ),
        ("Doubles, counted once", ranges(&report.doubles)),
        (
            "Games that repeat another move for move",
            repeats.map(|count| count.to_string()),
        ),
        (
            "Pairs that repeat another, left out of Elo and SPRT",
            report.repeated_pairs.map(|count| {
                format!("{count}; engines that play alike each time need more openings")
            }),
        ),
    ];
    let remarks = remarks.into_iter();
    remarks.filter_map(|(label, items)| Some(format!("{label}: {}", items?)))
}

/// `None` if there are no items.
fn listed(mut items: impl Iterator<Item = String>) -> Option<String> {
    let mut shown: Vec<_> = items.by_ref().take(SHOWN_ITEMS).collect();
    shown.extend(items.next().map(|_| "...".to_owned()));
    (!shown.is_empty()).then(|| shown.join(", "))
}
