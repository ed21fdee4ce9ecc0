//! The screens around a game: menus, forms and pages to read.

pub(crate) mod friends;
pub(crate) mod history;
pub(crate) mod house_rules;
pub(crate) mod main_menu;
pub(crate) mod pause;
pub(crate) mod settings;

use super::keys::Action;
use super::{Context, Controls};

/// The help, which explains whatever screen is under it.
#[derive(Debug, Default)]
pub(crate) struct Help {
    /// How many times the page has been turned, in a window that shows one page at a time.
    pub(crate) page: usize,
}

impl Controls for Help {
    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Back | Action::Confirm => context.close(),
            Action::NextView => self.page += 1,
            _ => {}
        }
    }
}
