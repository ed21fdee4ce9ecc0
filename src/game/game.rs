//! A game between two sides: whose turn it is, which actions are allowed, and how the game ends.

use thiserror::Error;

use super::chart::{Chart, ImpossibleReport};
use super::{Fleet, PerSide, Report, Rules, Shot, Side, Span, Square, SquareSet, Turn};

/// One game, from placement to its end. It accepts or refuses each action, and a refusal changes
/// nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    fleets: PerSide<FleetState>,
    /// For each side, the chart of the sea where that side's own ships lie.
    charts: PerSide<Chart>,
    shots: Vec<Shot>,
    /// The side whose turn it is, or will be once both fleets are placed.
    shooter: Side,
    shots_left: usize,
    round: usize,
    ending: Option<Ending>,
    /// A forfeit is kept apart from `ending` and overrides it, because a false report may be found
    /// only after the game has ended.
    forfeit: Option<Ending>,
    /// How many of the first shots were copied from a grid, which does not give their order.
    unordered_shots: usize,
    /// In a game on paper, the shots that were fired between a wrong answer and its correction.
    /// The review does not judge them.
    pub(crate) misled: SquareSet,
}

/// What this game knows of one side's fleet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum FleetState {
    #[default]
    Unplaced,
    Known(Fleet),
    /// The fleet is on another machine or on paper, and only its reports are known here.
    Concealed,
    /// This side only shoots, and is never fired at.
    Absent,
}

impl Game {
    /// A game that waits for both fleets.
    pub fn new(rules: &Rules) -> Self {
        let mut game = Self {
            fleets: PerSide::default(),
            charts: PerSide::from_fn(|_| Chart::new(rules)),
            shots: Vec::new(),
            shooter: Side::First,
            shots_left: 0,
            round: 0,
            ending: None,
            forfeit: None,
            unordered_shots: 0,
            misled: SquareSet::default(),
        };
        game.begin_turn(Side::First);
        game
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        self.charts[Side::First].rules()
    }

    /// What both sides know about the sea where `owner`'s ships lie.
    pub fn chart(&self, owner: Side) -> &Chart {
        &self.charts[owner]
    }

    /// Who fires next: nobody before both fleets are placed, or after the end.
    pub fn turn(&self) -> Option<Side> {
        self.check_turn(self.shooter).ok().map(|()| self.shooter)
    }

    /// Who won, once the game is over.
    pub fn winner(&self) -> Option<Side> {
        self.ending().map(Ending::winner)
    }

    /// Gives a side its fleet, once.
    pub fn place(&mut self, side: Side, fleet: Fleet) -> Result<(), Refusal> {
        if fleet.rules() != self.rules() {
            return Err(Refusal::OtherRules);
        }
        self.set_fleet(side, FleetState::Known(fleet))
    }

    /// Every shot so far, oldest first.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// How many shots must be fired together now: one, unless the rules have volleys.
    pub fn shots_at_once(&self) -> usize {
        if self.rules().turn() == Turn::Volley { self.shots_left } else { 1 }
    }

    /// Fires a side's shot at the other's fleet. A volley takes [`Self::fire_all`].
    pub fn fire(&mut self, side: Side, square: Square) -> Result<Report, Refusal> {
        self.fire_all(side, &[square]).map(|mut reports| reports.remove(0))
    }

