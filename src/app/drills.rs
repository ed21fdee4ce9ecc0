//! A round of drills.

use std::sync::Arc;

use rand::Rng;

use super::context::Context;
use super::controls::{Controls, Transition};
use super::job::{Job, JobAnswer};
use super::keys::{Action, Scene, Typing};
use super::parts::crosshair::Crosshair;
use crate::coach::Mistake;
use crate::coach::drill::{Drill, DrillRequest, Round};
use crate::game::Square;

#[derive(Debug)]
pub(crate) struct Drills {
    /// There is none while it is being dealt.
    pub(crate) round: Option<Round>,
    pub(crate) crosshair: Crosshair,
    /// The one kind of mistake that another round would keep to.
    kind: Option<Mistake>,
    dealing: Job<(Round, Option<String>)>,
    remembering: Job<Option<String>>,
}

impl Drills {
    pub(super) fn new(request: DrillRequest, context: &mut Context) -> Self {
        let kind = if let DrillRequest::Due(kind) = request { kind } else { None };
        let (machine, seed) = (Arc::clone(&context.machine), context.rng.next_u64());
        Self {
            round: None,
            crosshair: Crosshair::at(Square::A1),
            kind,
            dealing: context.read(move |store| store.deal(request, machine.today(), seed)),
            remembering: Job::default(),
        }
    }

    pub(crate) fn drill(&self) -> Option<&Drill> {
        self.round.as_ref()?.drill()
    }

    /// The crosshair starts on the last shot, where Enter gives nothing away.
    fn begin_drill(&mut self) {
        if let Some(report) = self.drill().and_then(|drill| drill.chart.reports().last()) {
            self.crosshair = Crosshair::at(report.square);
        }
    }

    /// The first answer decides whether the position retires or comes back.
    fn aim(&mut self, action: Action, context: &mut Context) {
        let Some(drill) = self.round.as_mut().and_then(Round::drill_mut) else { return };
        let Some(square) = self.crosshair.act(action, &drill.chart) else { return };
        let is_first_answer = drill.is_solved().is_none();
        self.crosshair.complaint = drill.answer(square).err();
        if let Some(is_solved) = drill.is_solved().filter(|_| is_first_answer) {
            let (card, machine) = (drill.card.clone(), Arc::clone(&context.machine));
            self.remembering = context
                .write(move |store| store.note_drill(&card, (!is_solved).then(|| machine.today())));
        }
    }
}

impl Controls for Drills {
    fn scene(&self) -> Scene {
        match self.drill() {
            Some(drill) if drill.is_over() => Scene::DrillAnswered,
            Some(_) => Scene::Drill,
            None => Scene::DrillsOver,
        }
    }

    fn receive(&mut self, answer: &mut JobAnswer, context: &mut Context) -> Transition {
        if let Some((round, note)) = self.dealing.take(answer) {
            self.round = Some(round);
            self.begin_drill();
            context.notice = note;
        }
        if let Some(note) = self.remembering.take(answer).flatten() {
            context.notice = Some(note);
        }
        Transition::Stay
    }

    fn is_waiting(&self) -> bool {
        self.dealing.is_running()
    }

    /// Squares typed after the answer are ignored, not taken for commands.
    fn typing(&self) -> Typing {
        let typing = |drill: &Drill| self.crosshair.typed.typing(drill.chart.rules().size());
        self.drill().map_or(Typing::Nothing, typing)
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match (action, self.scene()) {
            (Action::Back, _) => return Transition::CloseLayer,
            (_, Scene::Drill) => self.aim(action, context),
            (Action::Confirm, Scene::DrillAnswered) => {
                self.round.iter_mut().for_each(|round| round.at += 1);
                self.begin_drill();
            }
            (Action::Confirm, _) => *self = Self::new(DrillRequest::Due(self.kind), context),
            _ => {}
        }
        Transition::Stay
    }
}
