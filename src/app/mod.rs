//! The state of the full-screen game, in the Elm style.
//!
//! [`App::update`] takes a [`Msg`] and returns [`Effect`]s. It touches no clock, file or thread.
//! There is always one [`Screen`], which owns its data, and over it a stack of [`Layer`]s.

pub(crate) mod crosshair;
pub(crate) mod form;
pub(crate) mod friends;
pub(crate) mod history;
pub(crate) mod house_rules;
pub(crate) mod keys;
pub(crate) mod menu;
mod message;
pub(crate) mod pause;
pub(crate) mod play;
pub(crate) mod replay;
mod screen;
pub(crate) mod settings;
mod spelling;

use std::time::Duration;

use rand::Rng;

pub(crate) use message::{Effect, Lookup, Msg};
use screen::{Controls, Go};
pub(crate) use screen::{Layer, Screen};

use crate::app::keys::{Action, Key, Scene, Typing};
use crate::game::text;
use crate::play::preferences::{Preference, Preferences};
use crate::play::record::Record;
use crate::play::session::{Plan, Start};
use crate::rng::{self, SeededRng};
use menu::Menu;
use pause::Pause;
use play::Play;
use replay::Replay;

/// Longer than any field, so only a paste of the wrong thing is cut.
const MAX_PASTE_CHARS: usize = 1000;

#[derive(Debug)]
pub(crate) struct App {
    screen: Screen,
    layers: Vec<Layer>,
    shared: Shared,
}

/// What every screen may use.
#[derive(Debug)]
struct Shared {
    preferences: Preferences,
    rng: SeededRng,
    /// News that stops nothing. It stays until the next Enter or Esc.
    notice: Option<String>,
    effects: Vec<Effect>,
}

impl App {
    /// The app, and the effects that get it going.
    pub(crate) fn new(start: Start, preferences: Preferences, seed: u64) -> (Self, Vec<Effect>) {
        let rng = rng::stream(seed, 0);
        let mut shared = Shared { preferences, rng, notice: None, effects: Vec::new() };
        let (screen, layer) = match start {
            Start::Menu => (Menu::open(&mut shared), None),
            Start::Play(plan) => (Play::open(plan, None, &mut shared), None),
            Start::Replay(record) => {
                (Menu::open(&mut shared), Some(Replay::open(record, &mut shared)))
            }
        };
        let effects = std::mem::take(&mut shared.effects);
        (Self { screen, layers: layer.into_iter().collect(), shared }, effects)
    }

    pub(crate) fn update(&mut self, msg: Msg) -> Vec<Effect> {
        match msg {
            Msg::Key(key) => {
                if let Some(action) = self.action_for(key) {
                    self.act(action);
                }
            }
            Msg::Act(action) => self.act(action),
            Msg::Paste(pasted) => self.paste(&pasted),
            Msg::Notice(notice) => self.shared.notice = Some(notice),
            news => {
                for layer in &mut self.layers {
                    layer.controls_mut().hear(&news, &mut self.shared);
                }
                let go = self.screen.controls_mut().hear(&news, &mut self.shared);
                self.go(go);
            }
        }
        std::mem::take(&mut self.shared.effects)
    }

    /// How soon a [`Msg::Tick`] is wanted. While nothing moves, never.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let layers = self.layers.iter().map(Layer::controls);
        layers.chain([self.screen.controls()]).filter_map(Controls::next_tick).min()
    }

    pub(crate) fn screen(&self) -> &Screen {
        &self.screen
    }

    pub(crate) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub(crate) fn preferences(&self) -> &Preferences {
        &self.shared.preferences
    }

    pub(crate) fn notice(&self) -> Option<&str> {
        self.shared.notice.as_deref()
    }

    pub(crate) fn scene(&self) -> Scene {
        self.top().scene()
    }

    pub(crate) fn action_for(&self, key: Key) -> Option<Action> {
        key.action(self.scene(), self.top().typing(), self.shared.preferences.vi_keys)
    }

    fn top(&self) -> &dyn Controls {
        self.layers.last().map_or(self.screen.controls(), Layer::controls)
    }

    fn act(&mut self, action: Action) {
        if matches!(action, Action::Confirm | Action::Back) {
            self.shared.notice = None;
        }
        let is_reading_help = matches!(self.layers.last(), Some(Layer::Help(_)));
        let go = match (action, self.layers.last_mut()) {
            (Action::Quit, _) => Go::Quit,
            (Action::Suspend, _) => return self.shared.emit(Effect::Suspend),
            (Action::Help, _) if !is_reading_help => Go::Help,
            (_, Some(layer)) => layer.controls_mut().act(action, &mut self.shared),
            (_, None) => self.screen.controls_mut().act(action, &mut self.shared),
        };
        self.go(go);
    }

    /// Pasted text is only ever typed, so it cannot fire or quit.
    fn paste(&mut self, pasted: &str) {
        if self.top().typing() != Typing::Nothing {
            self.act(Action::StartTyping);
            for c in text::clean_to(pasted, MAX_PASTE_CHARS).chars() {
                self.act(Action::Type(c));
            }
        }
    }

    fn go(&mut self, go: Go) {
        match go {
            Go::Nowhere => {}
            Go::To(screen) => self.show(screen),
            Go::Menu => {
                let menu = Menu::open(&mut self.shared);
                self.show(menu);
            }
            Go::Open(layer) => self.layers.push(layer),
            Go::Close => drop(self.layers.pop()),
            Go::Help => self.layers.push(Layer::Help(screen::Help)),
            Go::Pause => self.layers.push(Pause::open(self.screen.play())),
            Go::Quit => self.shared.emit(Effect::Quit),
            Go::Resign => {
                self.layers.clear();
                if let Screen::Play(play) = &mut self.screen {
                    play.resign(&mut self.shared);
                }
            }
        }
    }

    fn show(&mut self, screen: Screen) {
        if self.screen.play().is_some() {
            self.shared.emit(Effect::EndSession);
        }
        self.layers.clear();
        self.screen = screen;
    }
}

impl Shared {
    fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    fn prefer(&mut self, preference: Preference) {
        let before = self.preferences.clone();
        self.preferences.set(preference.clone());
        if self.preferences != before {
            self.emit(Effect::Remember(preference));
        }
    }

    /// A game against the preferred opponent under the preferred rules.
    fn new_game(&mut self) -> Go {
        let Preferences { rules, name, .. } = &self.preferences;
        let record =
            Record::against(self.preferences.bot(), self.rng.next_u64(), rules, name.clone());
        self.play(record.into())
    }

    fn play(&mut self, plan: Plan) -> Go {
        Go::To(Play::open(plan, Some(play::Retreat::Menu), self))
    }
}