    /// Fires as many shots as [`Self::shots_at_once`] asks for, and answers them in order. Any that
    /// are left when the last ship sinks get no answer.
    ///
    /// ```
    /// use battleship::game::{Fleet, Game, Hits, Rules, Side, Turn};
    ///
    /// let rules = Rules::mini().with_turn(Turn::Volley).with_hits(Hits::Named);
    /// let mut game = Game::new(&rules);
    /// game.place(Side::First, Fleet::parse("A1-C1 A3-B3", &rules)?)?;
    /// game.place(Side::Second, Fleet::parse("D1-D3 A4-B4", &rules)?)?;
    ///
    /// let reports = game.fire_all(Side::First, &["a1".parse()?, "d2".parse()?])?;
    /// assert_eq!(reports[1].to_string(), "D2 hit Cruiser");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fire_all(&mut self, side: Side, squares: &[Square]) -> Result<Vec<Report>, Refusal> {
        self.check_shots(side, squares)?;
        let mut reports = Vec::new();
        for &square in squares {
            if self.ending.is_none() {
                let fleet = self.fleet(side.other()).ok_or(Refusal::Concealed)?;
                let report = fleet.answer(square, self.charts[side.other()].hits());
                self.advance(side, report.clone())?;
                reports.push(report);
            }
        }
        Ok(reports)
    }

    /// A game in which the first side fires at this fleet, and nobody fires back.
    pub(crate) fn solo(target: Fleet) -> Self {
        let game = Self::new(target.rules());
        Self { fleets: PerSide::new(FleetState::Absent, FleetState::Known(target)), ..game }
    }

    /// A solo game against a fleet that is known only by this chart. The order of the chart's first
    /// `unordered_shots` shots is not the order in which they were fired.
    pub(crate) fn on_paper(chart: &Chart, unordered_shots: usize) -> Self {
        let fleets = PerSide::new(FleetState::Absent, FleetState::Concealed);
        let mut game = Self { fleets, unordered_shots, ..Self::new(chart.rules()) };
        for report in chart.reports() {
            game.advance(Side::First, report.clone()).expect("the chart accepted this report");
        }
        game
    }

    /// How many of the first shots were copied from a grid, and so have no known order.
    pub(crate) fn unordered_shots(&self) -> usize {
        self.unordered_shots.min(self.shots.len())
    }

    /// Whether only the first side fires.
    pub(crate) fn is_solo(&self) -> bool {
        self.fleets[Side::First] == FleetState::Absent
    }

    /// A side's fleet, if it is placed and is known on this machine.
    pub(crate) fn fleet(&self, side: Side) -> Option<&Fleet> {
        if let FleetState::Known(fleet) = &self.fleets[side] { Some(fleet) } else { None }
    }

    /// Where a side's ships lie. There are no spans unless its fleet is known on this machine.
    pub(crate) fn spans(&self, side: Side) -> &[Span] {
        self.fleet(side).map_or(&[], Fleet::spans)
    }

    pub(crate) fn is_placed(&self, side: Side) -> bool {
        self.fleets[side] != FleetState::Unplaced
    }

    /// The shots left in this turn, which is more than one only in a salvo or a volley.
    pub(crate) fn shots_left(&self) -> usize {
        self.shots_left
    }

    /// The number of the current round, counted from one. A round is one turn of each side.
    pub(crate) fn round(&self) -> usize {
        self.round
    }

    /// How the game ended, if it is over.
    pub(crate) fn ending(&self) -> Option<&Ending> {
        self.forfeit.as_ref().or(self.ending.as_ref())
    }

    /// The side that resigned, even if a forfeit has since overridden the resignation.
    pub(crate) fn resigner(&self) -> Option<Side> {
        if let Some(Ending::Resignation { loser }) = self.ending { Some(loser) } else { None }
    }

    /// Notes that a side has placed its fleet on another machine.
    pub(crate) fn conceal(&mut self, side: Side) -> Result<(), Refusal> {
        self.set_fleet(side, FleetState::Concealed)
    }

    /// Takes back a side's fleet so that it can be placed afresh. Once any shot has been fired,
    /// this does nothing.
    pub(crate) fn withdraw(&mut self, side: Side) {
        if self.shots.is_empty() {
            self.fleets[side] = FleetState::Unplaced;
        }
    }

    /// Makes a concealed fleet known, unless it contradicts a report that was given for it.
    pub(crate) fn reveal(&mut self, side: Side, fleet: Fleet) -> Result<(), Refusal> {
        let mut hits = SquareSet::default();
        for said in self.charts[side].reports() {
            check_truth(&fleet, said, &hits)?;
            hits.extend(said.outcome.is_hit().then_some(said.square));
        }
        self.fleets[side] = FleetState::Known(fleet);
        Ok(())
    }

    /// Whether the side may now fire at this square, alone or as part of a volley.
    pub(crate) fn check_shot(&self, side: Side, square: Square) -> Result<(), Refusal> {
        self.check_turn(side)?;
        Ok(self.charts[side.other()].check_target(square)?)
    }

    /// Whether these are all the shots that the side must now fire at once, and all legal.
    pub(crate) fn check_shots(&self, side: Side, squares: &[Square]) -> Result<(), Refusal> {
        self.check_turn(side)?;
        for (index, &square) in squares.iter().enumerate() {
            self.check_shot(side, square)?;
            if squares[..index].contains(&square) {
                return Err(Refusal::Repeated(square));
            }
        }
        let (expected, found) = (self.shots_at_once(), squares.len());
        if found == expected { Ok(()) } else { Err(Refusal::ShotCount { expected, found }) }
    }

    /// Takes a shot that was answered elsewhere, checking it against the fleet if that is known.
    pub(crate) fn apply(&mut self, side: Side, report: Report) -> Result<(), Refusal> {
        self.check_shot(side, report.square)?;
        if let Some(fleet) = self.fleet(side.other()) {
            check_truth(fleet, &report, self.charts[side.other()].hits())?;
        }
        self.advance(side, report)
    }

    pub(crate) fn resign(&mut self, loser: Side) -> Result<(), Refusal> {
        if self.ending().is_some() {
            return Err(Refusal::Over);
        }
        self.ending = Some(Ending::Resignation { loser });
        Ok(())
    }

    /// Undoes any resignation, and returns the side that had resigned.
    pub(crate) fn take_back_resignation(&mut self) -> Option<Side> {
        let resigner = self.resigner()?;
        self.ending = None;
        Some(resigner)
    }

    /// Ends the game against a side that broke the rules, however it may have ended before.
    pub(crate) fn forfeit(&mut self, loser: Side, reason: String) {
        self.forfeit = Some(Ending::Forfeit { loser, reason });
    }

    pub(crate) fn take_back_forfeit(&mut self) {
        self.forfeit = None;
    }

    /// The shots of a side's latest turn. With nobody firing back, a turn is one shot.
    pub(crate) fn last_turn(&self, side: Side) -> &[Shot] {
        let mut turns = self.shots.chunk_by(|one, next| one.by == next.by && !self.is_solo());
        turns.rfind(|turn| turn[0].by == side).unwrap_or_default()
    }

    /// The game as it stood after its first `shots` shots.
    pub(crate) fn rewound(&self, shots: usize) -> Self {
        let mut game = Self { fleets: self.fleets.clone(), ..Self::new(self.rules()) };
        for Shot { by, report } in self.shots.iter().take(shots) {
            game.advance(*by, report.clone()).expect("these shots were accepted once");
        }
        game
    }

    /// The index of the first shot of the volley that the shot at `index` was part of. Under rules
    /// without volleys, that is `index` itself.
    pub(crate) fn volley_start(&self, index: usize) -> usize {
        match self.shots.get(index).filter(|_| self.rules().turn() == Turn::Volley) {
            None => index,
            // Nobody sinks a lone shooter's ships, so its volleys stay the same size.
            Some(_) if self.is_solo() => index - index % self.rules().ships().len(),
            Some(shot) => {
                self.shots[..index].iter().rposition(|it| it.by != shot.by).map_or(0, |at| at + 1)
            }
        }
    }

    /// The sea that the shot at this index was fired into, as the shooter knew it.
    pub(crate) fn chart_before(&self, index: usize) -> Option<Chart> {
        let shot = self.shots.get(index)?;
        Some(self.rewound(self.volley_start(index)).chart(shot.by.other()).clone())
    }

    /// Settles a side's fleet, which can be done only once.
    fn set_fleet(&mut self, side: Side, fleet: FleetState) -> Result<(), Refusal> {
        if self.is_placed(side) {
            return Err(Refusal::AlreadyPlaced);
        }
        self.fleets[side] = fleet;
        Ok(())
    }

    fn check_turn(&self, side: Side) -> Result<(), Refusal> {
        if self.ending().is_some() {
            Err(Refusal::Over)
        } else if !Side::BOTH.into_iter().all(|side| self.is_placed(side)) {
            Err(Refusal::NotPlaced)
        } else if side != self.shooter {
            Err(Refusal::OutOfTurn)
        } else {
            Ok(())
        }
    }

    /// Records a shot that is known to be in turn, and then passes the turn or ends the game.
    fn advance(&mut self, side: Side, report: Report) -> Result<(), Refusal> {
        self.charts[side.other()].record(report.clone())?;
        let earns_another = self.rules().turn() == Turn::Streak && report.outcome.is_hit();
        self.shots.push(Shot { by: side, report });
        if self.charts[side.other()].afloat().is_empty() {
            self.ending = Some(Ending::Victory { winner: side });
        } else if !earns_another {
            self.shots_left -= 1;
            if self.shots_left == 0 {
                self.begin_turn(if self.is_solo() { side } else { side.other() });
            }
        }
        Ok(())
    }

    /// Gives a side the turn, with as many shots as the rules allow it.
    fn begin_turn(&mut self, side: Side) {
        self.shooter = side;
        self.round += usize::from(side == Side::First);
        let ships = self.charts[side].afloat().len();
        self.shots_left = match self.rules().turn() {
            Turn::Single | Turn::Streak => 1,
            Turn::Salvo => ships,
            // A volley is chosen whole, so it cannot have more shots than there are squares left.
            Turn::Volley => ships.min(self.charts[side.other()].untried().count()),
        };
    }
}

