//! The main menu and the pause menu.

use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{self, Layout, Margin, Rect};
use ratatui::text::{Line, Text};

use crate::app::game_screen::GameScreen;
use crate::app::keys::Action;
use crate::app::menus::main_menu::{Menu, MenuRow, Unfinished};
use crate::app::menus::pause::{Pause, PauseRow};
use crate::bot::Level;
use crate::coach::stats::{GameResult, ParResult, Stats, answers};
use crate::session::preferences::Preferences;
use crate::session::wording;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, below};
use crate::ui::text;
use crate::ui::theme::{Charset, Role};
use crate::ui::widgets::form::{self, FormItem, ItemValue};
use crate::ui::widgets::headline::headline;

const BANNER: &str = include_str!("../../../assets/banner.txt");
const SHIP: &str = include_str!("../../../assets/ship.txt");
const BANNER_ROLES: [Role; 5] = [Role::Text, Role::Text, Role::Hull, Role::OtherHull, Role::Ripple];
const PAUSE_WIDTH: u16 = 20;
const FORM_WIDTH: u16 = 35;
/// What that leaves for words beside a row's label.
const BESIDE_WIDTH: usize = 15;
/// The rows and the ship, side by side.
const WIDTH: u16 = 65;
/// With less than this, the name is written smaller.
const ROOMY: layout::Size = layout::Size::new(WIDTH, 20);

pub(crate) fn draw(menu: &Menu, preferences: &Preferences, canvas: &mut Canvas<'_>) {
    let (body, theme) = (canvas.body(), canvas.theme);
    let is_roomy = geometry::holds(body, ROOMY);
    let banner: Text<'_> = if is_roomy {
        let lines = BANNER.lines().zip(BANNER_ROLES);
        lines.map(|(line, role)| Line::styled(line, theme.fg(role))).collect()
    } else {
        headline("BATTLESHIP", theme).style(theme.bold(Role::Text))
    };
    let spare = u16::from(is_roomy);
    let banner_height = banner.height() as u16 + 1 + spare;
    let height = banner_height + menu.form.rows().len() as u16 + spare;
    // The sea gets twice the room that is left above the name.
    let top = (body.height - height - u16::from(!is_roomy)) / 3;
    let (width, ship_width) =
        if body.width >= WIDTH { (WIDTH, WIDTH - FORM_WIDTH) } else { (FORM_WIDTH + 2, 0) };

    let [_, sky, sea] = Layout::vertical([Length(top), Length(height), Fill(1)]).areas(body);
    let [name, middle] = Layout::vertical([Length(banner_height), Fill(1)])
        .areas(geometry::centred(sky, width, height));
    let [rows, beside] = Layout::horizontal([Fill(1), Length(ship_width)]).areas(middle);

    canvas.render(banner, name);
    let about = form::draw(&menu.form, |row| item(row, menu, preferences), rows, canvas);
    // The ship is drawn in half blocks.
    if theme.capabilities.charset == Charset::Unicode {
        let ship = Text::styled(SHIP, theme.fg(Role::OtherHull));
        let [_, afloat] = Layout::vertical([Fill(1), Length(ship.height() as u16)]).areas(beside);
        canvas.render(ship, afloat);
    }
    draw_sea(&about, sea, canvas);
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

