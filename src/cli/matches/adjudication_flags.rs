//! The flags that end games early, as fastchess spells them.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use crate::arena::{Adjudication, Conventions, DrawRule, ResignRule, TableResults, TableRule};

#[derive(clap::Args)]
#[command(next_help_heading = "Adjudication")]
pub(super) struct AdjudicationFlags {
    /// End a game once all men are placed and the tables in this folder are sure of its result
    #[arg(long, value_name = "DIR")]
    tb: Option<PathBuf>,
    /// Use the tables only with at most this many men on the board, both sides together
    #[arg(long, value_name = "N", requires = "tb", value_parser = value_parser!(u32).range(6..))]
    tbpieces: Option<u32>,
    /// The results that the tables may give [default: both]
    #[arg(long, value_name = "RESULTS", requires = "tb", ignore_case = true, value_parser = parse_results())]
    tbadjudicate: Option<TableResults>,
    /// A side loses when its score stays this far below zero: score=CP [movecount=1] [twosided=false]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    resign: Option<Vec<String>>,
    /// A game is drawn when both scores stay this near to zero: [movenumber=N] [movecount=1] [score=0]; with no movenumber, only once all men are placed
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    draw: Option<Vec<String>>,
    /// A game is drawn after this many moves of each side, not counting the opening
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    maxmoves: Option<u32>,
}

impl AdjudicationFlags {
    pub(super) fn read(&self, conventions: Conventions) -> Result<Adjudication, String> {
        let folder = self.tb.as_ref().map(|path| path.to_str());
        let folder = folder.map(|name| name.ok_or("--tb: the folder's name is not UTF-8"));
        Ok(Adjudication {
            tb: folder.transpose()?.map(|folder| TableRule {
                folder: folder.to_owned(),
                pieces: self.tbpieces,
                adjudicate: self.tbadjudicate.unwrap_or_default(),
            }),
            resign: read_words("--resign", &self.resign, ResignRule::parse)?,
            draw: read_words("--draw", &self.draw, |words| {
                DrawRule::parse(words, conventions)
            })?,
            maxmoves: self.maxmoves,
        })
    }
}

/// Reads the `KEY=VALUE` words of `flag`, if it was given.
pub(super) fn read_words<'a, T>(
    flag: &str,
    words: &'a Option<Vec<String>>,
    parse: impl FnOnce(Vec<&'a str>) -> Result<T, String>,
) -> Result<Option<T>, String> {
    let words = (words.as_ref()).map(|words| words.iter().map(String::as_str).collect());
    let parsed = words.map(parse).transpose();
    parsed.map_err(|why| format!("{flag}: {why}"))
}

fn parse_results() -> impl TypedValueParser<Value = TableResults> {
    let names = PossibleValuesParser::new(["win_loss", "draw", "both"]);
    names.map(|name| match &*name.to_lowercase() {
        "win_loss" => TableResults::WinLoss,
        "draw" => TableResults::Draw,
        _ => TableResults::Both,
    })
}