/// Whether `said` is what this fleet would answer, when the squares in `hits` were struck before.
fn check_truth(fleet: &Fleet, said: &Report, hits: &SquareSet) -> Result<(), Refusal> {
    let truth = fleet.answer(said.square, hits);
    // The names of the hit ship are compared only if both reports have one. The chart refuses a
    // name that is missing, or that is given against the rules.
    let names = said.ship_hit.as_ref().zip(truth.ship_hit.as_ref());
    if said.outcome != truth.outcome || names.is_some_and(|(named, hit)| named != hit) {
        return Err(Refusal::Untrue { said: Box::new(said.clone()), truth: Box::new(truth) });
    }
    Ok(())
}

/// How a game ended. A victory is the sinking of a whole fleet. A forfeit is a breach of the rules,
/// and its reason is worded to follow the loser's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Victory { winner: Side },
    Resignation { loser: Side },
    Forfeit { loser: Side, reason: String },
}

impl Ending {
    pub(crate) fn winner(&self) -> Side {
        match self {
            Self::Victory { winner } => *winner,
            Self::Resignation { loser } | Self::Forfeit { loser, .. } => loser.other(),
        }
    }
}

/// Why an action was not taken.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Refusal {
    #[error("the fleets are not both placed")]
    NotPlaced,
    #[error("that fleet is already placed")]
    AlreadyPlaced,
    #[error("that fleet was laid out for other rules")]
    OtherRules,
    #[error("it is the other side's turn")]
    OutOfTurn,
    #[error("the game is over")]
    Over,
    #[error("that fleet is on another machine")]
    Concealed,
    #[error("the report was \"{said}\", but the fleet gives \"{truth}\"")]
    Untrue { said: Box<Report>, truth: Box<Report> },
    #[error("this turn has {expected} {} at once, not {found}", if *expected == 1 { "shot" } else { "shots" })]
    ShotCount { expected: usize, found: usize },
    #[error("{0} is in the volley twice")]
    Repeated(Square),
    #[error(transparent)]
    Impossible(#[from] ImpossibleReport),
}

/// The shots of a volley while they are being chosen. Until it is fired, any can be taken back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Volley(Vec<Square>);

impl Volley {
    pub(crate) fn squares(&self) -> &[Square] {
        &self.0
    }

    /// Whether the volley has all the shots that this turn fires at once.
    pub(crate) fn is_full(&self, game: &Game) -> bool {
        self.0.len() == game.shots_at_once()
    }

    /// Adds a shot for the side whose turn it is.
    pub(crate) fn add(&mut self, square: Square, game: &Game) -> Result<(), Refusal> {
        game.check_shot(game.turn().ok_or(Refusal::Over)?, square)?;
        if self.0.contains(&square) {
            return Err(Refusal::Repeated(square));
        }
        if self.is_full(game) {
            return Err(Refusal::ShotCount { expected: self.0.len(), found: self.0.len() + 1 });
        }
        self.0.push(square);
        Ok(())
    }

    /// Takes a square out of the volley. Returns whether it had been chosen.
    pub(crate) fn take_back(&mut self, square: Square) -> bool {
        self.0.extract_if(.., |chosen| *chosen == square).next().is_some()
    }

    /// Takes out the square that was chosen last, if there is one.
    pub(crate) fn take_back_last(&mut self) {
        self.0.pop();
    }
}
