//! The board of a game on paper, on which the player marks the friend's answers.

use super::keys::{Action, Scene};
use super::menus::Help;
use super::menus::pause::Pause;
use super::parts::crosshair::Crosshair;
use super::parts::form;
use super::{Context, Controls, Job, Transition};
use crate::coach::{Advice, HintRequest};
use crate::game::{Chart, OutcomeKind, Side, text};
use crate::odds::OddsError;
use crate::paper::written::WrittenReport;
use crate::paper::{self, PaperInput, PaperQuestion, PaperReply};
use crate::session::record::PaperOdds;
use crate::session::{PaperChange, Session};

#[derive(Debug)]
pub(crate) struct PaperBoard {
    pub(crate) crosshair: Crosshair,
    /// The latest odds, which stay on the screen while the next are worked out.
    pub(crate) advice: Option<Advice>,
    /// An open question, and the index of the choice that the cursor is on.
    pub(crate) question: Option<(PaperQuestion, usize)>,
    /// What the last key did, or why it did nothing.
    pub(crate) outcome: Result<Option<String>, String>,
    /// A question that the player closed without answering. It is kept until the next change to
    /// the game, to warn the player if the shot that it was about is still not marked.
    left_open: Option<PaperQuestion>,
    /// The friend's sea as it was at the last sync.
    shown: Chart,
    /// While the odds are switched on, the position that they were last asked for.
    advised: Option<Chart>,
    /// Whether the crosshair goes to the best square once that is known. It stays put if the player
    /// has pressed a key since the position changed.
    follows_advice: bool,
    /// Checks whether the player's last answer fits the earlier ones.
    checking: Job<PaperReply>,
    advising: Job<Result<Advice, OddsError>>,
}

/// The friend's sea, which is the only one in a game on paper.
fn sea(session: &Session) -> &Chart {
    session.game().chart(Side::Second)
}

impl PaperBoard {
    pub(super) fn new(session: &Session) -> Self {
        let last = sea(session).reports().last().map(|report| report.square);
        Self {
            crosshair: last.map_or(Crosshair::in_the_middle_of(sea(session)), Crosshair::at),
            advice: None,
            question: is_unasked(session).then(|| (PaperQuestion::about_the_odds(), 0)),
            outcome: Ok(None),
            left_open: None,
            shown: sea(session).clone(),
            advised: None,
            follows_advice: true,
            checking: Job::default(),
            advising: Job::default(),
        }
    }

    pub(crate) fn is_advising(&self) -> bool {
        self.advising.is_running()
    }

    /// Whether an answer is being checked. Keys wait for that, but never for the odds, which may
    /// take seconds.
    pub(super) fn is_checking(&self) -> bool {
        self.checking.is_running()
    }

    pub(super) fn scene(&self, session: &Session) -> Scene {
        if self.question.is_some() {
            // A question has the same keys as the pause menu.
            Scene::Pause
        } else if self.crosshair.typed.field().is_some() {
            Scene::PaperLine
        } else if sea(session).is_tried(self.crosshair.square) {
            Scene::PaperAnswered
        } else {
            Scene::Paper
        }
    }

    /// Moves the crosshair to an answer that has been taken back, and asks for new odds if the
    /// position has changed.
    pub(super) fn sync(&mut self, session: &Session, context: &mut Context) {
        let chart = sea(session);
        if self.shown != *chart {
            let taken_back = self.shown.reports().iter().find(|it| !chart.is_tried(it.square));
            self.follows_advice = taken_back.is_none();
            self.crosshair =
                Crosshair::at(taken_back.map_or(self.crosshair.square, |it| it.square));
            self.shown = chart.clone();
        }
        if session.record().paper_odds() != Some(PaperOdds::Shown) {
            (self.advice, self.advised, self.advising) = (None, None, Job::default());
        } else if self.advised.as_ref() != Some(chart) && !self.is_advising() {
            // Only one request runs at a time, or quick answers would fill the pool with outdated
            // odds.
            self.follows_advice |= self.advised.replace(chart.clone()).is_none();
            let request = HintRequest { chart: chart.clone(), chosen: Vec::new() };
            self.advising = context.compute(move || request.answer());
        }
    }

