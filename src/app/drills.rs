//! The screen for a round of drills, which asks for the best shot in positions from past games.

use rand::Rng;

use super::keys::{Action, Scene, Typing};
use super::parts::crosshair::Crosshair;
use super::{Context, Controls, Screen, Transition};
use crate::coach::Mistake;
use crate::coach::drill::{Drill, DrillRequest, Round};
use crate::game::Square;

#[derive(Debug)]
pub(crate) struct Drills {
    pub(crate) round: Round,
    pub(crate) crosshair: Crosshair,
    /// The kind of mistake that this round is limited to, if any. Another round keeps the same
    /// limit.
    kind: Option<Mistake>,
}

impl Drills {
    pub(super) fn open(request: DrillRequest, context: &mut Context) {
        Self::deal(request, Transition::Open, context);
    }

    /// Deals a round. `show` is the transition that puts its screen on the stack.
    fn deal(request: DrillRequest, show: fn(Screen) -> Transition, context: &mut Context) {
        let kind = if let DrillRequest::Due(kind) = request { kind } else { None };
        let seed = context.rng.next_u64();
        context.load(
            move |store, machine| store.deal(request, machine.today(), seed),
            move |context, (round, note)| {
                context.notice = note;
                let mut drills = Self { round, crosshair: Crosshair::at(Square::A1), kind };
                drills.begin_drill();
                context.go(show(drills.into()));
            },
        );
    }

    pub(super) fn scene(&self) -> Scene {
        match self.round.drill() {
            Some(drill) if drill.is_over() => Scene::DrillAnswered,
            Some(_) => Scene::Drill,
            None => Scene::DrillsOver,
        }
    }

    /// Squares typed after the answer are ignored, not taken for commands.
    pub(super) fn typing(&self) -> Typing {
        let typing = |drill: &Drill| self.crosshair.typed.typing(drill.chart.rules().size());
        self.round.drill().map_or(Typing::Nothing, typing)
    }

    fn begin_drill(&mut self) {
        if let Some(drill) = self.round.drill() {
            self.crosshair = Crosshair::in_the_middle_of(&drill.chart);
        }
    }

    /// Moves the crosshair, or answers the drill. Only the first answer decides whether the
    /// position is asked again another day.
    fn aim(&mut self, action: Action, context: &mut Context) {
        let Some(drill) = self.round.drill_mut() else { return };
        let Some(square) = self.crosshair.act(action, &drill.chart) else { return };
        let is_first_answer = drill.is_solved().is_none();
        self.crosshair.error = drill.answer(square).err();
        if let Some(is_solved) = drill.is_solved().filter(|_| is_first_answer) {
            let card = drill.card.clone();
            context.write(move |store, machine| {
                store.note_drill(&card, (!is_solved).then(|| machine.today()))
            });
        }
    }
}

impl Controls for Drills {
    fn act(&mut self, action: Action, context: &mut Context) {
        match (action, self.scene()) {
            (Action::Back, _) => context.close(),
            (_, Scene::Drill) => self.aim(action, context),
            (Action::Confirm, Scene::DrillAnswered) => {
                self.round.at += 1;
                self.begin_drill();
            }
            (Action::Confirm, _) => {
                Self::deal(DrillRequest::Due(self.kind), Transition::Replace, context);
            }
            _ => {}
        }
    }
}
