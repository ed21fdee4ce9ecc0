//! Every binding, in the order the key bar shows them.

use strum::VariantArray;
use tui_input::InputRequest::*;

use super::Key::{
    Alt, Arrow, BackTab, Backspace, Char, Ctrl, Delete, End, Enter, Esc, Home, RightClick, Tab,
    Wheel,
};
use super::Scene::*;
use super::{Action, Key, Scene};
use crate::game::Direction::{Down, Left, Right, Up};
use crate::layout::Mode;
use crate::paper::written::OutcomeWord::{Hit, Sunk};

type KeyActions = &'static [(Key, Action)];

/// One row of the table.
#[derive(Debug)]
pub(crate) struct Binding {
    scenes: &'static [Scene],
    pub(super) keys: KeyActions,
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

const ARROWS: KeyActions = &[
    (Arrow(Up), Action::Move(Up)),
    (Arrow(Down), Action::Move(Down)),
    (Arrow(Left), Action::Move(Left)),
    (Arrow(Right), Action::Move(Right)),
];
const UP_DOWN: KeyActions = &[
    (Arrow(Up), Action::Move(Up)),
    (Arrow(Down), Action::Move(Down)),
    (BackTab, Action::Move(Up)),
    (Tab, Action::Move(Down)),
    (Wheel(Up), Action::Move(Up)),
    (Wheel(Down), Action::Move(Down)),
];
const PAGES: KeyActions =
    &[(Key::Page(Up), Action::Page(Up)), (Key::Page(Down), Action::Page(Down))];
const LEFT_RIGHT: KeyActions =
    &[(Arrow(Left), Action::Move(Left)), (Arrow(Right), Action::Move(Right))];
const STEP: KeyActions = &[
    (Arrow(Left), Action::Move(Left)),
    (Arrow(Right), Action::Move(Right)),
    (Wheel(Up), Action::Move(Left)),
    (Wheel(Down), Action::Move(Right)),
];
const ROTATE: KeyActions = &[
    (Char(' '), Action::Rotate),
    (Char('r'), Action::Rotate),
    (RightClick, Action::Rotate),
    (Wheel(Up), Action::Rotate),
    (Wheel(Down), Action::Rotate),
];
const SUGGEST: KeyActions = &[
    (Char('1'), Action::Suggest(Mode::Random)),
    (Char('2'), Action::Suggest(Mode::Tight)),
    (Char('3'), Action::Suggest(Mode::Sparse)),
];
const MISTAKES: KeyActions = &[(Arrow(Up), Action::Move(Up)), (Arrow(Down), Action::Move(Down))];
const LOOK_ROUND: KeyActions = &[(Tab, Action::LookRound)];
const ENDS: KeyActions = &[(Home, Action::ToStart), (End, Action::ToEnd)];
const ENTER: KeyActions = &[(Enter, Action::Confirm)];
const ERASE: KeyActions = &[(Backspace, Action::Erase)];
const ESC: KeyActions = &[(Esc, Action::Back)];
const NEXT_SHIP: KeyActions = &[(Tab, Action::NextShip)];
const HINT: KeyActions = &[(Tab, Action::Hint)];
const MARK: KeyActions = &[(Char(' '), Action::Mark), (RightClick, Action::Mark)];
const HIT: KeyActions = &[(Char(' '), Action::Answer(Hit)), (RightClick, Action::Answer(Hit))];
const SUNK: KeyActions = &[(Tab, Action::Answer(Sunk))];
const RESTART: KeyActions = &[(Home, Action::Restart)];
const PLAY: KeyActions = &[(Char(' '), Action::PlayOrPause)];
const CHAT: KeyActions = &[(Char(':'), Action::Chat)];
/// The full stop shares a key with `>`, and is nearer to hand on a phone.
const NEXT_VIEW: KeyActions = &[(Char('>'), Action::NextView), (Char('.'), Action::NextView)];
const HELP: KeyActions = &[(Char('?'), Action::Help)];
const QUIT: KeyActions = &[(Ctrl('c'), Action::Quit), (Char('q'), Action::Quit)];
const SUSPEND: KeyActions = &[(Ctrl('z'), Action::Suspend)];
/// For typing and clicks, which are not dispatched by this table and are listed only for the help.
const HELP_ONLY: KeyActions = &[];

/// The keys for editing a line, as in a shell.
const EDITING: KeyActions = &[
    (Home, Action::Edit(GoToStart)),
    (End, Action::Edit(GoToEnd)),
    (Backspace, Action::Erase),
    (Delete, Action::Edit(DeleteNextChar)),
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
const ALONG: KeyActions =
    &[(Arrow(Left), Action::Edit(GoToPrevChar)), (Arrow(Right), Action::Edit(GoToNextChar))];

// These apply to a line that is being typed, whatever the scene.
pub(super) const EDIT_THE_LINE: Binding = bind(&[], "Home End", EDITING);
pub(super) const ALONG_THE_LINE: Binding = bind(&[], "←→", ALONG);
pub(super) const OBEY_QUIT: Binding = bind(&[], "Enter", &[(Enter, Action::Quit)]).hint("quit");
pub(super) const CANCEL_THE_LINE: Binding =
    bind(&[], "Esc", &[(Esc, Action::CancelTyping)]).hint("cancel");

#[rustfmt::skip]
static BINDINGS: &[Binding] = &[
    bind(FORMS, "↑↓", UP_DOWN).optional_hint("choose"),
    bind(&[Page, Statistics], "↑↓", UP_DOWN),
    bind(&[List], "PgUp PgDn", PAGES).optional_hint("page"),
    bind(&[Menu, Setup, HouseRules, Settings, Pause, Page, Statistics], "PgUp PgDn", PAGES),
    bind(&[Menu, Setup, HouseRules, Settings, List, Pause, Page, Statistics], "Home End", ENDS),
    bind(&[Menu, Setup, HouseRules, Settings], "←→", LEFT_RIGHT).hint("change"),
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
    bind(&[Paper, PaperAnswered], "Home", RESTART).optional_hint("new").help("start another game"),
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
    bind(&[GameOver], "Tab", LOOK_ROUND),
    bind(&[GameOver], "Bksp", ERASE),

    bind(&[Lobby, Placement, Ready, Battle, Handover, Finale, GameOver, Pause, Page], ":", CHAT),
    bind(&[Replay, Drill, DrillAnswered, DrillsOver], ":", CHAT),
    bind(&[Chat], "Enter", ENTER).hint("send"),

    bind(&[Replay], "←→", STEP).hint("step").help("a shot back or forward"),
    bind(&[Replay], "↑↓", MISTAKES).hint("mistake").help("the last or next mistake"),
    bind(&[Replay], "Home End", ENDS).help("the first or last shot"),
    bind(&[Replay], "Space", PLAY).optional_hint("play").help("play or pause"),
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
    bind(EVERYWHERE, "Ctrl-Z", SUSPEND),
];

pub(crate) fn bindings(scene: Scene) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.scenes.contains(&scene))
}

const fn bind(scenes: &'static [Scene], label: &'static str, keys: KeyActions) -> Binding {
    Binding { scenes, keys, label, hint: None, is_optional: false, help: None }
}

impl Binding {
    /// What a click on the binding in the key bar does. There is nothing if its keys do different
    /// things.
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
