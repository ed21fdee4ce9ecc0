//! Help about the screen from which it was opened. The lists of keys are made from the table of
//! bindings, so they cannot go out of date.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Span, Text};
use strum::VariantArray;

use crate::app::keys::{self, Scene};
use crate::app::menus::Help;
use crate::app::{App, Screen};
use crate::coach::Mistake;
use crate::game::Rules;
use crate::session::wording;
use crate::ui::board::Legend;
use crate::ui::layout::{below, right_of};
use crate::ui::surface::Surface;
use crate::ui::text;
use crate::ui::theme::Role;

// The room that help needs to fit on one page. In a smaller window, the text has a page and so does
// each list of keys.
const WIDTH: u16 = 78;
const TEXT_HEIGHT: u16 = 6;
const KEYS_HEIGHT: u16 = 12;
const REVIEW_HEIGHT: u16 = 21;

/// The column for a key's name, in a list of keys.
const LABEL_WIDTH: u16 = 9;
const DIALOG_WIDTH: u16 = 60;

const GOAL: &str = "Hide your fleet, then sink the enemy's before it sinks yours.";
const PAPER: &str = "Call a square at your table, and mark your friend's answer here.";
const AIM_SCORE: &str =
    "An aim score is the shots a game would take with even luck. Lower is better.";
const LESSONS: &str =
    "The best square is the likeliest. A shot that wasted 0.4 of a shot or more gets a lesson:";
const DRILLS: &str = "Choose the next shot. Any square about as good as the best is right.";

const EDITING: &str = "Text is edited as in a shell: arrows, Home, End, Ctrl-U and Ctrl-W.";

// The paragraphs of help about the screens that have no board.
const HOUSE_RULES: &[&str] = &[
    "Start from a named set of rules, and change any row. They hold for your next games, against the computer or a friend.",
    "The fleet is a list of lengths. A ship may have a name, as in 5,4,Tug:2.",
    EDITING,
];
const TWO_PLAYERS: &[&str] = &[
    "At this keyboard, only placing the ships is secret.",
    "Host a game, and you get a line for a friend on another machine, who joins with it. The host's rules apply. On a server, the lobby shows who is waiting.",
    "A challenge, from the main menu, is a fleet for a friend to sink at any time.",
    EDITING,
];
const PAST_GAMES: &[&str] = &[
    "Your games, the latest first. Enter opens the review of a finished one, and carries on any other.",
    AIM_SCORE,
];
const STATISTICS: &[&str] = &[
    AIM_SCORE,
    "It is the fairest way to see yourself improve, since a win can be luck. Only classic games without hints count towards it.",
    "Par is the shots that the Admiral needs for the same fleet.",
];
const SETTINGS: &[&str] = &[
    "Left and Right change a row, and the line below it says what it does. Each change is kept at once.",
    EDITING,
];

