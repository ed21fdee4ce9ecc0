//! The main menu and the pause menu.

use ratatui::layout::{self, Margin, Rect};
use ratatui::text::{Line, Text};

use crate::app::menus::main_menu::{Menu, MenuRow, Unfinished};
use crate::app::menus::pause::{Pause, PauseRow};
use crate::bot::Level;
use crate::session::preferences::Preferences;
use crate::session::wording;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, below, split};
use crate::ui::text;
use crate::ui::theme::{Charset, Role};
use crate::ui::widgets::form::{self, Entry, EntryValue};
use crate::ui::widgets::headline::headline;

const BANNER: &str = include_str!("../../../assets/banner.txt");
const SHIP: &str = include_str!("../../../assets/ship.txt");
const BANNER_ROLES: [Role; 5] = [Role::Text, Role::Text, Role::Hull, Role::OtherHull, Role::Ripple];
const FORM_WIDTH: u16 = 35;
/// The rows and the ship, side by side.
const WIDTH: u16 = 65;
/// With less than this, the name is written smaller.
const ROOMY: layout::Size = layout::Size::new(WIDTH, 20);

pub(in crate::ui) fn draw(menu: &Menu, preferences: &Preferences, canvas: &mut Canvas<'_>) {
    let (body, theme) = (canvas.body(), canvas.theme);
    let is_roomy = geometry::holds(body, ROOMY);
    let banner: Text<'_> = if is_roomy {
        let lines = BANNER.lines().zip(BANNER_ROLES);
        lines.map(|(line, role)| Line::styled(line, theme.fg(role))).collect()
    } else {
        headline("BATTLESHIP", theme).style(theme.bold(Role::Text))
    };
    let spare = u16::from(is_roomy);
    let form_top = banner.height() as u16 + 1 + spare;
    let height = form_top + menu.form.rows().len() as u16 + spare;
    let top = (body.height - height - u16::from(!is_roomy)) / 3;
    let has_ship = body.width >= WIDTH;
    let width = if has_ship { WIDTH } else { FORM_WIDTH + 2 };
    let sky = geometry::centred(Rect { height, ..below(body, top) }, width, height);
    canvas.render(banner, Rect { height: form_top, ..sky });

    let [rows, beside] = split(below(sky, form_top), if has_ship { FORM_WIDTH } else { width });
    let about = form::draw(&menu.form, |row| entry(row, menu, preferences), rows, canvas);
    // The ship is drawn in half blocks.
    if theme.capabilities.charset == Charset::Unicode {
        let ship = Text::styled(SHIP, theme.fg(Role::OtherHull));
        let area = below(beside, beside.height - ship.height() as u16);
        canvas.render(ship, area);
    }
    draw_sea(&about, below(body, top + height), canvas);
}

fn draw_sea(about: &str, sea: Rect, canvas: &mut Canvas<'_>) {
    canvas.tint(Role::Sea, sea);
    let (about, words) = (Line::from(about).centered(), below(sea, 1).inner(Margin::new(1, 0)));
    let calm = 1..=usize::from(text::wrapped_height(&about, words.width));
    for (depth, area) in sea.rows().enumerate().filter(|(depth, _)| !calm.contains(depth)) {
        let crest = if depth == 0 {
            "~~~ ~ ~~  ".into()
        } else {
            format!("~~{}", " ".repeat(9 + 4 * depth))
        };
        let waves = crest.chars().cycle().skip(depth * depth * 3).take(area.width.into());
        canvas.write(String::from_iter(waves), Role::Ripple, area);
    }
    canvas.paragraph(about, words);
}

fn entry(row: MenuRow, menu: &Menu, preferences: &Preferences) -> Entry {
    let (rules, opponent) = (wording::rules_title(&preferences.rules), preferences.opponent);
    match row {
        MenuRow::NewGame => {
            Entry::button("New game", format!("{rules} rules, against the {}.", opponent.title()))
        }
        MenuRow::Continue => match &menu.unfinished {
            Unfinished::Game(saved) => {
                let (matchup, turn) = (wording::matchup(&saved.record), saved.record.game.round());
                Entry::button("Continue", format!("{matchup}, turn {turn}."))
            }
            _ => Entry {
                value: EntryValue::Disabled,
                ..Entry::button("Continue", "No game is unfinished.")
            },
        },
        MenuRow::Opponent if menu.stats.has_beaten(opponent) => {
            let about = format!("{} You have beaten it.", about_level(opponent));
            Entry::choice("Opponent", format!("{opponent} *"), about)
        }
        MenuRow::Opponent => Entry::choice("Opponent", opponent, about_level(opponent)),
        MenuRow::Rules => Entry {
            value: EntryValue::Submenu(rules),
            ..Entry::button("Rules", "Enter opens the house rules: board, fleet, salvos and more.")
        },
        MenuRow::Daily => Entry::button(
            "Daily fleet",
            "The same hidden fleet for everyone today. Can you beat par?",
        ),
        MenuRow::TwoPlayers => {
            Entry::button("Two players", "At this keyboard, or on two machines.")
        }
        MenuRow::PaperGame => Entry::button(
            "Paper game",
            "Playing on paper or with a boxed set? Get the odds as you go.",
        ),
        MenuRow::PastGames => {
            Entry::button("Past games", "Replay a game, and see where you could have aimed better.")
        }
        MenuRow::Statistics => {
            Entry::button("Statistics", "Your results, and where you tend to put your ships.")
        }
        MenuRow::Settings => Entry::button("Settings", "Theme, pace, mouse, name and keys."),
    }
}

fn about_level(level: Level) -> &'static str {
    match level {
        Level::Random => "Very easy. Fires anywhere.",
        Level::Rookie => "Easy. Fires next to a hit, and then forgets it.",
        Level::Hunter => "Medium. Hunts at random, and finishes what it finds.",
        Level::Commander => "Fairly hard. Hunts on every other square.",
        Level::Captain => "Hard. Fires where ships fit best.",
        Level::Admiral => "Hardest. Weighs whole fleets, and learns your habits.",
    }
}

pub(in crate::ui) fn pause(pause: &Pause, canvas: &mut Canvas<'_>) {
    let entry = |row| {
        let label = match row {
            PauseRow::Resume => "Resume",
            PauseRow::Chat => "Chat",
            PauseRow::HowToPlay => "How to play",
            PauseRow::Settings => "Settings",
            PauseRow::Claim => "Claim the game",
            PauseRow::Resign => "Resign",
            PauseRow::ReallyResign => "Yes, I give up",
            PauseRow::Menu => "Main menu",
            PauseRow::Quit => "Quit",
        };
        Entry::button(label, "")
    };
    let title =
        if pause.form.rows().contains(&PauseRow::ReallyResign) { "Resign?" } else { "Paused" };
    let area = canvas.dialog(title, 20, pause.form.rows().len() as u16);
    form::draw(&pause.form, entry, area, canvas);
}
