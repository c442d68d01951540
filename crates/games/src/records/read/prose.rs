//! Tells moves from the titles, letters and page text that get pasted around them.

use mylly_rules::notation::moves::numbered_point;
use mylly_rules::{Color, Move};

use super::numbering::Numbering;
use crate::records::lexer::{Lexeme, MoveNumber, Token, lex};
use crate::records::{GameResult, tags};

/// These words may stand among the moves of a list, and do not make a line prose.
const FILLERS: [&str; 20] = [
    "white", "black", "win", "wins", "won", "lose", "loses", "lost", "draw", "drawn", "agreed",
    "resign", "resigns", "resigned", "result", "on", "time", "game", "txt", "",
];

/// What the lines above lead the reader to expect.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ProseContext {
    pub(super) numbering: Numbering,
    pub(super) has_tags: bool,
    /// Whether a result has just ended a game.
    pub(super) after_result: bool,
    /// How many brackets are open.
    pub(super) depth: usize,
    /// Whether the game so far numbers its points, if it has moves.
    pub(super) numeric: Option<bool>,
}

fn letters(word: &str) -> String {
    let word = word.trim_matches(|letter: char| !letter.is_alphanumeric());
    word.to_lowercase()
}

pub(super) fn is_filler(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.all(|word| FILLERS.contains(&letters(word).as_str()))
}

pub(super) fn is_prose(lexeme: &Lexeme) -> bool {
    lexeme.token == Token::Word && !lexeme.nested && !is_filler(lexeme.text)
}

/// Whether `text` is what a slip of the finger makes of a placement, such as `bb` or `d`.
pub(super) fn is_slip(text: &str) -> bool {
    let is_name = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
    let word = letters(text);
    let is_word = is_name || ["be", "by", "do", "go"].contains(&&*word);
    !is_word && word.starts_with(|c| matches!(c, 'a'..='g')) && word.chars().count() <= 2
}

/// Whether a semicolon in a list parts moves, given the `text` after it. The last one on a line
/// may still begin a sentence.
pub(super) fn continues_list(text: &str) -> bool {
    if text.contains(';') {
        return true;
    }
    let mut lexemes = lex(text);
    settle(&mut lexemes, ProseContext::default());
    let counts = LexemeCounts::of(&lexemes);
    counts.words <= counts.moves || is_slip(text.trim())
}

pub(super) fn side_named(text: &str) -> Option<Color> {
    let word = letters(text);
    Color::BOTH.into_iter().find(|side| side.word() == word)
}

/// Whether these two words are the `Quick Jump` that ends the moves on a page of GoldToken's.
pub(super) fn begins_page_text(pair: &[Lexeme]) -> bool {
    pair[0].text.eq_ignore_ascii_case("quick") && letters(pair[1].text) == "jump"
}

/// Whether a line is surely the first of a game, even amid page text.
pub(super) fn opens_game(lexemes: &[Lexeme]) -> bool {
    let is_placement = |it: &Lexeme| matches!(it.token, Token::Move(turn) if turn.is_placement());
    match lexemes {
        [first, second, ..] if first.opens() => second.token.is_move(),
        _ => lexemes.len() >= 4 && lexemes[..4].iter().all(is_placement),
    }
}

/// The result that a whole sentence such as `White resigns.` gives.
pub(super) fn closing_result(text: &str) -> Option<GameResult> {
    let words: Vec<_> = text.split_whitespace().take(5).map(letters).collect();
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let result = match words.strip_suffix(&["on", "time"]).unwrap_or(&words) {
        [name, "win" | "wins" | "won"] => side_named(name).map(GameResult::Win),
        [name, "resign" | "resigns" | "resigned"] | [name, "lose" | "loses" | "lost"] => {
            side_named(name).map(|loser| GameResult::Win(!loser))
        }
        ["draw" | "drawn"] | ["draw", "agreed"] | ["game", "drawn"] => Some(GameResult::Draw),
        ["result", score] => Some(crate::records::lexer::result(score).ok()?.1),
        _ => None,
    };
    result.or_else(|| old_sanmill_result(text))
}

/// The result in old Sanmill's last line, such as `Time over. Player2 win!`. Player 1 begins.
fn old_sanmill_result(text: &str) -> Option<GameResult> {
    let text = Some(text).filter(|it| it.len() < 100).map(tags::letters)?;
    let text = text.split("because").next()?.trim_end_matches("thegame");
    let draws = ["indraw", "itsadraw", "ruledraw", "repetitiondraw"];
    if draws.iter().any(|it| text.ends_with(it)) {
        return Some(GameResult::Draw);
    }
    match text.rsplit_once("player")?.1 {
        "1win" | "1wins" | "2giveup" | "2resigns" => Some(GameResult::Win(Color::White)),
        "2win" | "2wins" | "1giveup" | "1resigns" => Some(GameResult::Win(Color::Black)),
        _ => None,
    }
}

