//! The table of every key binding, in the order that the key bar shows them.

use crossterm::event::KeyCode::{
    self, BackTab, Backspace, Char, Delete, End, Enter, Esc, Home, PageDown, PageUp, Tab,
};
use strum::VariantArray;
use tui_input::InputRequest::*;

use super::Key::{Alt, Ctrl, Plain, RightClick, Wheel};
use super::Scene::*;
use super::{Action, Key, Scene};
use crate::game::Direction::{Down, Left, Right, Up};
use crate::game::OutcomeKind::{Hit, Sunk};
use crate::layout::Mode;

type KeyActions = &'static [(Key, Action)];

/// One row of the table.
#[derive(Debug)]
pub(crate) struct Binding {
    scenes: &'static [Scene],
    pub(super) keys: KeyActions,
    /// How the key bar and the help name the keys.
    pub(crate) label: &'static str,
    /// The binding's words in the key bar, if it is shown there.
    pub(crate) hint: Option<&'static str>,
    /// Whether a key bar that is short of room may leave this binding out.
    pub(crate) is_optional: bool,
    /// The binding's words on the help screen, if it is shown there.
    pub(crate) help: Option<&'static str>,
}

pub(super) const EVERYWHERE: &[Scene] = Scene::VARIANTS;
const FORMS: &[Scene] = &[Menu, Setup, HouseRules, Settings, List, Pause];

const UP: (Key, Action) = (Plain(KeyCode::Up), Action::Move(Up));
const DOWN: (Key, Action) = (Plain(KeyCode::Down), Action::Move(Down));
const LEFT: (Key, Action) = (Plain(KeyCode::Left), Action::Move(Left));
const RIGHT: (Key, Action) = (Plain(KeyCode::Right), Action::Move(Right));
const ARROWS: KeyActions = &[UP, DOWN, LEFT, RIGHT];
const UP_DOWN: KeyActions = &[
    UP,
    DOWN,
    (Plain(BackTab), Action::Move(Up)),
    (Plain(Tab), Action::Move(Down)),
    (Wheel(Up), Action::Move(Up)),
    (Wheel(Down), Action::Move(Down)),
];
const PAGES: KeyActions =
    &[(Plain(PageUp), Action::Page(Up)), (Plain(PageDown), Action::Page(Down))];
const STEP: KeyActions =
    &[LEFT, RIGHT, (Wheel(Up), Action::Move(Left)), (Wheel(Down), Action::Move(Right))];
const ROTATE: KeyActions = &[
    (Plain(Char(' ')), Action::Rotate),
    (Plain(Char('r')), Action::Rotate),
    (RightClick, Action::Rotate),
    (Wheel(Up), Action::Rotate),
    (Wheel(Down), Action::Rotate),
];
const SUGGEST: KeyActions = &[
    (Plain(Char('1')), Action::Suggest(Mode::Random)),
    (Plain(Char('2')), Action::Suggest(Mode::Tight)),
    (Plain(Char('3')), Action::Suggest(Mode::Sparse)),
];
const ENDS: KeyActions = &[(Plain(Home), Action::ToStart), (Plain(End), Action::ToEnd)];
const ENTER: KeyActions = &[(Plain(Enter), Action::Confirm)];
const ERASE: KeyActions = &[(Plain(Backspace), Action::Erase)];
const ESC: KeyActions = &[(Plain(Esc), Action::Back)];
const NEXT_SHIP: KeyActions = &[(Plain(Tab), Action::NextShip)];
const HINT: KeyActions = &[(Plain(Tab), Action::Hint)];
const MARK: KeyActions = &[(Plain(Char(' ')), Action::Mark), (RightClick, Action::Mark)];
const HIT: KeyActions =
    &[(Plain(Char(' ')), Action::Answer(Hit)), (RightClick, Action::Answer(Hit))];
const SUNK: KeyActions = &[(Plain(Tab), Action::Answer(Sunk))];
const CHAT: KeyActions = &[(Plain(Char(':')), Action::Chat)];
/// The full stop shares a key with `>`, and is nearer to hand on a phone.
const NEXT_VIEW: KeyActions =
    &[(Plain(Char('>')), Action::NextView), (Plain(Char('.')), Action::NextView)];
const HELP: KeyActions = &[(Plain(Char('?')), Action::Help)];
const QUIT: KeyActions = &[(Ctrl('c'), Action::Quit), (Plain(Char('q')), Action::Quit)];
/// Typing and clicks are not dispatched by this table. Their rows are there only for the help
/// screen.
const HELP_ONLY: KeyActions = &[];

