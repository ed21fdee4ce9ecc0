//! Firing at a fleet that does not fire back.

use crate::game::Side;
use crate::session::live_game::LiveGame;
use crate::session::message::Request;
use crate::session::record::{Opponent, Record};

pub(in crate::session) fn start(live: &mut LiveGame) {
    if live.record.attempt().is_some_and(|attempt| attempt.par.is_none())
        && let Some(fleet) = live.game().fleet(Side::Second).cloned()
    {
        live.request(Request::FindPar(fleet));
    }
}

pub(in crate::session) fn take_par(par: usize, live: &mut LiveGame) {
    if let Opponent::Solo(attempt) = &mut live.record.opponent {
        attempt.par = Some(par);
        live.save();
    }
}

/// The same fleet again, for practice.
pub(in crate::session) fn rematch(live: &mut LiveGame) {
    if let Some(&attempt) = live.record.attempt() {
        let name = live.record.names[Side::First].clone();
        live.begin(Record::try_at(attempt.source, true, Some(name)));
        match attempt.par {
            Some(par) => take_par(par, live),
            None => start(live),
        }
    }
}