/// Marks what stands in brackets, and returns how many stay open. Decides what each number with
/// no dot is: a move's number, a placement or a mere word.
pub(super) fn settle(lexemes: &mut [Lexeme], context: ProseContext) -> usize {
    let (mut lettered, mut numeric, mut previous, mut depth) = (0, 0, Token::Open, context.depth);
    for lexeme in &mut *lexemes {
        lexeme.nested = depth > 0;
        depth += usize::from(lexeme.token == Token::Open);
        depth = depth.saturating_sub(usize::from(lexeme.token == Token::Close));
        lettered += usize::from(matches!(lexeme.token, Token::Move(_)));
        let is_numeric = matches!(lexeme.token, Token::Bare(_) | Token::Numeric(_));
        numeric += usize::from(is_numeric && previous != Token::Word);
        if !is_numeric {
            previous = lexeme.token;
        }
    }
    let is_numeric = match context.numeric {
        Some(false) if !lexemes.iter().any(Lexeme::opens) => false,
        Some(true) if lettered == 0 => true,
        _ => numeric > lettered,
    };
    for index in 0..lexemes.len() {
        let mut after = lexemes[index + 1..].iter().map(|next| next.token);
        // The bracket of `1) d6`.
        let next = after.next().and_then(|next| match next {
            Token::Close => after.next(),
            _ => Some(next),
        });
        let is_title = |it: &Lexeme| ["game", "player", "round"].contains(&&*letters(it.text));
        lexemes[index].token = match lexemes[index].token {
            Token::Bare(_) if lexemes[..index].last().is_some_and(is_title) => Token::Word,
            Token::Bare(number @ ..100) if is_numeric => numbered_point(number)
                .map_or(Token::Misspelt, |point| Token::Numeric(Move::place(point))),
            Token::Bare(number) if next.is_some_and(Token::is_move) => {
                Token::Number(MoveNumber::new(number, false))
            }
            Token::Bare(_) => Token::Word,
            Token::Numeric(_) if !is_numeric => Token::Word,
            token => token,
        };
    }
    depth
}

/// Where the moves begin among `lexemes`, or `None` if they are all prose.
pub(super) fn start_of_moves(lexemes: &[Lexeme], context: ProseContext) -> Option<usize> {
    let (line, numbering, mut start) = (LexemeCounts::of(lexemes), context.numbering, 0);
    for words in lexemes.split(is_prose) {
        let mut run = LexemeCounts::of(words);
        let before_moves = words.iter().take_while(|it| !it.is_move());
        run.label = before_moves.filter_map(Lexeme::label).last();
        let opening = words.iter().position(Lexeme::opens);
        let begins = match (start, run.label) {
            (0, _) => context.depth > 0 || leads(words, &run, &line, context),
            (_, Some(label)) if numbering.has_begun() => {
                run.moves >= 2 && numbering.compare(label).is_eq()
            }
            _ if numbering.last().is_some() || opening.is_some() => false,
            _ if letters(lexemes[start - 1].text) == "moves" => {
                run.lettered > 0 && !numbering.has_begun()
            }
            // A name before a line of moves must not hide them.
            _ if numbering.has_begun() => start <= 2 && run.lettered > line.words,
            _ => run.lettered >= 4,
        };
        if begins {
            return Some(start);
        } else if let Some(offset) = opening.filter(|&at| LexemeCounts::of(&words[at..]).turns >= 2)
        {
            return Some(start + offset);
        }
        start += words.len() + 1;
    }
    None
}

