//! Firing at a fleet that does not fire back.

use crate::game::Side;
use crate::session::live_game::LiveGame;
use crate::session::message::Request;
use crate::session::record::{Opponent, Record};

pub(in crate::session) fn start(live: &mut LiveGame) {
    if live.record.daily().is_some_and(|daily| daily.par.is_none())
        && let Some(fleet) = live.game().fleet(Side::Second).cloned()
    {
        live.request(Request::FindPar(fleet));
    }
}

pub(in crate::session) fn take_par(par: usize, live: &mut LiveGame) {
    if let Opponent::Daily(daily) = &mut live.record.opponent {
        daily.par = Some(par);
        live.save();
    }
}

/// The same fleet again, for practice.
pub(in crate::session) fn rematch(live: &mut LiveGame) {
    if let Some(&daily) = live.record.daily() {
        live.begin(Record::daily_try(
            daily.date,
            true,
            Some(live.record.names[Side::First].clone()),
        ));
        match daily.par {
            Some(par) => take_par(par, live),
            None => start(live),
        }
    }
}
