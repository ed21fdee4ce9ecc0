//! The statistics: the answers to a player's three questions, and the details on request.

use std::sync::Arc;

use jiff::civil::Date;

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::job::{Job, JobAnswer};
use crate::app::keys::{Action, Scene};
use crate::app::parts::form;
use crate::coach::drill::DrillRequest;
use crate::coach::stats::{Grading, Stats, details};
use crate::store::Found;

#[derive(Debug, Default)]
pub(crate) struct Statistics {
    pub(crate) stats: Option<Stats>,
    pub(crate) today: Date,
    /// What could not be read. Finding no games then proves nothing.
    pub(crate) trouble: Option<String>,
    /// The first line of the details that is shown.
    pub(crate) scroll: usize,
    /// How often the page has been turned.
    pub(crate) page: usize,
    reading: Job<(Found<Stats>, Date)>,
    grading: Job<Grading>,
}

impl Statistics {
    pub(in crate::app) fn new(context: &mut Context) -> Self {
        let machine = Arc::clone(&context.machine);
        Self {
            reading: context.read(move |store| (store.stats(), machine.today())),
            ..Self::default()
        }
    }
}

impl Controls for Statistics {
    fn scene(&self) -> Scene {
        Scene::Statistics
    }

    fn receive(&mut self, answer: &mut JobAnswer, context: &mut Context) -> Transition {
        if let Some((found, today)) = self.reading.take(answer) {
            (self.trouble, self.today) = (found.complaint(), today);
            self.stats = Some(context.noting(found));
        }
        let Some(Stats { aim_history, .. }) = &mut self.stats else { return Transition::Stay };
        if let Some(grading) = self.grading.take(answer) {
            aim_history.fill(grading);
        }
        if let Some(file) = aim_history.next_ungraded().filter(|_| !self.grading.is_running()) {
            let file = file.to_owned();
            self.grading = context.read(move |store| store.grade(&file));
        }
        Transition::Stay
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        match action {
            Action::Back => return Transition::ToMenu,
            Action::Confirm => {
                let weakness = self.stats.as_ref().and_then(|stats| stats.aim_history.weakness());
                return Transition::OpenDrills(DrillRequest::Due(weakness.map(|it| it.mistake)));
            }
            Action::NextView => (self.page, self.scroll) = (self.page + 1, 0),
            _ => {
                let sections = self.stats.iter().flat_map(|stats| details::sections(stats, 0));
                let lines = sections.map(|section| section.lines.len() + 1).sum();
                self.scroll = form::moved(self.scroll, action, lines);
            }
        }
        Transition::Stay
    }
}