fn item(row: MenuRow, menu: &Menu, preferences: &Preferences) -> FormItem {
    let (rules, opponent) = (wording::rules_title(&preferences.rules), preferences.opponent);
    match row {
        MenuRow::NewGame => FormItem::button(
            "New game",
            format!("{rules} rules, against the {}.", opponent.title()),
        ),
        MenuRow::Continue => match &menu.unfinished {
            Unfinished::Game(saved) => {
                let (matchup, turn) = (wording::matchup(&saved.record), saved.record.game.round());
                FormItem::button("Continue", format!("{matchup}, turn {turn}."))
            }
            _ => FormItem {
                value: ItemValue::Disabled,
                ..FormItem::button("Continue", "No game is unfinished.")
            },
        },
        MenuRow::Opponent if menu.stats.has_beaten(opponent) => {
            let about = format!("{} You have beaten it.", about_level(opponent));
            FormItem::choice("Opponent", format!("{opponent} *"), about)
        }
        MenuRow::Opponent => FormItem::choice("Opponent", opponent, about_level(opponent)),
        MenuRow::Rules => FormItem {
            value: ItemValue::Submenu(rules),
            ..FormItem::button(
                "Rules",
                "Enter opens the house rules: board, fleet, salvos and more.",
            )
        },
        MenuRow::Daily => daily(&menu.stats, menu.today),
        MenuRow::TwoPlayers => {
            FormItem::button("Two players", "At this keyboard, on two machines, or by a challenge.")
        }
        MenuRow::PaperGame => FormItem::button(
            "Paper game",
            "Playing on paper or with a boxed set? Keep the score, or get the odds.",
        ),
        MenuRow::PastGames => FormItem::button(
            "Past games",
            "Replay a game, and see where you could have aimed better.",
        ),
        MenuRow::Statistics => {
            let about = match menu.is_on_drills {
                true => "Practise five positions, from your own mistakes.",
                false => "Your results and your aim. Press Right for the drills.",
            };
            let is_chosen = menu.is_on_drills;
            FormItem {
                value: ItemValue::Second { label: "Drills", action: Action::Drills, is_chosen },
                ..FormItem::button("Statistics", about)
            }
        }
        MenuRow::Settings => FormItem::button("Settings", "Theme, pace, mouse, name and keys."),
    }
}

/// Beside the row are today's result and the streak, or until there is a result the streak at stake.
fn daily(stats: &Stats, today: Date) -> FormItem {
    let (tried, streak) = (stats.dailies.get(&today), answers::streak(stats, today));
    let beside = match tried {
        Some(&ParResult { result: GameResult::Won, shots, par: Some(par), .. }) => {
            let result = wording::against_par(shots, par);
            let days = wording::count(stats.daily_streak(today), "day");
            let both =
                format!("{}, {days}", result.trim_end_matches(" par").replace("level with", "par"));
            Some(if both.len() <= BESIDE_WIDTH { both } else { result })
        }
        _ => streak.clone(),
    };
    let about = match (tried.map(answers::par_result), streak) {
        (Some(result), Some(streak)) => format!("Today: {result}. {streak}."),
        (Some(result), None) => format!("Today: {result}."),
        (None, Some(_)) => "Sink today's fleet to keep your streak. Can you beat par?".into(),
        (None, None) => "The same hidden fleet for everyone today. Can you beat par?".into(),
    };
    FormItem {
        value: beside.map_or(ItemValue::Button, ItemValue::Offer),
        ..FormItem::button("Daily fleet", about)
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

pub(crate) fn pause(pause: &Pause, game: Option<&GameScreen>, canvas: &mut Canvas<'_>) {
    let item = |row| {
        let label = match row {
            PauseRow::Resume => "Resume",
            PauseRow::Chat => "Chat",
            PauseRow::Peek => "See my fleet",
            PauseRow::HowToPlay => "How to play",
            PauseRow::Settings => "Settings",
            PauseRow::Claim => "Claim the game",
            PauseRow::Resign => "Resign",
            PauseRow::ReallyResign => "Yes, I give up",
            PauseRow::EndGame => "End the game",
            PauseRow::Menu => "Main menu",
            PauseRow::Quit => "Quit",
        };
        FormItem::button(label, "")
    };
    // In a hot seat, it must be plain who is giving up.
    let session = game.map(|game| &game.session).filter(|session| session.record().is_hot_seat());
    let title = match session {
        _ if !pause.form.rows().contains(&PauseRow::ReallyResign) => "Paused".into(),
        Some(session) => format!("Resign, {}?", session.record().names[session.player()]),
        None => "Resign?".to_owned(),
    };
    let width = PAUSE_WIDTH.max(Line::raw(&title).width() as u16);
    let area = canvas.dialog(&title, width, pause.form.rows().len() as u16);
    form::draw(&pause.form, item, area, canvas);
}
