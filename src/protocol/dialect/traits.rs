//! Finds each dialect's syntax, and answers questions from it.

use mylly_rules::util::options::{OptionError, OptionInfo};
use mylly_rules::{FullBoardEnd, Rules};

use super::syntax::{Assignments, Syntax};
use super::{Setting, gbgp, native, sanmill, ugi};
use crate::Dialect;

impl Dialect {
    pub(crate) const ALL: [Self; 4] = [Self::Uci, Self::Ugi, Self::Gbgp, Self::Sanmill];

    pub(super) fn syntax(self) -> &'static Syntax {
        match self {
            Self::Uci => &native::SYNTAX,
            Self::Ugi => &ugi::SYNTAX,
            Self::Gbgp => &gbgp::SYNTAX,
            Self::Sanmill => &sanmill::SYNTAX,
        }
    }

    /// `uci`, `ugi`, `gbgp` or `sanmill`.
    pub fn name(self) -> &'static str {
        self.syntax().name
    }

    /// The dialect of this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        (Self::ALL.into_iter()).find(|dialect| dialect.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn greeting(self) -> &'static str {
        self.syntax().greeting
    }

    pub(crate) fn splits_turns(self) -> bool {
        self.syntax().splits_turns
    }

    pub(crate) fn leaves_limit_to_engine(self) -> bool {
        self.syntax().leaves_limit_to_engine
    }

    pub(crate) fn reads_slowly(self) -> bool {
        self.syntax().reads_slowly
    }

    /// `rules` as this dialect's clients referee them.
    pub(crate) fn adapt(self, rules: Rules) -> Rules {
        let mut rules = rules.with_fine_points_of(&self.syntax().fine_points);
        // Sanmill has no loss for the side on turn. It is White, unless something upsets the order.
        if self == Self::Sanmill && rules.full_board() == FullBoardEnd::Loss {
            rules.set_full_board(FullBoardEnd::WhiteLoses);
        }
        rules
    }

    /// The options that this dialect's clients expect to be offered.
    pub(crate) fn own_options(self) -> Vec<OptionInfo> {
        (self.syntax().own_options)()
    }

    pub(crate) fn read_option(
        self,
        name: &str,
        value: &str,
    ) -> Option<Result<Setting, OptionError>> {
        (self.syntax().read_option)(name, value)
    }

    /// The options that make an engine of this dialect play by `rules`, or why none can.
    #[doc(hidden)]
    pub fn options_for(self, rules: &Rules) -> Result<Assignments, String> {
        (self.syntax().write_rules)(rules)
    }
}
