//! The help screen.

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::keys::{Action, Scene};

#[derive(Debug)]
pub(crate) struct Help;

impl Controls for Help {
    fn scene(&self) -> Scene {
        Scene::Page
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        match action {
            Action::Back | Action::Confirm | Action::Help => Transition::CloseLayer,
            _ => Transition::Stay,
        }
    }
}