/// A heading, and the scene whose keys are listed under it.
type KeyList = (&'static str, Scene);

const GAME_KEYS: &[KeyList] =
    &[("Placing your fleet", Scene::Placement), ("Battle", Scene::Battle)];
const PAPER_KEYS: &[KeyList] =
    &[("Marking the answers", Scene::Paper), ("Or type, and press Enter", Scene::PaperLine)];
const DRILL_KEYS: &[KeyList] = &[("Drills", Scene::Drill)];
const REVIEW_KEYS: KeyList = ("Replay", Scene::Replay);

pub(crate) fn draw(help: &Help, app: &App, surface: &mut Surface<'_>) {
    let usual = &app.preferences().rules;
    let is_subject = |screen: &&Screen| !matches!(screen, Screen::Help(_) | Screen::Pause(_));
    match app.screens().iter().rfind(is_subject) {
        Some(Screen::Replay(_)) => draw_for_review(help, surface),
        Some(Screen::Drills(drills)) => {
            let rules = drills.round.drill().map_or(usual, |drill| drill.chart.rules());
            draw_for_board(help, DRILLS, rules, DRILL_KEYS, surface);
        }
        Some(Screen::Game(screen)) if screen.session.record().is_on_paper() => {
            draw_for_board(help, PAPER, screen.session.game().rules(), PAPER_KEYS, surface);
        }
        Some(Screen::Settings(_)) => explain("Settings", SETTINGS, surface),
        Some(Screen::HouseRules(_)) => explain("House rules", HOUSE_RULES, surface),
        Some(Screen::Friends(_) | Screen::Standings(_)) => {
            explain("Two players", TWO_PLAYERS, surface)
        }
        Some(Screen::PastGames(_)) => explain("Past games", PAST_GAMES, surface),
        Some(Screen::Statistics(_)) => explain("Statistics", STATISTICS, surface),
        _ => {
            let rules = app.game().map_or(usual, |screen| screen.session.game().rules());
            draw_for_board(help, GOAL, rules, GAME_KEYS, surface);
        }
    }
}

fn explain(title: &str, paragraphs: &[&str], surface: &mut Surface<'_>) {
    surface.title("Help", "");
    surface.text_dialog(title, DIALOG_WIDTH, Text::from(paragraphs.join("\n\n")));
}

/// The goal of the game, its rules, the marks on the board, and the keys.
fn draw_for_board(
    help: &Help,
    goal: &str,
    rules: &Rules,
    lists: &[KeyList],
    surface: &mut Surface<'_>,
) {
    let mut prose = Text::from(surface.strong(goal, Role::Accent));
    prose.extend(wording::rules(rules));
    let (scale, width) = (surface.two_seas(rules).sea.scale, WIDTH.min(surface.body.width - 2));
    let legend = Legend::new(surface.theme, scale, !rules.touching(), width);
    let legend_height = legend.size().height + 1;
    let height = TEXT_HEIGHT + legend_height + KEYS_HEIGHT;
    let area = surface.page(WIDTH, height);
    if area.width == WIDTH && area.height == height {
        let [words, marks, keys] =
            Layout::vertical([TEXT_HEIGHT, legend_height, KEYS_HEIGHT]).areas(area);
        let columns = Layout::horizontal(lists.iter().map(|_| Fill(1))).spacing(4).split(keys);

        surface.title("How to play", &format!("{} rules", wording::rules_title(rules)));
        surface.wrap(prose, words);
        legend.draw(marks, surface);
        for (&list, &column) in lists.iter().zip(columns.iter()) {
            draw_keys(list, column, surface);
        }
        return;
    }
    let page = surface.title_of_page("How to play", help.page, 1 + lists.len());
    let area = below(area, 1);
    if page == 0 {
        let height = text::total_height(&prose.lines, area.width);
        let [words, _, marks] = Layout::vertical([Length(height), Max(1), Fill(1)]).areas(area);
        surface.wrap(prose, words);
        legend.draw(marks, surface);
    } else {
        draw_keys(lists[page - 1], area, surface);
    }
}

/// Explains the review's terms, and lists its keys. In a small window the two take a page each.
fn draw_for_review(help: &Help, surface: &mut Surface<'_>) {
    let mut words = Text::from_iter([AIM_SCORE, "", LESSONS, ""]);
    for mistake in Mistake::VARIANTS {
        let title = surface.strong(format!("{:<13}", mistake.title()), Role::Accent);
        words.push_line(title + Span::raw(mistake.habit()));
    }
    let area = surface.page(WIDTH, REVIEW_HEIGHT);
    let height = text::total_height(&words.lines, area.width);
    let [above, keys] = Layout::vertical([Length(height), Fill(1)]).spacing(1).areas(area);
    if area.as_size() == (WIDTH, REVIEW_HEIGHT).into() {
        surface.title("The review", "");
        surface.wrap(words, above);
        draw_keys(REVIEW_KEYS, keys, surface);
    } else if surface.title_of_page("The review", help.page, 2) == 0 {
        surface.wrap(words, below(area, 1));
    } else {
        draw_keys(REVIEW_KEYS, below(area, 1), surface);
    }
}

fn draw_keys((heading, scene): KeyList, area: Rect, surface: &mut Surface<'_>) {
    let mut rest = surface.paragraph(surface.strong(heading, Role::Accent), area);
    for binding in keys::bindings(scene) {
        let Some(help) = binding.help else { continue };
        surface.render(surface.strong(binding.label, Role::Text), rest);
        let after = surface.paragraph(surface.span(help, Role::Dim), right_of(rest, LABEL_WIDTH));
        rest = below(rest, after.y - rest.y);
    }
}
