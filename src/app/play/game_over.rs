//! The result, and what to do next.

use rand::Rng;

use crate::app::form::Form;
use crate::app::keys::Action;
use crate::app::replay::Replay;
use crate::app::{Go, Shared};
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

    pub(super) fn act(&mut self, action: Action, session: &mut Session, shared: &mut Shared) -> Go {
        self.form.navigate(match action {
            Action::Move(Direction::Left) => Action::Move(Direction::Up),
            Action::Move(Direction::Right) => Action::Move(Direction::Down),
            other => other,
        });
        match (action, self.form.row()) {
            (Action::Confirm, Button::Rematch) if !session.can_rematch() => {
                shared.notice = Some(
                    "There can be no rematch unless the game is verified and the link is open."
                        .into(),
                );
                Go::Nowhere
            }
            (Action::Confirm, Button::Rematch) => {
                session.rematch(shared.rng.next_u64(), &shared.preferences);
                Go::Nowhere
            }
            (Action::Confirm, Button::Review) => {
                Go::Open(Replay::open(session.record().clone(), shared))
            }
            (Action::Confirm, Button::Menu) => Go::Menu,
            (Action::Confirm, Button::Quit) => Go::Quit,
            _ => Go::Nowhere,
        }
    }
}
