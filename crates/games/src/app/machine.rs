//! The state machine itself: what each input does.

use std::mem::take;

use mylly_rules::Rules;

use super::game::{Action, CurrentGame};
use super::line::Snapshot;
use super::messages::Hello;
use super::pack::write_pack;
use super::records::{Reading, RecordJson};
use super::training::offered_topics;
use super::{Effect, Fallible, Input, Job, Library, Now, Reply, Request, SavedFile, Settings};
use crate::play::{MAX_LEVEL, explain_rules};
use crate::records::{GameResult, Record, RecordFormat};
use crate::words::{Catalogue, Phrase};

pub struct App {
    settings: Settings,
    /// The driver brings it up to date before each request that [reads it](Request::reads_library).
    pub library: Library,
    game: CurrentGame,
    /// This is the version of the game that was last published.
    published: u64,
    /// Nobody sees a change to the game before it is saved.
    is_saving: bool,
    /// The latest request is still to be answered with the game.
    owes_game: bool,
    effects: Vec<Effect>,
}

impl App {
    /// Goes on with the game that was played last, unless it is over or has other rules than asked.
    /// The first input should be [`Input::Wake`].
    pub fn new(settings: Settings, library: Library, now: &Now) -> Self {
        let rules = settings.rules;
        let mut app = Self {
            game: CurrentGame::first(rules.unwrap_or_default(), &now.date),
            settings,
            library,
            published: 0,
            is_saving: false,
            owes_game: false,
            effects: Vec::new(),
        };
        if let Some(file) = app.library.games.first()
            && let Ok(record) = file.read()
            && record.result == GameResult::Unfinished
            && rules.is_none_or(|it| it == *record.rules())
        {
            app.resume(file.id.clone(), record, now);
        }
        app
    }

    pub fn handle(&mut self, now: &Now, input: Input) -> Vec<Effect> {
        // No flag may fall in a game that has gone on elsewhere.
        if let Input::Changed(record) = &input {
            self.follow_file(record, now);
        }
        self.game.excuse_late_search(now.time);
        if self.game.session.advance_clock(now.time) {
            self.commit(now);
        }
        match input {
            Input::Request(request) => {
                let effect = self.answer(request, now);
                let effect = effect.unwrap_or_else(|why| Some(Effect::Reply(Reply::refusal(why))));
                self.owes_game = effect.is_none();
                self.effects.extend(effect);
            }
            Input::Searched(version, chosen) if version == self.game.version => {
                self.game.take_engine_move(chosen);
                self.commit(now);
            }
            Input::Saved(version, file) if version == self.game.version => {
                if matches!((&self.game.file, &file), (Ok(Some(old)), Ok(Some(new))) if old != new)
                {
                    self.game.notice = Some(Phrase::new("notice-forked"));
                }
                (self.game.file, self.is_saving) = (file, false);
            }
            Input::Restarted(name) => {
                self.game.notice = Some(Phrase::new("notice-restarted").with("name", name));
            }
            Input::Wake | Input::Changed(_) | Input::Searched(..) | Input::Saved(..) => {}
        }
        let (game, effects) = (&mut self.game, &mut self.effects);
        if !self.is_saving {
            let view = || Reply::Game(game.view(now.time).into());
            effects.extend(take(&mut self.owes_game).then(view).map(Effect::Reply));
            effects.extend(
                (self.published < game.version)
                    .then(view)
                    .map(Effect::Publish),
            );
            self.published = game.version;
        }
        let search = game.due_search(&self.settings, now.time);
        effects.extend(search.map(|it| Effect::Search(game.version, it.into())));
        effects.extend(game.next_event().map(Effect::WakeAt));
        take(effects)
    }

