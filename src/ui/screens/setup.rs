//! The forms: house rules, two players and settings.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::app::menus::friends::{Friends, FriendsRow, Venue};
use crate::app::menus::house_rules::{HouseRules, RuleRow};
use crate::app::menus::open_games::{OpenGames, OpenGamesRow};
use crate::app::menus::settings::{Settings, SettingsRow};
use crate::app::parts::form::Form;
use crate::game::notation::Rule;
use crate::game::{Side, Sinking};
use crate::session::preferences::{Glyphs, Pace, Preferences, ThemeName};
use crate::session::record::Name;
use crate::session::wording;
use crate::ui::board::Legend;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{BoardPlace, Table};
use crate::ui::theme::Role;
use crate::ui::widgets::form::{self, FormItem, ItemValue};

const WIDTH: u16 = 66;
/// With this many rows, the settings leave room for a legend of large squares.
const TALL: u16 = 22;
/// At the full width, and at less.
const ABOUT_HEIGHTS: [u16; 2] = [2, 3];

/// A form in a dialog, over what is wrong with it or else a word on the chosen row.
fn draw<Row: Copy>(
    title: &str,
    form: &Form<Row>,
    item: impl Fn(Row) -> FormItem,
    fault: Option<&String>,
    room: Rect,
    canvas: &mut Canvas<'_>,
) {
    let rows = form.rows().len() as u16;
    let about_height = ABOUT_HEIGHTS[usize::from(canvas.dialog_width(WIDTH) < WIDTH)];
    let area = canvas.dialog_in(room, title, WIDTH, rows + 1 + about_height);
    let [list, foot] = Layout::vertical([Length(rows), Fill(1)]).spacing(1).areas(area);
    let about = form::draw(form, item, list, canvas);
    let note = match fault {
        Some(fault) => canvas.strong(wording::sentence(fault), Role::Bad),
        None => canvas.span(about, Role::Dim),
    };
    canvas.wrap(note, foot);
}

pub(crate) fn house_rules(state: &HouseRules, canvas: &mut Canvas<'_>) {
    use RuleRow as Row;

    let (rules, options) = (state.rules(), state.draft.choices());
    let preset = rules.as_ref().ok().and_then(|rules| rules.preset());
    let size = canvas.letters.size(state.draft.size);
    let board = Table::fit(canvas.window(), size).right;
    let about_size = match board.area.as_size() == BoardPlace::extent(size, board.scale) {
        true => "From 4 to 26.",
        false => "From 4 to 26. In this window, the board will scroll.",
    };
    let item = |row| match row {
        Row::Preset => {
            let name = preset.map_or("custom".into(), |preset| preset.to_string());
            FormItem::choice(
                "Start from",
                name,
                "A named set of rules, which the rows below adjust.",
            )
        }
        Row::Width => FormItem::choice("Columns", state.draft.size.width(), about_size),
        Row::Rule(Rule::Size) => FormItem::choice("Rows", state.draft.size.height(), about_size),
        Row::Rule(Rule::Fleet) => {
            FormItem::text("Fleet", &state.fleet, "", "Lengths, with names if you like: 5,4,Tug:2")
        }
        Row::Rule(Rule::Touching) => {
            let allowed = if options.touching() { "allowed" } else { "forbidden" };
            FormItem::choice("Touching", allowed, wording::touching(options.touching()))
        }
        Row::Rule(Rule::Turn) => {
            FormItem::choice("Turn", options.turn(), wording::turn(options.turn()))
        }
        Row::Rule(Rule::Hits) => {
            FormItem::choice("Hits", options.hits(), wording::hits(options.hits()))
        }
        Row::Rule(Rule::Sinking) => {
            let shown = match options.sinking() {
                Sinking::Cells => "name and squares",
                Sinking::Name => "name only",
                Sinking::None => "nothing",
            };
            FormItem::choice("Sinking tells", shown, wording::sinking(options.sinking()))
        }
    };
    canvas.title("For your next game, against anyone", "");
    draw("House rules", &state.form, item, rules.as_ref().err(), canvas.body(), canvas);
}

