//! Help about the screen underneath. The keys come from the real bindings.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;
use strum::VariantArray;

use crate::app::keys::{self, Scene};
use crate::app::menus::Help;
use crate::app::{App, Screen};
use crate::coach::Mistake;
use crate::game::Rules;
use crate::session::wording;
use crate::ui::board::Legend;
use crate::ui::geometry::{self, below};
use crate::ui::surface::Surface;
use crate::ui::text;
use crate::ui::theme::Role;

/// What everything at once needs. A smaller window has a page for the rules, and one for each list.
const WIDTH: u16 = 78;
const TEXT_HEIGHT: u16 = 6;
const KEYS_HEIGHT: u16 = 12;
const REVIEW_HEIGHT: u16 = 21;
const LABEL_WIDTH: u16 = 9;
const DIALOG_WIDTH: u16 = 60;

const GOAL: &str = "Hide your fleet, then sink the enemy's before it sinks yours.";
const PAPER: &str = "Call a square at your table, and mark your friend's answer here.";
const REVIEW: [&str; 2] = [
    "An aim score is the shots a game would take with even luck. Lower is better.",
    "The best square is the likeliest. A shot that wasted 0.4 of a shot or more gets a lesson:",
];
const DRILLS: &str = "Choose the next shot. Any square about as good as the best is right.";

const EDITING: &str = "Text is edited as in a shell: arrows, Home, End, Ctrl-U and Ctrl-W.";

/// Help about a screen that has no board.
struct Explanation {
    title: &'static str,
    paragraphs: &'static [&'static str],
}

const HOUSE_RULES: Explanation = Explanation {
    title: "House rules",
    paragraphs: &[
        "Start from a named set of rules, and change any row. They hold for your next games, against the computer or a friend.",
        "The fleet is a list of lengths. A ship may have a name, as in 5,4,Tug:2.",
        EDITING,
    ],
};
const TWO_PLAYERS: Explanation = Explanation {
    title: "Two players",
    paragraphs: &[
        "At this keyboard, only placing the ships is secret.",
        "Host a game, and you get a line for a friend on another machine, who joins with it. The host's rules apply. On a server, the lobby shows who is waiting.",
        "A challenge, from the main menu, is a fleet for a friend to sink at any time.",
        EDITING,
    ],
};
const PAST_GAMES: Explanation = Explanation {
    title: "Past games",
    paragraphs: &[
        "Your games, the latest first. Enter opens the review of a finished one, and carries on any other.",
        REVIEW[0],
    ],
};
const STATISTICS: Explanation = Explanation {
    title: "Statistics",
    paragraphs: &[
        REVIEW[0],
        "It is the fairest way to see yourself improve, since a win can be luck. Only classic games without hints count towards it.",
        "Par is the shots that the Admiral needs for the same fleet.",
    ],
};
const SETTINGS: Explanation = Explanation {
    title: "Settings",
    paragraphs: &[
        "Left and Right change a row, and the line below it says what it does. Each change is kept at once.",
        EDITING,
    ],
};

struct KeyList {
    heading: &'static str,
    scene: Scene,
}

const PLACEMENT: KeyList = KeyList { heading: "Placing your fleet", scene: Scene::Placement };
const BATTLE: KeyList = KeyList { heading: "Battle", scene: Scene::Battle };
const REPLAY: KeyList = KeyList { heading: "Replay", scene: Scene::Replay };
const DRILL: KeyList = KeyList { heading: "Drills", scene: Scene::Drill };
const MARKING: KeyList = KeyList { heading: "Marking the answers", scene: Scene::Paper };
const TYPING: KeyList = KeyList { heading: "Or type, and press Enter", scene: Scene::PaperLine };

pub(crate) fn draw(help: &Help, app: &App, surface: &mut Surface<'_>) {
    let usual = &app.preferences().rules;
    let is_subject = |screen: &&Screen| !matches!(screen, Screen::Help(_) | Screen::Pause(_));
    match app.screens().iter().rfind(is_subject) {
        Some(Screen::Replay(_)) => draw_for_review(help, surface),
        Some(Screen::Drills(drills)) => {
            let rules = drills.round.drill().map_or(usual, |drill| drill.chart.rules());
            draw_for_board(help, DRILLS, rules, &[DRILL], surface);
        }
        Some(Screen::Game(screen)) if screen.session.record().is_on_paper() => {
            draw_for_board(help, PAPER, screen.session.game().rules(), &[MARKING, TYPING], surface);
        }
        Some(Screen::Settings(_)) => explain(&SETTINGS, surface),
        Some(Screen::HouseRules(_)) => explain(&HOUSE_RULES, surface),
        Some(Screen::Friends(_) | Screen::Standings(_)) => explain(&TWO_PLAYERS, surface),
        Some(Screen::PastGames(_)) => explain(&PAST_GAMES, surface),
        Some(Screen::Statistics(_)) => explain(&STATISTICS, surface),
        _ => {
            let rules = app.game().map_or(usual, |screen| screen.session.game().rules());
            draw_for_board(help, GOAL, rules, &[PLACEMENT, BATTLE], surface);
        }
    }
}

