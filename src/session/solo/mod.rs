//! Sinking a fleet that does not fire back, against par: the daily's, or a friend's challenge.

mod challenge;
pub(crate) mod daily;

use jiff::civil::Date;

pub(crate) use challenge::Challenge;

use super::preferences::Preferences;
use super::record::{Opponent, Record};
use super::{LiveGame, Reply, Request, Versus};
use crate::game::{Fleet, Game};

/// One try at sinking the daily's fleet or a challenge's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Attempt {
    pub(crate) source: Source,
    /// A second try is practice. So is a try at an earlier day's fleet, or at one's own challenge.
    pub(crate) is_practice: bool,
    /// The shots that the Admiral needs, once they have been worked out.
    pub(crate) par: Option<usize>,
}

/// Where the fleet comes from. It is displayed as in a save: `daily 2026-03-01`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub(crate) enum Source {
    #[strum(to_string = "daily {0}")]
    Daily(Date),
    #[strum(to_string = "challenge {0}")]
    Challenge(Challenge),
}

impl Source {
    pub(crate) fn fleet(self) -> Fleet {
        match self {
            Self::Daily(date) => daily::fleet(date),
            Self::Challenge(challenge) => challenge.fleet(),
        }
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Daily(_) => "Daily",
            Self::Challenge(_) => "Challenge",
        }
    }
}

/// The opponent that never fires.
#[derive(Debug)]
pub(super) struct Solo;

impl Solo {
    /// Asks for the fleet's par, unless the record has it already.
    pub(super) fn start(live: &mut LiveGame) -> Self {
        if let Some(Attempt { source, par: None, .. }) = live.record.attempt() {
            live.request(Request::FindPar(source.fleet()));
        }
        Self
    }
}

impl Versus for Solo {
    fn on_placed(&mut self, live: &mut LiveGame) {
        if let Some(challenge) = live.record.challenge_made() {
            live.request(Request::KeepChallenge(challenge));
        }
    }

    fn receive(&mut self, reply: Reply, live: &mut LiveGame) {
        if let (Reply::Par(par), Opponent::Solo(attempt)) = (reply, &mut live.record.opponent) {
            attempt.par = Some(par);
            live.save();
        }
    }

    /// The same fleet again, for practice.
    fn rematch(&mut self, _: u64, _: &Preferences, live: &mut LiveGame) {
        let Some(&last) = live.record.attempt() else { return };
        let opponent = Opponent::Solo(Attempt { is_practice: true, ..last });
        let game = Game::solo(last.source.fleet());
        live.begin(Record::new(game, live.record.names.clone(), opponent));
        Self::start(live);
    }
}
