//! Measuring bots over many games, on all cores.
//!
//! The games are cut into series of equal length, each with its own freshly started bots. A bot
//! may learn within a series, and no result depends on which thread played what.

mod archive;
mod dealer;
mod entrant;
mod placer;
mod referee;
mod report;
mod scorecard;
mod statistics;
mod tournament;

use std::ops::Range;

use anyhow::Result;

pub(crate) use archive::Archive;
pub(crate) use placer::{BuiltInPlacer, FleetFile, Placer};
pub(crate) use report::{Duel, Solo};
pub(crate) use tournament::{DEFAULT_SERIES, Tournament};

use crate::game::{PerSide, Side};
use crate::layout::Mode;
use crate::outside_bot::BotSpec;
use crate::system::progress::ProgressBar;
use dealer::Dealer;
use entrant::Entrant;
use scorecard::{Scorecard, Timing};
use tournament::{BotSlot, SeriesResults};

/// How many shots a bot needs to sink a fleet.
pub(crate) fn solo(tournament: &Tournament, bot: &BotSpec) -> Result<Solo> {
    let entrant = bot.clone();
    let results = tournament.play(move |tournament, games, progress| {
        solo_series(tournament, &entrant, lone_placer(tournament), games, progress)
    })?;
    Ok(Solo::new(tournament, lone_placer(tournament), bot, &results))
}

fn lone_placer(tournament: &Tournament) -> &Placer {
    tournament.placer.as_ref().unwrap_or(&Placer::BuiltIn(BuiltInPlacer::Mode(Mode::Random)))
}

/// How often each of two bots beats the other, when they take turns to fire first.
pub(crate) fn duel(tournament: &Tournament, bot: &BotSpec, rival: &BotSpec) -> Result<Duel> {
    let (one, other) = (bot.clone(), rival.clone());
    let results = tournament.play(move |tournament, games, progress| {
        duel_series(tournament, &one, &other, games, progress)
    })?;
    Ok(Duel::new(tournament, bot, rival, &results))
}

fn solo_series(
    tournament: &Tournament,
    bot: &BotSpec,
    placer: &Placer,
    games: Range<u32>,
    progress: &ProgressBar,
) -> Result<SeriesResults> {
    let mut entrant = Entrant::new(tournament, bot, BotSlot::Bot, &games);
    let mut dealer = Dealer::start(tournament, placer, "placer", &games)?;
    for number in games {
        let fleet = dealer.deal_target(number)?;
        let game = referee::solo(number, &mut entrant, fleet);
        dealer.tell_end(number, game.chart(Side::Second), game.winner() == Some(Side::Second))?;
        if let Some(archive) = &tournament.archive {
            archive.save_solo(number, entrant.name(), game)?;
        }
        progress.advance();
    }
    let (bot, placer) = (entrant.into_scorecard(), dealer.timing());
    Ok(SeriesResults { bot, rival: Scorecard::default(), placer })
}

fn duel_series(
    tournament: &Tournament,
    bot: &BotSpec,
    rival: &BotSpec,
    games: Range<u32>,
    progress: &ProgressBar,
) -> Result<SeriesResults> {
    let mut bot = Entrant::new(tournament, bot, BotSlot::Bot, &games);
    let mut rival = Entrant::new(tournament, rival, BotSlot::Rival, &games);
    // Each bot has its own dealer, so that a program that adapts has one opponent to adapt to.
    let mut dealers = Vec::new();
    if let Some(placer) = &tournament.placer {
        for slot in [BotSlot::Bot, BotSlot::Rival] {
            let label = format!("placer for {slot}");
            dealers.push((slot, Dealer::start(tournament, placer, &label, &games)?));
        }
    }
    for number in games {
        let mut fleets = PerSide::default();
        for (slot, dealer) in &mut dealers {
            let side = slot.side_in(number);
            fleets[side] = Some(dealer.deal_to(side, number)?);
        }
        let mut entrants = match BotSlot::Bot.side_in(number) {
            Side::First => PerSide::new(&mut bot, &mut rival),
            Side::Second => PerSide::new(&mut rival, &mut bot),
        };
        let game = referee::duel(number, &mut entrants, &tournament.rules, fleets);
        for (slot, dealer) in &mut dealers {
            let side = slot.side_in(number);
            dealer.tell_end(number, game.chart(side), game.winner() == Some(side))?;
        }
        if let Some(archive) = &tournament.archive {
            let rival_side = BotSlot::Rival.side_in(number);
            let names =
                PerSide::from_fn(|side| if side == rival_side { rival.name() } else { bot.name() });
            archive.save_duel(number, names, rival_side, game)?;
        }
        progress.advance();
    }
    let mut placer = Timing::default();
    for (_, dealer) in &dealers {
        placer.merge(dealer.timing());
    }
    Ok(SeriesResults { bot: bot.into_scorecard(), rival: rival.into_scorecard(), placer })
}
