//! The result, and what to do next.

use rand::Rng;

use super::context::Context;
use super::controls::Transition;
use crate::app::keys::Action;
use crate::app::parts::form::Form;
use crate::game::Direction;
use crate::play::session::Session;

#[derive(Debug)]
pub(crate) struct GameOver {
    pub(crate) form: Form<Button>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Rematch,
    Review,
    Menu,
    Quit,
}

impl GameOver {
    pub(super) fn new() -> Self {
        let buttons = [Button::Rematch, Button::Review, Button::Menu, Button::Quit];
        Self { form: Form::new(buttons) }
    }

    pub(super) fn act(
        &mut self,
        action: Action,
        session: &mut Session,
        context: &mut Context,
    ) -> Transition {
        self.form.navigate(match action {
            Action::Move(Direction::Left) => Action::Move(Direction::Up),
            Action::Move(Direction::Right) => Action::Move(Direction::Down),
            other => other,
        });
        match (action, self.form.row()) {
            (Action::Confirm, Button::Rematch) if !session.can_rematch() => {
                context.notice = Some(
                    "There can be no rematch unless the game is verified and the link is open."
                        .into(),
                );
                Transition::Stay
            }
            (Action::Confirm, Button::Rematch) => {
                session.rematch(context.rng.next_u64(), &context.preferences);
                Transition::Stay
            }
            (Action::Confirm, Button::Review) => {
                Transition::OpenReplay(Box::new(session.record().clone()))
            }
            (Action::Confirm, Button::Menu) => Transition::ToMenu,
            (Action::Confirm, Button::Quit) => Transition::Quit,
            _ => Transition::Stay,
        }
    }
}