/// The keys for editing a line, as in a shell.
const EDITING: KeyActions = &[
    (Plain(Home), Action::Edit(GoToStart)),
    (Plain(End), Action::Edit(GoToEnd)),
    (Plain(Backspace), Action::Erase),
    (Plain(Delete), Action::Edit(DeleteNextChar)),
    (Ctrl('a'), Action::Edit(GoToStart)),
    (Ctrl('b'), Action::Edit(GoToPrevChar)),
    (Ctrl('d'), Action::Edit(DeleteNextChar)),
    (Ctrl('e'), Action::Edit(GoToEnd)),
    (Ctrl('f'), Action::Edit(GoToNextChar)),
    (Ctrl('k'), Action::Edit(DeleteTillEnd)),
    (Ctrl('u'), Action::Edit(DeleteFromStart)),
    (Ctrl('w'), Action::Edit(DeletePrevWord)),
    (Ctrl('y'), Action::Edit(Yank)),
    (Alt('b'), Action::Edit(GoToPrevWord)),
    (Alt('d'), Action::Edit(DeleteNextWord)),
    (Alt('f'), Action::Edit(GoToNextWord)),
];
const ALONG: KeyActions = &[
    (Plain(KeyCode::Left), Action::Edit(GoToPrevChar)),
    (Plain(KeyCode::Right), Action::Edit(GoToNextChar)),
];

// These apply to a line that is being typed, whatever the scene.
pub(super) const EDIT_THE_LINE: Binding = bind(&[], "Home End", EDITING);
pub(super) const ALONG_THE_LINE: Binding = bind(&[], "←→", ALONG);
pub(super) const OBEY_QUIT: Binding =
    bind(&[], "Enter", &[(Plain(Enter), Action::Quit)]).hint("quit");
pub(super) const CANCEL_THE_LINE: Binding =
    bind(&[], "Esc", &[(Plain(Esc), Action::CancelTyping)]).hint("cancel");