    /// Returns `None` if the reply is the game that is being played.
    fn answer(&mut self, request: Request, now: &Now) -> Fallible<Option<Effect>> {
        let run = |job| Ok(Some(Effect::Run(job)));
        let record = |record: Record| RecordJson::of(&record).map(|it| Reply::Record(Some(it)));
        let reply = match request {
            Request::Hello => Reply::Hello(self.hello()),
            Request::Words(languages) => Reply::Words(Catalogue::choose(&languages)),
            Request::Rules(rules) => Reply::Rules(explain_rules(&rules.parse()?)),
            Request::State(line) => Reply::State(Snapshot::of(&line.game()?).into()),
            Request::Played => record(self.game.session.saved_record())?,
            Request::Library => {
                let library = self.library.clone();
                return later(move || Ok(Reply::Library(library.list())));
            }
            Request::Open(id) => record(self.library.open(&id)?)?,
            Request::Study => match self.library.analyses.first().map(SavedFile::read) {
                Some(Ok(latest)) => record(latest)?,
                _ => Reply::Record(None),
            },
            Request::Upload(bytes) => return run(Job::Upload(bytes)),
            Request::Paste { text, rules } => {
                let rules = rules.parse()?;
                return later(move || Reading::of_paste(&text, rules).map(Reply::Reading));
            }
            Request::Pgn(record) => Reply::Pgn(RecordFormat::Pgn.text(&record.read()?)),
            Request::Save { replaces, record } => {
                let replaces = replaces.and_then(|it| it.read().ok()).map(Box::new);
                let record = record.read()?.into();
                return Ok(Some(Effect::SaveAnalysis { replaces, record }));
            }
            Request::Delete(id) if self.library.analyses.iter().any(|it| it.id == id) => {
                return Ok(Some(Effect::DeleteAnalysis(id)));
            }
            Request::Delete(_) => return Err("there is no such analysis".into()),
            Request::Advise(question) => {
                return run(Job::Advise(question.line.game()?.into(), question));
            }
            Request::Review(record) => return run(Job::Review(record)),
            Request::Puzzle(choice) => return run(Job::Puzzle(choice)),
            Request::Pack(puzzles) => {
                let date = now.date.clone();
                return later(move || write_pack(&puzzles, &date).map(Reply::Pgn));
            }
            Request::Solve(order) => return run(Job::Solve(order)),

            Request::Follow => return Ok(None),
            Request::Act { version, action } => {
                if version != self.game.version && matches!(action, Action::Move(_)) {
                    return Err(Phrase::new("moved-on").into());
                }
                self.game.act(action, &self.settings)?;
                self.commit(now);
                return Ok(None);
            }
            Request::Begin(new) => {
                self.replace_game(CurrentGame::new(new, &self.settings, &now.date)?, None, now);
                return Ok(None);
            }
            Request::Resume(id) => {
                let record = self.library.saved_game(&id)?;
                if !matches!(&self.game.file, Ok(Some(own)) if *own == id) {
                    self.resume(id, record, now);
                }
                return Ok(None);
            }
        };
        Ok(Some(Effect::Reply(reply)))
    }

    fn hello(&self) -> Hello {
        Hello {
            engines: self
                .settings
                .engines
                .iter()
                .map(|it| it.0.clone())
                .collect(),
            presets: Rules::presets().collect(),
            solvable: self.library.solvable.clone(),
            levels: MAX_LEVEL,
            rules: self.settings.rules.unwrap_or_default().to_string(),
            tables: self.library.has_tables,
            topics: offered_topics(self.library.solved_men),
            imported: self.library.imported_count(),
        }
    }

    fn resume(&mut self, id: String, record: Record, now: &Now) {
        let game = CurrentGame::resumed(id.clone(), record.clone(), &self.settings, &now.date);
        self.replace_game(game, Some((id, record.into())), now);
    }

    fn follow_file(&mut self, record: &Record, now: &Now) {
        if let Ok(Some(id)) = self.game.file.as_ref().map(Option::clone) {
            let game = (self.game).followed(id.clone(), record.clone(), &self.settings, &now.date);
            return self.replace_game(game, Some((id, record.clone().into())), now);
        }
        // The board has moves that it could not save, so each line needs a file of its own.
        self.effects.push(Effect::SwitchFile(None));
        self.game.notice = Some(Phrase::new("notice-forked"));
        self.commit(now);
    }

    /// The game until now stays in its file.
    fn replace_game(&mut self, game: CurrentGame, file: Option<(String, Box<Record>)>, now: &Now) {
        let old = std::mem::replace(&mut self.game, game);
        (self.game.number, self.game.version) = (old.number + 1, old.version);
        self.game.begin_turn(now.time);
        self.is_saving = false;
        self.effects.push(Effect::StopSearch);
        self.effects.push(Effect::SwitchFile(file));
    }

    /// After a change to the game, this calls off the engine, begins the next turn, and saves.
    fn commit(&mut self, now: &Now) {
        self.game.begin_turn(now.time);
        self.is_saving = true;
        let record = self.game.session.saved_record().into();
        self.effects.push(Effect::StopSearch);
        self.effects
            .push(Effect::SaveGame(self.game.version, record));
    }
}

/// Reading many games takes seconds, and no clock or move may wait for it.
fn later(read: impl FnOnce() -> Fallible<Reply> + Send + 'static) -> Fallible<Option<Effect>> {
    Ok(Some(Effect::Run(Job::Read(Box::new(read)))))
}