fn explain(Explanation { title, paragraphs }: &Explanation, surface: &mut Surface<'_>) {
    let spaced = paragraphs.iter().flat_map(|&words| [Line::default(), Line::from(words)]);
    let lines: Vec<Line<'_>> = spaced.skip(1).collect();
    let height = text::total_height(&lines, surface.dialog_width(DIALOG_WIDTH));
    surface.title("Help", "");
    let area = surface.dialog(title, DIALOG_WIDTH, height);
    surface.wrap(lines, area);
}

/// The aim of the game, its rules, the marks on the board, and the keys.
fn draw_for_board(
    help: &Help,
    aim: &str,
    rules: &Rules,
    lists: &[KeyList],
    surface: &mut Surface<'_>,
) {
    let prose = goal(aim, rules, surface);
    let room = surface.body().inner(Margin::new(1, 0));
    let scale = surface.two_seas(rules).sea.scale;
    let legend = Legend::new(surface.theme, scale, !rules.touching(), WIDTH.min(room.width));
    let legend_height = legend.size().height + 1;
    let height = TEXT_HEIGHT + legend_height + KEYS_HEIGHT;
    let area = geometry::centred(room, WIDTH, height);
    if area.width == WIDTH && area.height == height {
        let [words, marks, keys] =
            Layout::vertical([TEXT_HEIGHT, legend_height, KEYS_HEIGHT]).areas(area);
        let columns = Layout::horizontal(lists.iter().map(|_| Fill(1))).spacing(4).split(keys);

        surface.title("How to play", &format!("{} rules", wording::rules_title(rules)));
        surface.wrap(prose, words);
        surface.render(legend, marks);
        for (list, &column) in lists.iter().zip(columns.iter()) {
            draw_keys(list, column, surface);
        }
        return;
    }
    let page = surface.title_of_page("How to play", help.page, 1 + lists.len());
    let area = below(area, 1);
    if page == 0 {
        let height = text::total_height(&prose, area.width);
        let [words, _, marks] = Layout::vertical([Length(height), Max(1), Fill(1)]).areas(area);
        surface.wrap(prose, words);
        surface.render(legend, marks);
    } else {
        draw_keys(&lists[page - 1], area, surface);
    }
}

/// What the review's words mean, and its keys: on a page each in a small window.
fn draw_for_review(help: &Help, surface: &mut Surface<'_>) {
    let kind = |mistake: Mistake| {
        let title = surface.strong(format!("{:<13}", mistake.title()), Role::Accent);
        Line::from(vec![title, mistake.habit().into()])
    };
    let [aim, lessons] = REVIEW.map(Line::from);
    let mut words = vec![aim, Line::default(), lessons, Line::default()];
    words.extend(Mistake::VARIANTS.iter().copied().map(kind));

    let area = geometry::centred(surface.body().inner(Margin::new(1, 0)), WIDTH, REVIEW_HEIGHT);
    let height = text::total_height(&words, area.width);
    let [above, keys] = Layout::vertical([Length(height), Fill(1)]).spacing(1).areas(area);
    if area.as_size() == (WIDTH, REVIEW_HEIGHT).into() {
        surface.title("The review", "");
        surface.wrap(words, above);
        draw_keys(&REPLAY, keys, surface);
    } else if surface.title_of_page("The review", help.page, 2) == 0 {
        surface.wrap(words, below(area, 1));
    } else {
        draw_keys(&REPLAY, below(area, 1), surface);
    }
}

fn goal(goal: &str, rules: &Rules, surface: &Surface<'_>) -> Vec<Line<'static>> {
    let goal = surface.strong(goal, Role::Accent).into();
    [goal].into_iter().chain(wording::rules(rules).into_iter().map(Line::from)).collect()
}

fn draw_keys(list: &KeyList, area: Rect, surface: &mut Surface<'_>) {
    let mut rest = surface.paragraph(surface.strong(list.heading, Role::Accent), area);
    for binding in keys::bindings(list.scene) {
        let Some(help) = binding.help else { continue };
        let [label, words] = Layout::horizontal([Length(LABEL_WIDTH), Fill(1)]).areas(rest);
        surface.render(surface.strong(binding.label, Role::Text), label);
        surface.wrap(surface.span(help, Role::Dim), words);
        rest = below(rest, text::wrapped_height(&help.into(), words.width));
    }
}
