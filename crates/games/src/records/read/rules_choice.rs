//! Which rules a draft is played by.

use mylly_rules::Rules;
use mylly_rules::util::text::quoted;

use super::draft::Draft;
use crate::records::Remark;
use crate::records::tags::ROSTER;
use crate::records::variant::{CUSTOM, is_no_variant, rules_named, variant_named};
use crate::words::Phrase;

impl Draft {
    /// The rules that the game names, and others that the name may mean too.
    pub(super) fn named_rules(&self) -> Option<Result<(Rules, Option<Rules>), Remark>> {
        let variant = self.tag("Variant").and_then(|it| variant_named(&it.text));
        let own = self
            .tag("Rules")
            .or(self.switches.as_ref())
            .and_then(|tag| {
                let rules = rules_named(&tag.text, variant.unwrap_or_default().0)?;
                let fault =
                    |why| Remark::detailed(tag.line, "bad-rules", format!("bad rules: {why}"));
                Some(rules.map(|rules| (rules, None)).map_err(fault))
            });
        own.or(variant.map(Ok))
    }

    /// Whether the tags or the flags give regional rules, under which only a replay can tell where
    /// a turn ends.
    pub(super) fn may_be_regional(&self) -> bool {
        let named = self.named_rules().and_then(Result::ok).map(|it| it.0);
        named
            .or(self.assumed)
            .is_some_and(|it| it.as_classic().is_none())
    }

    pub(super) fn choose_rules(&self, notes: &mut Vec<Remark>) -> Result<Rules, Remark> {
        match self.named_rules().transpose()? {
            Some((rules, None)) => return Ok(rules),
            Some((theirs, Some(ours))) => return Ok(self.choose_between(theirs, ours, notes)),
            None => {}
        }
        let rules = self.assumed.unwrap_or_default();
        let variant = self.tag("Variant").filter(|it| !is_no_variant(&it.text));
        if let Some(tag) = self.tag("Rules").or(self.switches.as_ref()).or(variant) {
            let name = quoted(&tag.text);
            if !tag.text.eq_ignore_ascii_case(CUSTOM) && self.assumed.is_none() {
                let why = format!("mylly lacks the rules {name}; --rules names a preset to try");
                let phrase = Phrase::new("unknown-rules").with("name", name);
                return Err(Remark::new(tag.line, why).saying(phrase));
            }
            let why = format!("the rules {name} are not known, and are taken as {rules}");
            let phrase = Phrase::new("note-rules").with("name", name);
            notes.push(Remark::new(tag.line, why).saying(phrase.with("rules", rules.to_string())));
        }
        Ok(rules)
    }

    /// Chooses the rules for `[Variant "Morabaraba"]`. They are Sanmill's, unless mylly wrote the
    /// file or Sanmill's rules would change the game's moves or its result.
    fn choose_between(&self, theirs: Rules, ours: Rules, notes: &mut Vec<Remark>) -> Rules {
        let is_meant = |rules: &Rules| self.assumed.is_some_and(|it| it.plays_like(rules));
        if is_meant(&theirs) {
            return theirs;
        } else if is_meant(&ours) || self.was_written_by_mylly() {
            return ours;
        }
        let [new, old] = [theirs, ours].map(|it| self.record_under(it, &mut Vec::new()));
        match (new, old) {
            (Ok(_), Err(_)) => theirs,
            (Err(_), Err(_)) => ours,
            (Ok(new), Ok(old))
                if new.game.rules().draws.repetition_draws
                    && (&new.turns, new.result) == (&old.turns, old.result) =>
            {
                theirs
            }
            _ => {
                let why = format!("took the rules as {ours}, since the game does not fit {theirs}");
                notes.push(Remark::new(self.main.line, why));
                ours
            }
        }
    }

    /// mylly writes the whole roster and no `PlyCount`, and Sanmill never a `Variant` without one.
    fn was_written_by_mylly(&self) -> bool {
        let has = |name: &str| self.tags.contains_key(name);
        let is_from_sanmill = self.tag("Site").is_some_and(|it| it.text == "Sanmill");
        let has_our_tags = ROSTER.iter().all(|(name, _)| has(name)) && !has("PlyCount");
        has("MyllyPlay") || has_our_tags && !is_from_sanmill
    }
}
