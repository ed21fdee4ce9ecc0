//! The list of past games.

use anyhow::Result;

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::job::{Job, JobAnswer};
use crate::app::keys::{Action, Scene};
use crate::app::parts::form;
use crate::coach::stats::Grading;
use crate::session::record::Saved;
use crate::session::wording;
use crate::store::{Found, KeptGame, Store};

/// Games whose aim is not known are graded if they are this near the cursor.
const GRADED_AROUND: usize = 20;

#[derive(Debug, Default)]
pub(crate) struct PastGames {
    /// The last played first, once they have been read.
    pub(crate) games: Option<Vec<KeptGame>>,
    pub(crate) at: usize,
    /// What could not be read. Finding no games then proves nothing.
    pub(crate) trouble: Option<String>,
    reading: Job<Found<Vec<KeptGame>>>,
    /// Its answer is for the game at that index.
    grading: Job<(usize, Grading)>,
    opening: Job<Result<Saved>>,
}

impl PastGames {
    pub(in crate::app) fn new(context: &mut Context) -> Self {
        Self { reading: context.read(Store::last_played_first), ..Self::default() }
    }

    fn grade_nearest(&mut self, context: &mut Context) {
        let Some(games) = self.games.as_ref().filter(|_| !self.grading.is_running()) else {
            return;
        };
        let around =
            self.at.saturating_sub(GRADED_AROUND)..games.len().min(self.at + GRADED_AROUND);
        let ungraded = around.filter(|&index| games[index].summary.awaits_grade());
        if let Some(index) = ungraded.min_by_key(|index| index.abs_diff(self.at)) {
            let file = games[index].file.clone();
            self.grading = context.read(move |store| (index, store.grade(&file)));
        }
    }
}

impl Controls for PastGames {
    fn scene(&self) -> Scene {
        Scene::List
    }

    fn receive(&mut self, answer: &mut JobAnswer, context: &mut Context) -> Transition {
        if let Some(found) = self.reading.take(answer) {
            self.trouble = found.complaint();
            self.games = Some(context.noting(found));
        }
        if let (Some((index, grading)), Some(games)) = (self.grading.take(answer), &mut self.games)
        {
            games[index].summary.grading = grading;
        }
        self.grade_nearest(context);
        match self.opening.take(answer) {
            None => Transition::Stay,
            Some(Ok(Saved { record, .. })) if record.is_finished() => {
                Transition::OpenReplay(Box::new(record), None)
            }
            Some(Ok(saved)) => Transition::to_game(saved),
            Some(Err(error)) => {
                context.notice = Some(wording::sentence(&format!("cannot open {error:#}")));
                Transition::Stay
            }
        }
    }

    fn is_waiting(&self) -> bool {
        self.opening.is_running()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let games = self.games.as_deref().unwrap_or_default();
        self.at = form::moved(self.at, action, games.len());
        match (action, games.get(self.at).cloned()) {
            (Action::Back, _) => return Transition::ToMenu,
            (Action::Confirm, Some(game)) => self.opening = context.read(move |_| game.open()),
            _ => self.grade_nearest(context),
        }
        Transition::Stay
    }
}