pub(crate) fn friends(state: &Friends, preferences: &Preferences, canvas: &mut Canvas<'_>) {
    use FriendsRow as Row;

    let (venue, usual_name, about) = match state.venue {
        Venue::HotSeat => {
            ("At this keyboard", Name::FIRST, "Hide your fleets in turn, then play side by side.")
        }
        Venue::Host => ("Host a game", Name::HOST, "You get a command for your friend to run."),
        Venue::Join => ("Join a game", Name::GUEST, "Your friend hosts, and sets the rules."),
        Venue::SendChallenge => (
            "Send a challenge",
            "",
            "Hide a fleet, and get a line for a friend to play at any time.",
        ),
        Venue::TakeChallenge => {
            ("Take a challenge", "", "Paste the line that a friend sent, and sink their fleet.")
        }
        Venue::InviteFriend => ("Invite a friend", Name::HOST, "You get a code for your friend."),
        Venue::InviteAnyone => {
            ("Invite anyone", Name::HOST, "Everyone on this server sees your name and rules.")
        }
        Venue::Accept if state.open.is_empty() => {
            ("Join a game", Name::GUEST, "Type a friend's code. No invitation is open just now.")
        }
        Venue::Accept => {
            ("Join a game", Name::GUEST, "Type a friend's code, or choose an open invitation.")
        }
    };
    let item = |row| match row {
        Row::Venue => FormItem::choice("Where", venue, about),
        Row::Name => FormItem::text("Your name", &state.name, usual_name, about),
        Row::Player(side @ Side::First) => {
            FormItem::text("Fires first", &state.players[side], usual_name, about)
        }
        Row::Player(side) => {
            FormItem::text("Fires second", &state.players[side], Name::SECOND, about)
        }
        Row::Port => FormItem::text("Port", &state.port, "", "0 takes any free port."),
        Row::Invitation => {
            let about =
                "Type the address and the code on the host's screen, or paste the whole command.";
            FormItem::text("Invitation", &state.invitation, "ADDRESS:PORT CODE", about)
        }
        Row::Code => FormItem::text("Code", &state.invitation, "000-000-000", about),
        Row::Challenge => FormItem::text("Code", &state.invitation, "XXXX-XXXX-XXXX", about),
        Row::Open(index) => FormItem {
            label: if index == 0 { "Waiting now" } else { "" },
            value: ItemValue::Offer(state.open[index].description.clone()),
            about: "Enter joins this game.".into(),
        },
    };
    let rules = match state.venue {
        Venue::SendChallenge | Venue::TakeChallenge => "Classic rules".into(),
        _ => format!("{} rules", wording::rules_title(&preferences.rules)),
    };
    let is_guest = matches!(state.venue, Venue::Join | Venue::Accept);
    canvas.title(if is_guest { "The host's rules" } else { &rules }, "");
    draw("Two players", &state.form, item, state.complaint.as_ref(), canvas.body(), canvas);
}

pub(crate) fn open_games(state: &OpenGames, canvas: &mut Canvas<'_>) {
    let item = |row| match row {
        OpenGamesRow::Join(index) => FormItem {
            label: if index == 0 { "Waiting now" } else { "" },
            value: ItemValue::Offer(state.open[index].description.clone()),
            about: "Enter joins this game, with no wait.".into(),
        },
        OpenGamesRow::Own => FormItem {
            label: "Or",
            value: ItemValue::Offer("Open my own game".into()),
            about: format!(
                "{} rules. You wait until someone joins.",
                wording::rules_title(state.own.record.rules())
            ),
        },
    };
    canvas.title("Two players", "");
    draw("Play anyone", &state.form, item, None, canvas.body(), canvas);
}

pub(crate) fn settings(state: &Settings, preferences: &Preferences, canvas: &mut Canvas<'_>) {
    use SettingsRow as Row;

    let switch = |label, is_on: bool, about: &str| {
        FormItem::choice(label, if is_on { "on" } else { "off" }, about)
    };
    let item = |row| match row {
        Row::Theme => FormItem::choice(
            "Theme",
            preferences.theme,
            match preferences.theme {
                ThemeName::Dark => "A night sea, on any terminal.",
                ThemeName::Light => "A day sea, on any terminal.",
                ThemeName::Colorblind => "Dark, with blue and orange for green and red.",
                ThemeName::Mono => "Your terminal's own colours.",
            },
        ),
        Row::Glyphs => match preferences.glyphs {
            Glyphs::Auto => FormItem::choice(
                "Glyphs",
                "auto",
                "As your locale and terminal suggest. If the marks below look wrong, choose ASCII.",
            ),
            Glyphs::Unicode => FormItem::choice("Glyphs", "Unicode", "Lines, dots and pictures."),
            Glyphs::ForcedAscii => {
                FormItem::choice("Glyphs", "ASCII", "Fixed for this run by --ascii.")
            }
            Glyphs::Ascii => FormItem::choice("Glyphs", "ASCII", "Works on any terminal."),
        },
        Row::Pace if preferences.pace == Pace::Instant => {
            FormItem::choice("Pace", preferences.pace, "No pauses and no effects.")
        }
        Row::Pace => FormItem::choice(
            "Pace",
            preferences.pace,
            "How long the computer waits before it fires.",
        ),
        Row::Letters => FormItem::choice(
            "Letters on",
            preferences.letters,
            "Boxed sets have letters on the rows. Squares keep their names.",
        ),
        Row::Mouse => {
            switch("Mouse", preferences.mouse, "Turn it off to select text with the mouse.")
        }
        Row::ViKeys => {
            switch("Vi keys", preferences.vi_keys, "h j k l move, and / starts typing a square.")
        }
        Row::Bell => switch(
            "Bell",
            preferences.bell,
            "Rings on your turn, when a friend has kept you waiting.",
        ),
        Row::Name => FormItem::text(
            "Your name",
            &state.name,
            "(none)",
            "What a friend sees in a two-player game.",
        ),
        Row::Learning => switch(
            "Learning",
            preferences.learning,
            "Lets the Admiral study where you put ships in past games.",
        ),
    };
    canvas.erase(Role::Page, canvas.window());
    canvas.title("Changes are kept as you make them", "");
    let body = canvas.body();
    let is_tall = body.height >= TALL;
    let scale = if is_tall { canvas.table(&preferences.rules).right.scale } else { 1 };
    let legend = Legend::new(canvas.theme, scale, false, body.width);
    let size = legend.size();
    let [above, foot] =
        Layout::vertical([Fill(1), Length(size.height + u16::from(is_tall))]).areas(body);
    draw("Settings", &state.form, item, None, above, canvas);
    canvas.render(legend, foot.centered_horizontally(Length(size.width)));
}