    pub(super) fn poll(&mut self, session: &mut Session) {
        match self.advising.take() {
            // These odds are for an earlier position.
            Some(_) if self.advised.as_ref() != Some(&self.shown) => {}
            Some(Ok(advice)) => {
                if let Some(best) = advice.square.filter(|_| self.follows_advice) {
                    self.crosshair = Crosshair::at(best);
                }
                self.advice = Some(advice);
            }
            Some(Err(cause)) => (self.advice, self.outcome) = (None, Err(cause.to_string())),
            None => {}
        }
        match self.checking.take() {
            Some(PaperReply::Change(change)) => self.change(change, session),
            Some(PaperReply::Question(question)) => {
                (self.question, self.outcome) = (Some((question, 0)), Ok(None));
            }
            Some(PaperReply::Refused(objection)) => self.outcome = Err(objection.to_string()),
            None => {}
        }
    }

    pub(super) fn act(&mut self, action: Action, session: &mut Session, context: &mut Context) {
        self.follows_advice = false;
        let input = match (&mut self.question, action) {
            (None, Action::Confirm) if text::fold(self.crosshair.typed.text()) == "help" => {
                self.crosshair.act(Action::CancelTyping, sea(session));
                return context.open(Help::default());
            }
            (None, _) => self.input_for(action, sea(session)),
            (Some(_), Action::Back) if is_unasked(session) => {
                return context.go(Transition::ToMenu);
            }
            (Some((question, at)), Action::Confirm) => {
                let input = question.choices[*at].input.clone();
                self.close_question(input.is_some());
                input
            }
            // Typing closes the question, so that the Enter of a line typed ahead chooses nothing.
            (Some(_), Action::Back | Action::Type(_) | Action::StartTyping) => {
                self.close_question(false);
                self.crosshair.act(action, sea(session));
                None
            }
            (Some((question, at)), _) => {
                *at = form::cycled(*at, action, question.choices.len());
                None
            }
        };
        match input {
            Some(PaperInput::Change(PaperChange::NewGame)) if session.would_be_lost() => {
                context
                    .open(Pause::ask_to_leave(|game, context| game.act(Action::Restart, context)));
            }
            Some(PaperInput::Change(change)) => self.change(change, session),
            Some(input) => {
                let chart = sea(session).clone();
                self.checking = context.compute(move || paper::respond(&chart, &input));
            }
            None => {}
        }
    }

    fn close_question(&mut self, is_answered: bool) {
        self.left_open =
            self.question.take().filter(|_| !is_answered).map(|(question, _)| question);
        self.outcome = Ok(self.left_open.as_ref().and_then(|question| question.left_open(None)));
    }

    /// Makes a change. If that leaves the answer of an open question unmarked, the outcome says so.
    fn change(&mut self, change: PaperChange, session: &mut Session) {
        let input = PaperInput::Change(change.clone());
        let warning = self.left_open.take().and_then(|question| question.left_open(Some(&input)));
        self.outcome = session.change_paper(change).map(|news| match (warning, news) {
            (Some(warning), Some(news)) => Some(format!("{warning} {news}")),
            (warning, news) => warning.or(news),
        });
    }

    /// What an action on the board asks for, if anything.
    fn input_for(&mut self, action: Action, chart: &Chart) -> Option<PaperInput> {
        let square = self.crosshair.square;
        let answer = |outcome| Some(PaperInput::Answer(WrittenReport::new(square, outcome)));
        let is_typing = self.crosshair.typed.field().is_some();
        let is_second_click = self.crosshair.clicked && action == Action::Click(square);
        if self.outcome.is_err() {
            self.outcome = Ok(None);
        }
        match action {
            Action::Confirm if is_typing => {
                let input = PaperInput::parse(&self.crosshair.typed.take()?, chart.rules());
                input.map_err(|cause| self.outcome = Err(cause.to_string())).ok()
            }
            _ if action == Action::Confirm || is_second_click => match chart.is_tried(square) {
                true => Some(PaperInput::Point(square)),
                false => answer(OutcomeKind::Miss),
            },
            // While a line is typed, a hit or sunk button counts only if that line is the
            // crosshair's square.
            Action::Answer(_) if is_typing && self.crosshair.typed.text().parse() != Ok(square) => {
                None
            }
            Action::Answer(outcome) => {
                self.crosshair.act(Action::CancelTyping, chart);
                answer(outcome)
            }
            Action::Erase if !is_typing => Some(PaperInput::Change(PaperChange::Undo)),
            Action::Restart => Some(PaperInput::Change(PaperChange::NewGame)),
            _ => {
                self.crosshair.act(action, chart);
                None
            }
        }
    }
}

/// Whether the player has yet to say if they want the odds.
fn is_unasked(session: &Session) -> bool {
    session.record().paper_odds() == Some(PaperOdds::Unasked)
}