#[rustfmt::skip]
static BINDINGS: &[Binding] = &[
    bind(FORMS, "↑↓", UP_DOWN).optional_hint("choose"),
    bind(&[Page, Statistics], "↑↓", UP_DOWN),
    bind(&[List], "PgUp PgDn", PAGES).optional_hint("page"),
    bind(&[Menu, Setup, HouseRules, Settings, Pause, Page, Statistics], "PgUp PgDn", PAGES),
    bind(&[Menu, Setup, HouseRules, Settings, List, Pause, Page, Statistics], "Home End", ENDS),
    bind(&[Menu, Setup, HouseRules, Settings], "←→", &[LEFT, RIGHT]).hint("change"),
    bind(&[Menu, Pause], "Enter", ENTER).hint("select"),
    bind(&[Setup], "Enter", ENTER).hint("play"),
    bind(&[HouseRules], "Enter", ENTER).hint("done"),
    bind(&[List], "Enter", ENTER).hint("open"),
    bind(&[Settings, Page], "Enter", ENTER),
    bind(&[Statistics], "Enter", ENTER).hint("drills"),

    bind(&[Placement], "←↑↓→", ARROWS).optional_hint("move").help("move the ship"),
    bind(&[Placement], "Space", ROTATE).hint("rotate").help("rotate it"),
    bind(&[Placement], "Enter", ENTER).hint("drop").help("drop it; at the end, start"),
    bind(&[Ready], "Enter", ENTER).hint("start"),
    bind(&[Placement], "c3 down", HELP_ONLY).help("type where it lies"),
    bind(&[Placement], "Tab", NEXT_SHIP).help("pick up a placed ship"),
    bind(&[Ready], "Tab", NEXT_SHIP).hint("move a ship"),
    bind(&[Placement, Ready], "1-3", SUGGEST).optional_hint("suggest").help("random, tight, sparse fleet"),
    bind(&[Placement, Ready], "Bksp", ERASE).optional_hint("undo").help("take the last ship back"),
    bind(&[Placement], "Mouse", HELP_ONLY).help("click or drag, wheel rotates"),

    bind(&[Battle, Drill], "←↑↓→", ARROWS).optional_hint("or type a square").help("move the crosshair"),
    bind(&[Battle], "e7", HELP_ONLY).help("jump to a square"),
    bind(&[Battle, Drill], "Enter", ENTER).hint("fire").help("fire"),
    bind(&[Battle], "Space", MARK).optional_hint("mark").help("pencil mark"),
    bind(&[Battle], "Tab", HINT).hint("hint").help("show the odds (assisted)"),
    bind(&[Battle, Drill], "Bksp", ERASE).help("erase typing"),
    bind(&[Battle], "Mouse", HELP_ONLY).help("click aims, again fires"),

    bind(&[Paper, PaperAnswered], "←↑↓→", ARROWS).help("move the crosshair"),
    bind(&[Paper], "Enter", ENTER).hint("miss").help("a miss; or change an answer"),
    bind(&[PaperAnswered], "Enter", ENTER).hint("change"),
    bind(&[Paper], "Space", HIT).hint("hit").help("a hit"),
    bind(&[Paper], "Tab", SUNK).hint("sunk").help("a sinking"),
    bind(&[PaperAnswered, PaperLine], "Space", HIT),
    bind(&[PaperAnswered, PaperLine], "Tab", SUNK),
    bind(&[Paper, PaperAnswered], "Bksp", ERASE).optional_hint("undo").help("take the last answer back"),
    bind(&[Paper, PaperAnswered], "Home", &[(Plain(Home), Action::Restart)]).optional_hint("new").help("start another game"),
    bind(&[Paper], "Mouse", HELP_ONLY).help("click aims, again is a miss, right is a hit"),
    bind(&[PaperLine], "←↑↓→", ARROWS),
    bind(&[PaperLine], "Enter", ENTER).hint("done"),
    bind(&[PaperLine], "e5 miss", HELP_ONLY).help("or e5 hit, or e5 sunk"),
    bind(&[PaperLine], "fix e5", HELP_ONLY).help("change an earlier answer"),
    bind(&[PaperLine], "undo e5", HELP_ONLY).help("take it out"),
    bind(&[PaperLine], "odds", HELP_ONLY).help("show the odds (assisted)"),
    bind(&[PaperLine], "no odds", HELP_ONLY).help("only keep the score"),
    bind(&[PaperLine], "end", HELP_ONLY).help("your friend has won"),
    bind(&[PaperLine], "Esc", ESC),

    bind(&[Finale], "Esc", ESC).hint("skip"),
    bind(&[Finale], "Enter", ENTER),
    bind(&[Handover, Peek], "Enter", ENTER).hint("continue"),
    bind(&[Peek], "←↑↓→", ARROWS),
    bind(&[Peek], "Esc", ESC).hint("back"),
    bind(&[GameOver], "←→", ARROWS).optional_hint("choose"),
    bind(&[GameOver], "Enter", ENTER).hint("select"),
    bind(&[GameOver], "Tab", &[(Plain(Tab), Action::ScrollBoards)]),
    bind(&[GameOver], "Bksp", ERASE),

    bind(&[Lobby, Placement, Ready, Battle, Handover, Finale, GameOver, Pause, Page], ":", CHAT),
    bind(&[Replay, Drill, DrillAnswered, DrillsOver], ":", CHAT),
    bind(&[Chat], "Enter", ENTER).hint("send"),

    bind(&[Replay], "←→", STEP).hint("step").help("a shot back or forward"),
    bind(&[Replay], "↑↓", &[UP, DOWN]).hint("mistake").help("the last or next mistake"),
    bind(&[Replay], "Home End", ENDS).help("the first or last shot"),
    bind(&[Replay], "Space", &[(Plain(Char(' ')), Action::PlayOrPause)]).optional_hint("play").help("play or pause"),
    bind(&[Replay], "Tab", HINT).optional_hint("odds").help("the odds before each shot"),
    bind(&[Replay], "Enter", ENTER).optional_hint("drills").help("practise this game's mistakes"),

    bind(&[DrillAnswered], "Enter", ENTER).hint("next"),
    bind(&[DrillsOver], "Enter", ENTER).hint("another round"),

    bind(&[Battle, GameOver, Replay], ">", NEXT_VIEW).hint("swap"),
    bind(&[Page, Statistics], ">", NEXT_VIEW).hint("more"),
    bind(&[Page], "?", HELP),
    bind(&[Menu, Setup, HouseRules, Settings, List, Pause, Statistics, Lobby, Paper, PaperAnswered], "?", HELP).hint("help"),
    bind(&[Placement, Ready, Battle, Handover, GameOver, Replay], "?", HELP).hint("help"),
    bind(&[Drill, DrillAnswered, DrillsOver], "?", HELP).hint("help"),
    bind(&[Placement, Ready, Battle, Handover, GameOver, Paper, PaperAnswered], "Esc", ESC).hint("menu").help("pause menu"),
    bind(&[Setup, HouseRules, Settings, List, Pause, Statistics, Page, Replay], "Esc", ESC).hint("back"),
    bind(&[Drill, DrillAnswered, DrillsOver], "Esc", ESC).hint("back"),
    bind(&[Lobby, Chat], "Esc", ESC).hint("cancel"),
    bind(&[Menu], "Esc", ESC),
    bind(&[Menu], "q", QUIT).hint("quit"),
    bind(EVERYWHERE, "Ctrl-C", QUIT).help("quit"),
    bind(EVERYWHERE, "Ctrl-Z", &[(Ctrl('z'), Action::Suspend)]),
];

pub(crate) fn bindings(scene: Scene) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.scenes.contains(&scene))
}

const fn bind(scenes: &'static [Scene], label: &'static str, keys: KeyActions) -> Binding {
    Binding { scenes, keys, label, hint: None, is_optional: false, help: None }
}

impl Binding {
    /// What a click on the binding in the key bar does. It is `None` if the binding's keys do
    /// different things, as the arrows do.
    pub(crate) fn sole_action(&self) -> Option<Action> {
        let (_, first) = self.keys.first()?;
        self.keys.iter().all(|(_, action)| action == first).then_some(*first)
    }

    pub(super) fn action(&self, pressed: Key) -> Option<Action> {
        self.keys.iter().find(|(key, _)| *key == pressed).map(|(_, action)| *action)
    }

    const fn hint(self, words: &'static str) -> Self {
        Self { hint: Some(words), ..self }
    }

    const fn optional_hint(self, words: &'static str) -> Self {
        Self { is_optional: true, ..self.hint(words) }
    }

    const fn help(self, words: &'static str) -> Self {
        Self { help: Some(words), ..self }
    }
}
