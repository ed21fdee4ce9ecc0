//! The games that already wait on a server, for someone who is about to open another.

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::job::{Job, JobAnswer};
use crate::app::keys::{Action, Scene};
use crate::app::parts::form::Form;
use crate::network::OpenInvitation;
use crate::session::Plan;

#[derive(Debug)]
pub(crate) struct OpenGames {
    pub(crate) form: Form<OpenGamesRow>,
    pub(crate) open: Vec<OpenInvitation>,
    pub(crate) own: Box<Plan>,
    watching: Job<Vec<OpenInvitation>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OpenGamesRow {
    /// The invitation at this index.
    Join(usize),
    Own,
}

impl OpenGames {
    /// The screen, unless there is nothing to offer before this plan.
    pub(in crate::app) fn before(own: &Plan, context: &mut Context) -> Option<Self> {
        let open = if own.is_open { context.machine.open_invitations() } else { Vec::new() };
        (!open.is_empty()).then(|| Self {
            form: form(&open),
            open,
            own: Box::new(own.clone()),
            watching: context.watch_invitations(),
        })
    }

    /// The cursor stays with its invitation, so that Enter never joins a stranger by surprise.
    fn take_invitations(&mut self, open: Vec<OpenInvitation>) {
        let is_chosen = |invitation| Some(invitation) == self.chosen();
        let row = open.iter().position(is_chosen).map_or(OpenGamesRow::Own, OpenGamesRow::Join);
        self.form = form(&open);
        self.form.select(row);
        self.open = open;
    }

    fn chosen(&self) -> Option<&OpenInvitation> {
        if let OpenGamesRow::Join(index) = self.form.row() { self.open.get(index) } else { None }
    }
}

fn form(open: &[OpenInvitation]) -> Form<OpenGamesRow> {
    let rows = (0..open.len()).map(OpenGamesRow::Join).chain([OpenGamesRow::Own]);
    Form::new(rows.collect::<Vec<_>>())
}

impl Controls for OpenGames {
    fn scene(&self) -> Scene {
        Scene::Setup
    }

    fn receive(&mut self, answer: &mut JobAnswer, _: &mut Context) -> Transition {
        if let Some(open) = self.watching.take(answer) {
            self.take_invitations(open);
        }
        Transition::Stay
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        self.form.navigate(action);
        match (action, self.chosen()) {
            (Action::Back, _) => Transition::ToMenu,
            (Action::Confirm, Some(open)) => Transition::to_game(self.own.joining(open.code)),
            (Action::Confirm, None) => Transition::ToGame(self.own.clone()),
            _ => Transition::Stay,
        }
    }
}
