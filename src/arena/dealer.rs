//! A placer at work for one series.

use std::ops::Range;
use std::time::Instant;

use anyhow::{Error, Result, anyhow};

use super::scorecard::Timing;
use super::{BuiltInPlacer, FleetFile, Placer, Tournament};
use crate::game::{Chart, Fleet, Side};
use crate::outside_bot::process::{BotRunner, Forfeit};
use crate::outside_bot::{Answer, Order};

/// Hands out a placer's fleets. A program that fails ends the run, since neither bot is to blame.
#[derive(Debug)]
pub(super) struct Dealer<'a> {
    tournament: &'a Tournament,
    source: FleetSource<'a>,
    timing: Timing,
}

#[derive(Debug)]
enum FleetSource<'a> {
    BuiltIn(BuiltInPlacer),
    File(&'a FleetFile),
    Program(BotRunner),
}

impl<'a> Dealer<'a> {
    pub(super) fn start(
        tournament: &'a Tournament,
        placer: &'a Placer,
        log_label: &str,
        games: &Range<u32>,
    ) -> Result<Self> {
        let source = match placer {
            Placer::BuiltIn(placer) => FleetSource::BuiltIn(*placer),
            Placer::File(file) => FleetSource::File(file),
            Placer::Program(command) => {
                let log = tournament.log_for(log_label, games);
                let runner = BotRunner::program_with(command, None, tournament.time_limit, log);
                FleetSource::Program(runner.map_err(|forfeit| anyhow!("the placer {forfeit}"))?)
            }
        };
        Ok(Self { tournament, source, timing: Timing::default() })
    }

    /// The fleet that a lone bot fires at.
    pub(super) fn deal_target(&mut self, game: u32) -> Result<Fleet> {
        self.deal(Side::First, game, game as usize)
    }

    /// One of a duel's two fleets.
    pub(super) fn deal_to(&mut self, side: Side, game: u32) -> Result<Fleet> {
        self.deal(side, game, 2 * game as usize + side as usize)
    }

    /// Tells a program how its fleet was fired at, so that it can hide the next one better.
    pub(super) fn tell_end(&mut self, game: u32, chart: &Chart, won: bool) -> Result<()> {
        let FleetSource::Program(runner) = &mut self.source else { return Ok(()) };
        let shots = chart.reports().iter().cloned().map(Order::Incoming);
        for order in shots.chain([Order::Over { won, fleet: None }]) {
            runner.send(&order).map_err(|forfeit| failure(game, &forfeit))?;
        }
        Ok(())
    }

    /// How long a program has taken over its fleets.
    pub(super) fn timing(&self) -> Timing {
        self.timing
    }

    fn deal(&mut self, side: Side, game: u32, dealt_before: usize) -> Result<Fleet> {
        let rules = &self.tournament.rules;
        match &mut self.source {
            FleetSource::BuiltIn(placer) => {
                Ok(placer.fleet(rules, self.tournament.fleet_seed(side, game))?)
            }
            FleetSource::File(file) => Ok(file.fleet(dealt_before)),
            FleetSource::Program(runner) => {
                let failed = |forfeit| failure(game, &forfeit);
                runner.send(&Order::Game(rules.clone())).map_err(failed)?;
                let asked = Instant::now();
                let Some(Answer::Fleet(fleet)) = runner.send(&Order::Place).map_err(failed)? else {
                    unreachable!("a runner answers place with a fleet");
                };
                self.timing.add(asked.elapsed());
                Ok(fleet)
            }
        }
    }
}

fn failure(game: u32, forfeit: &Forfeit) -> Error {
    anyhow!("in game {}, the placer {forfeit}", game + 1)
}
