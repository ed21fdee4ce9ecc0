//! The screens around a game: menus, forms and pages to read.

pub(crate) mod friends;
pub(crate) mod history;
pub(crate) mod house_rules;
pub(crate) mod main_menu;
pub(crate) mod pause;
pub(crate) mod settings;

use super::keys::{Action, Scene};
use super::{Context, Controls, Transition};

/// The help about the screen under it.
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
            Action::Back | Action::Confirm => Transition::Close,
            _ => Transition::Stay,
        }
    }
}