/// Whether a line is one of moves, given the `run` of it that comes before any prose.
fn leads(
    lexemes: &[Lexeme],
    run: &LexemeCounts,
    line: &LexemeCounts,
    context: ProseContext,
) -> bool {
    let (numbering, is_whole) = (context.numbering, line.words == 0);
    let is_unnumbered = numbering.last().is_none() && line.label.is_none();
    if is_unnumbered && line.lettered >= line.words.max(1) && line.slips == line.words {
        return true;
    }
    let Some(first) = lexemes.first() else {
        return false;
    };
    // A remark is about a turn that the numbers have passed: `2... g4 was better`, or `g4 wins`.
    let is_past = match run.label {
        Some(label) if label.opens() && line.turns >= 2 => false,
        Some(label) if context.after_result => label.opens() && !is_whole && run.moves > 0,
        Some(label) => numbering.compare(label).is_lt(),
        None => first.is_turn() && line.label.is_none() && !numbering.has_room(),
    };
    let is_loose_word = |it: &Lexeme| it.token == Token::Word && !it.nested;
    let has_words = lexemes.iter().any(is_loose_word);
    if is_past && line.moves <= (3 * line.words).max(has_words.into()) {
        return false;
    }
    let mostly_moves = run.lettered > 0 && (line.moves > line.words || run.moves >= 3);
    let has_moves =
        run.valid > 0 || is_whole && run.moves > 0 || line.lettered >= line.words.max(1);
    if run.label.is_some_and(|it| it.number <= 1) && has_moves || mostly_moves {
        return true;
    }
    let is_word = first.token == Token::Word;
    if numbering.has_begun() {
        let is_next = |label| numbering.compare(label).is_eq();
        return (is_whole || run.label.is_some_and(is_next)) && (run.moves > 0 || !is_word)
            || run.valid > line.words
            || first.is_result()
            || first.token == Token::Open;
    }
    let only = |wanted: fn(&Lexeme) -> bool| lexemes.iter().all(wanted);
    let is_numeric_game = run.valid >= 4 && run.valid == run.moves && !counts_up(lexemes);
    is_whole
        && (only(|it| matches!(it.token, Token::Comment | Token::OpenComment))
            || only(|it| it.opens())
            || is_numeric_game
            || run.label.is_some() && run.lettered + run.valid / 2 > 0
            || context.has_tags && (run.moves > 0 || !is_word))
}

/// How many of `lexemes`, which begin with prose, are a remark. It takes in the moves that the
/// numbers leave no room for: `but g4 held` in `2. d2 b4 but g4 held 3. a1`.
pub(super) fn remark_length(lexemes: &[Lexeme], numbering: Numbering) -> usize {
    let goes_on = |at: usize| match lexemes[at].label() {
        Some(label) if label.opens() => lexemes.get(at + 2).is_some_and(Lexeme::is_turn),
        Some(label) => numbering.compare(label).is_ge(),
        None => lexemes[at].is_result() || lexemes[at].token == Token::OpenComment,
    };
    let words = lexemes.iter().position(|it| it.token != Token::Word);
    let words = words.unwrap_or(lexemes.len());
    let is_remark = lexemes.get(words).is_some_and(|next| match next.label() {
        Some(_) => numbering.last().is_some(),
        None => next.is_turn() && !numbering.has_room(),
    });
    let end = (words..lexemes.len()).find(|&at| !is_remark || goes_on(at));
    end.unwrap_or(lexemes.len())
}

/// Whether these are a page's links to moves 1, 2, 3 and so on.
fn counts_up(lexemes: &[Lexeme]) -> bool {
    let number = |lexeme: &Lexeme| lexeme.text.parse::<u32>().ok();
    let mut pairs = lexemes.windows(2);
    pairs.all(|pair| number(&pair[0]).is_some_and(|n| n.checked_add(1) == number(&pair[1])))
}

/// What some lexemes hold, outside brackets.
#[derive(Default)]
pub(super) struct LexemeCounts {
    /// Misspelt ones too.
    pub(super) moves: usize,
    valid: usize,
    /// Valid moves that are more than a capture.
    turns: usize,
    lettered: usize,
    pub(super) words: usize,
    slips: usize,
    pub(super) label: Option<MoveNumber>,
}

impl LexemeCounts {
    pub(super) fn of(lexemes: &[Lexeme]) -> Self {
        let mut counts = Self::default();
        for it in lexemes {
            counts.label = counts.label.or(it.label());
            counts.moves += usize::from(it.is_move());
            counts.valid += usize::from(it.played().is_some());
            counts.turns += usize::from(it.played().is_some() && it.is_turn());
            counts.lettered += usize::from(matches!(it.token, Token::Move(_)) && !it.nested);
            counts.words += usize::from(is_prose(it));
            counts.slips += usize::from(is_prose(it) && is_slip(it.text));
        }
        counts
    }
}

/// Drops the marks of a quoted letter or a bulleted list.
pub(super) fn without_bullet(text: &str) -> &str {
    let text = text.trim_start_matches(['>', ' ', '\t']);
    let mut bullets = ["* ", "- ", "• "].into_iter();
    let item = bullets.find_map(|bullet| text.strip_prefix(bullet));
    item.unwrap_or(text).trim_start()
}
