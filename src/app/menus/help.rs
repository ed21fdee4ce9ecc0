//! The help screen.

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::keys::{Action, Scene};

#[derive(Debug, Default)]
pub(crate) struct Help {
    /// How often the page has been turned, in a window that shows one at a time.
    pub(crate) page: usize,
}

impl Controls for Help {
    fn scene(&self) -> Scene {
        Scene::Page
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        self.page += usize::from(action == Action::NextView);
        match action {
            Action::Back | Action::Confirm | Action::Help => Transition::CloseLayer,
            _ => Transition::Stay,
        }
    }
}
