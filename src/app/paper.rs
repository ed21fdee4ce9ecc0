//! Help with a game on paper: the player marks what the friend answered, and sees the odds.

use super::context::Context;
use super::controls::{Controls, Transition};
use super::job::{Job, JobAnswer};
use super::keys::{Action, Scene, Typing};
use super::parts::crosshair::Crosshair;
use super::parts::form::Form;
use crate::game::{Report, Square};
use crate::odds::Odds;
use crate::paper::written::{OutcomeWord, WrittenReport};
use crate::paper::{Objection, PaperInput, PaperReply, Position};
use crate::session::wording;

#[derive(Debug)]
pub(crate) struct Assist {
    pub(crate) position: Position,
    /// There are none until the first have been worked out.
    pub(crate) odds: Option<Odds>,
    pub(crate) best: Option<Square>,
    pub(crate) crosshair: Crosshair,
    pub(crate) prompt: Prompt,
    stepping: Job<PaperReply>,
    saving: Job<anyhow::Result<Option<String>>>,
    /// The step that is being saved. It is shown only once a kill can no longer lose it.
    unsaved: Option<PaperReply>,
}

/// What the player is being asked or told.
#[derive(Debug)]
pub(crate) enum Prompt {
    Answer,
    /// Which of several things the last answer meant. The form's rows index the choices.
    Which {
        choices: Vec<Report>,
        form: Form<usize>,
    },
    Refused(Objection),
    ReallyRestart,
}

impl Assist {
    pub(super) fn new(position: Position, context: &mut Context) -> Self {
        let stepping = step(&position, PaperInput::Look, context);
        let crosshair = Crosshair::at(Square::A1);
        Self {
            position,
            odds: None,
            best: None,
            crosshair,
            prompt: Prompt::Answer,
            stepping,
            saving: Job::default(),
            unsaved: None,
        }
    }

    /// The crosshair goes to the advised shot, or back to one that was undone.
    fn take_reply(&mut self, reply: PaperReply) {
        self.prompt = match reply {
            PaperReply::Advice { position, odds, best } => {
                let undone = match self.position.chart().reports().split_last() {
                    Some((last, rest)) if rest == position.chart().reports() => Some(last.square),
                    _ => None,
                };
                self.crosshair = Crosshair::at(undone.or(best).unwrap_or(self.crosshair.square));
                (self.position, self.odds, self.best) = (*position, Some(odds), best);
                Prompt::Answer
            }
            PaperReply::Question(choices) => {
                Prompt::Which { form: Form::new(Vec::from_iter(0..choices.len())), choices }
            }
            PaperReply::Refused(objection) => Prompt::Refused(objection),
        };
    }

    fn answer(&mut self, outcome: OutcomeWord) -> Option<PaperInput> {
        let rules = self.position.chart().rules();
        if let Ok(report) = WrittenReport::parse(self.crosshair.typed.text(), rules) {
            self.crosshair.typed.take();
            return Some(PaperInput::Report(report));
        }
        let square = self.crosshair.act(Action::Confirm, self.position.chart())?;
        Some(PaperInput::Report(WrittenReport::new(square, outcome)))
    }

    /// What an action on the board asks of the position, if anything.
    fn input_for(&mut self, action: Action) -> Option<PaperInput> {
        let before = std::mem::replace(&mut self.prompt, Prompt::Answer);
        let typed = &self.crosshair.typed;
        match action {
            Action::Answer(outcome) => self.answer(outcome),
            Action::Erase if typed.is_empty() => Some(PaperInput::Undo),
            Action::Restart if matches!(before, Prompt::ReallyRestart) => Some(PaperInput::Restart),
            Action::Restart => {
                self.prompt = Prompt::ReallyRestart;
                None
            }
            // A second click on a square.
            _ => {
                let square = self.crosshair.act(action, self.position.chart())?;
                Some(PaperInput::Report(WrittenReport::new(square, OutcomeWord::Miss)))
            }
        }
    }
}

fn step(position: &Position, input: PaperInput, context: &mut Context) -> Job<PaperReply> {
    let position = position.clone();
    context.think(move || crate::paper::respond(&position, &input))
}

impl Controls for Assist {
    fn receive(&mut self, answer: &mut JobAnswer, context: &mut Context) -> Transition {
        match self.stepping.take(answer) {
            Some(PaperReply::Advice { position, odds, best }) if *position != self.position => {
                let kept = position.clone();
                self.saving = context.write(move |store| store.paper_file().save(&kept));
                self.unsaved = Some(PaperReply::Advice { position, odds, best });
            }
            Some(reply) => self.take_reply(reply),
            None => {}
        }
        if let Some(saved) = self.saving.take(answer) {
            let note = saved.unwrap_or_else(|error| Some(format!("{error:#}")));
            context.notice = note.map(|note| wording::sentence(&note)).or(context.notice.take());
            self.unsaved.take().into_iter().for_each(|reply| self.take_reply(reply));
        }
        Transition::Stay
    }

    fn is_waiting(&self) -> bool {
        self.stepping.is_running() || self.saving.is_running()
    }
    fn scene(&self) -> Scene {
        if matches!(self.prompt, Prompt::Which { .. }) { Scene::Pause } else { Scene::Assist }
    }

    fn typing(&self) -> Typing {
        match self.prompt {
            Prompt::Which { .. } => Typing::Nothing,
            _ => self.crosshair.typed.typing(self.position.chart().rules().size()),
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let input = match (&mut self.prompt, action) {
            (Prompt::Which { .. } | Prompt::ReallyRestart, Action::Back) => {
                self.prompt = Prompt::Answer;
                None
            }
            (_, Action::Back) => return Transition::ToMenu,
            (Prompt::Which { choices, form }, _) => {
                form.navigate(action);
                let chosen = choices[form.row()].clone();
                (action == Action::Confirm).then(|| PaperInput::Report(chosen.into()))
            }
            _ => self.input_for(action),
        };
        if let Some(input) = input {
            self.stepping = step(&self.position, input, context);
        }
        Transition::Stay
    }
}
