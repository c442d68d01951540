//! `mylly check`: tells whether an engine speaks its dialect correctly.

use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mylly::Dialect;
use mylly_rules::util::text::printable;
use serde::Serialize;

use super::engine_words;
use super::engine_words::parse_dialect;
use super::report::{json_line, print_keeping_status};
use crate::arena::conformance::{Finding, Status, Use};
use crate::arena::{EngineSpec, conformance};
use crate::cli::flags::RuleFlags;
use crate::cli::streams::tell;

pub(super) const AFTER_HELP: &str = "\
Examples:
  mylly check -- ./my-engine
  mylly check --for match -- python3 engine.py
  mylly check --proto sanmill -- tgf mill uci

Exit status: 0 if no step fails, 1 if any does, 2 for bad usage.";

const FORMAT_VERSION: u32 = 1;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The engine's dialect: uci, ugi, gbgp or sanmill
    #[arg(long, value_name = "DIALECT", default_value = "uci", value_parser = parse_dialect)]
    proto: Dialect,
    #[command(flatten)]
    rules: RuleFlags,
    /// Run only this step; may be given several times
    #[arg(long = "step", value_name = "NAME", value_parser = PossibleValuesParser::new(conformance::step_names()))]
    steps: Vec<String>,
    /// Run the steps that a match needs, or those and the ones that only a GUI does
    #[arg(long = "for", value_name = "USE", default_value = "gui", conflicts_with = "steps", ignore_case = true, value_parser = parse_use())]
    purpose: Use,
    /// Milliseconds by which the engine may overstep its time [default: 200]
    #[arg(long, value_name = "MS", value_parser = engine_words::parse_margin)]
    margin: Option<u64>,
    /// Seconds that the engine may take to answer
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = engine_words::parse_timeout)]
    timeout: u64,
    /// Show the exchange of every step, not only of those that fail
    #[arg(long, short)]
    verbose: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The engine and its arguments
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

fn parse_use() -> impl TypedValueParser<Value = Use> {
    PossibleValuesParser::new(["match", "gui"]).map(|name| match &*name.to_lowercase() {
        "match" => Use::Match,
        _ => Use::Gui,
    })
}

#[derive(Serialize)]
struct Summary<'a> {
    version: u32,
    proto: &'a str,
    ok: bool,
    passed: usize,
    failed: usize,
    skipped: usize,
    steps: &'a [Finding],
}

pub(super) fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    let spec = EngineSpec {
        cmd: args.command.remove(0),
        args: args.command,
        proto: args.proto,
        margin_ms: args.margin,
        timeout_ms: Some(args.timeout),
        ..EngineSpec::default()
    };
    let rules = args.rules.or_standard();
    if let Err(why) = args.proto.options_for(&rules) {
        tell(&format!(
            "error: the engine cannot be told to play {rules}: {why}"
        ));
        return Ok(2.into());
    }
    let mut findings = Vec::new();
    for finding in conformance::examine(&spec, rules, &args.steps, args.purpose) {
        if !args.json {
            print_keeping_status(&describe(&finding, args.verbose))?;
        }
        findings.push(finding);
    }
    let count = |status| findings.iter().filter(|it| it.status == status).count();
    let [passed, failed, skipped] = [Status::Passed, Status::Failed, Status::Skipped].map(count);
    let summary = Summary {
        version: FORMAT_VERSION,
        proto: args.proto.name(),
        ok: failed == 0,
        passed,
        failed,
        skipped,
        steps: &findings,
    };
    print_keeping_status(&if args.json {
        json_line(&summary)?
    } else {
        let mut failures = findings.iter().filter(|it| it.status == Status::Failed);
        let note = match failed > 0 && failures.all(|it| it.needed_for == Use::Gui) {
            true => "\nOnly a GUI needs the steps that failed. --for match leaves them out.",
            false => "",
        };
        format!("{note}\n{passed} passed, {failed} failed, {skipped} skipped")
    })?;
    Ok(u8::from(!summary.ok).into())
}

fn describe(finding: &Finding, verbose: bool) -> String {
    let Finding { name, expects, .. } = finding;
    let detail = printable(finding.detail.as_deref().unwrap_or_default());
    let purpose = match finding.needed_for {
        Use::Match => "match",
        Use::Gui => "gui",
    };
    let name = format!("{name:22}  {purpose:5}");
    let mut text = match finding.status {
        Status::Passed => format!("pass  {name}  {expects}"),
        Status::Skipped => format!("skip  {name}  {detail}"),
        Status::Failed => format!("FAIL  {name}  {expects}\n      {detail}"),
    };
    if verbose || finding.status == Status::Failed {
        text.extend(finding.exchange.iter().flat_map(|it| ["\n        ", it]));
    }
    text
}
