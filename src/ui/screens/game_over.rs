//! The end screen: both final boards, the result in large letters, the coach's story of the game,
//! and buttons for what to do next.

use ratatui::layout::Rect;
use ratatui::text::{Line, Text};

use crate::app::game_over::{Button, GameOver};
use crate::app::keys::Action;
use crate::coach::story::Tone;
use crate::game::{Ending, Outcome, Side};
use crate::session::Session;
use crate::session::record::Record;
use crate::session::wording::{self, Share};
use crate::ui::board::Board;
use crate::ui::character::{self, FACE, Reaction};
use crate::ui::font::headline;
use crate::ui::grid::BoardPlace;
use crate::ui::layout::{GameLayout, below, right_of};
use crate::ui::surface::Surface;
use crate::ui::theme::{Role, glyph};
use crate::ui::widgets::{form, lesson};
use crate::ui::{Target, Visibility, text};

const COPIED: &str = "For a friend: copied if your terminal allows, and printed when you quit.";
const ASSISTED: &str = "This game was assisted by hints.";
/// The result stands above the story if the messages' area is at least this tall.
const HEIGHT_FOR_RESULT_ABOVE: u16 = 9;
/// Otherwise it stands beside the story if that area is at least this wide, or else in the panel.
const WIDTH_FOR_RESULT_BESIDE: u16 = 90;
/// The size of the result in large letters, with its caption.
const RESULT_WIDTH: u16 = 37;
const RESULT_HEIGHT: u16 = 3;
/// A panel at least this wide takes the sentences that do not fit the messages' area.
const WIDE_PANEL: u16 = 20;
/// The least room for the opponent's last word beside its face.
const BUBBLE_WIDTH: u16 = 10;
/// A narrower row of buttons has them closer together, with shorter labels.
const ROOMY_WIDTH: u16 = 60;

pub(super) fn draw(state: &GameOver, session: &Session, surface: &mut Surface<'_>) {
    let (record, layout) = (session.record(), surface.game_layout(session.game()));
    let buttons = draw_buttons(state, record, layout.footer(), surface);
    let above_buttons = |area: Rect| Rect { height: area.height.min(buttons.y - area.y), ..area };
    let (mut words, mut panel) = (above_buttons(layout.text()), above_buttons(layout.panel));
    draw_seas(state, record, layout, buttons, surface);

    let [mut lines, asides] = sentences(state, session, layout, surface);
    if words.height >= HEIGHT_FOR_RESULT_ABOVE {
        // The story matters more than the size of the letters.
        let result = RESULT_HEIGHT + u16::from(record.is_hot_seat());
        let is_large = text::total_height(&lines, words.width) + result <= words.height;
        words = draw_result(record, is_large, words, surface);
    } else if words.width >= WIDTH_FOR_RESULT_BESIDE {
        draw_result(record, true, Rect { width: RESULT_WIDTH, ..words }, surface);
        words = right_of(words, RESULT_WIDTH + 1);
    } else {
        panel = draw_result(record, true, panel, surface);
    }
    // An aside that does not fit is dropped, and does not spill into the panel.
    let aside_count = asides.len();
    lines.extend(asides);
    let mut left_over = surface.stack(lines, words);
    left_over.truncate(left_over.len().saturating_sub(aside_count));
    if panel.width >= WIDE_PANEL {
        panel = left_over.into_iter().fold(panel, |rest, line| surface.paragraph(line, rest));
    }
    match &state.debrief.share {
        Some(share) => draw_share(share, panel, surface),
        None => draw_farewell(record, panel, surface),
    }
}

fn draw_seas(
    state: &GameOver,
    record: &Record,
    layout: GameLayout,
    buttons: Rect,
    surface: &mut Surface<'_>,
) {
    let draw_sea = |owner: Side, place: BoardPlace, surface: &mut Surface<'_>| {
        // The buttons may stand where this board's caption would.
        let is_covered = place.area.intersects(buttons);
        let title = if is_covered { String::new() } else { wording::fleet_title(record, owner) };
        let (ships, chart) = (record.game.spans(owner), record.game.chart(owner));
        let board = Board { ships, looked_at: state.looked_at, ..Board::default() };
        board.draw(surface.span(title, Role::Dim), chart, place, surface);
    };
    // The boards stay where the battle left them. In a hot seat with seas of different sizes, that
    // puts the winner's target in the main place.
    let is_uneven = layout.other.is_none_or(|other| other.scale != layout.sea.scale);
    let winner = record.game.winner().filter(|_| record.is_hot_seat() && is_uneven);
    let main = winner.unwrap_or(record.side()).other();
    match layout.other {
        Some(place) => draw_sea(main.other(), place, surface),
        None if record.game.is_solo() => {}
        None => surface.hotspots.visibility = Visibility::Part,
    }
    let is_swapped = state.is_swapped && layout.other.is_none();
    draw_sea(if is_swapped { main.other() } else { main }, layout.sea, surface);
}

/// The opponent's face and its last word, under the face or beside it.
fn draw_farewell(record: &Record, area: Rect, surface: &mut Surface<'_>) {
    let Some(level) = record.level().filter(|_| area.height >= FACE.height) else { return };
    let Reaction { mood, remark, .. } = Reaction::to(&record.game, record.side(), level);
    let area = below(area, u16::from(area.height > FACE.height + 4));
    let beside = right_of(area, FACE.width + 1);
    let bubble = if beside.width >= BUBBLE_WIDTH { beside } else { below(area, FACE.height) };
    let words = Line::from(remark.unwrap_or_default());
    let height = text::wrapped_height(&words, bubble.width).min(bubble.height);
    character::draw_face(level, mood, area, surface);
    surface.tint(Role::Bubble, Rect { height, ..bubble });
    surface.paragraph(words, bubble);
}

/// Draws who won, and in how many shots. Returns the rest of the area.
fn draw_result(record: &Record, is_large: bool, mut area: Rect, surface: &mut Surface<'_>) -> Rect {
    let Some(winner) = record.winner() else { return area };
    let (fired, par) = (record.score(winner).shots, record.attempt().and_then(|it| it.par));
    let mut caption = format!("in {}", wording::count(fired, "shot"));
    let (words, colour) = match record.you().map(|you| you == winner) {
        Some(false) if record.game.is_solo() => ("THE END".into(), Role::Text),
        Some(false) => ("YOU LOSE".into(), Role::Bad),
        Some(true) if record.game.is_solo() => {
            let colour = if par.is_some_and(|par| fired > par) { Role::Text } else { Role::Good };
            let par = par.map(|par| format!(", {}", wording::against_par(fired, par)));
            caption = format!("shots{}", par.unwrap_or_default());
            (fired.to_string(), colour)
        }
        Some(true) => ("YOU WIN!".into(), Role::Good),
        None => {
            // The large font lacks the letters to spell a name.
            let (name, colour) = (record.names[winner].to_string(), Role::Player(winner));
            area = surface.paragraph(surface.strong(name, colour), area);
            ("WINS!".into(), colour)
        }
    };
    if !matches!(record.game.ending(), Some(Ending::Victory { .. })) {
        caption.clear();
    }
    let mut large = headline(&words, surface.theme);
    // A result that is too wide may take a line for each word. There are rows to spare for that
    // only if the opponent's last word can stand beside its face, and need not go under it.
    if large.width() > area.width.into() && area.width >= FACE.width + 1 + BUBBLE_WIDTH {
        large = words.split(' ').flat_map(|word| headline(word, surface.theme)).collect();
    }
    if !is_large || large.height() == 1 || large.width() > area.width.into() {
        let badge = surface.badge(words, colour);
        let caption = surface.span(format!(" {caption}"), colour);
        if badge.width() + caption.width() <= area.width.into() {
            return surface.paragraph(badge + caption, area);
        }
        let rest = surface.paragraph(badge, area);
        return surface.paragraph(caption, rest);
    }
    let top = Rect { height: large.height() as u16, ..area };
    let left = Rect { width: large.width() as u16, ..top };
    let right = right_of(top, left.width + 1);
    surface.render(large.style(surface.theme.bold(colour)), left);
    if right.width >= "shots".len() as u16 {
        surface.wrap(surface.span(caption, colour), below(right, top.height - 2));
    }
    below(area, top.height)
}

/// The result to share: a square for each shot in order, in the colours that a friend will see.
fn draw_share(share: &Share, area: Rect, surface: &mut Surface<'_>) {
    let mark = |outcome: &Outcome| {
        let role = match outcome {
            Outcome::Miss => Role::Ripple,
            Outcome::Hit => Role::Blaze,
            Outcome::Sunk { .. } => Role::Hit,
        };
        let has_squares = surface.theme.has_half_blocks();
        let mark = if has_squares { glyph::STERN } else { Share::ascii_mark(outcome) };
        surface.strong(format!("{mark} "), role)
    };
    let rows = share.rows.iter().map(|row| row.iter().map(mark).collect::<Line<'_>>());
    let grid: Text<'_> = rows.chain(share.footnote.as_deref().map(Line::from)).collect();
    let rest = below(area, grid.height() as u16 + 1);
    surface.render(grid, area);
    surface.stack(vec![surface.span(COPIED, Role::Dim).into()], rest);
}

/// The sentences to show, the most important first, and then the asides, which are shown only if
/// there is room.
fn sentences(
    state: &GameOver,
    session: &Session,
    layout: GameLayout,
    surface: &Surface<'_>,
) -> [Vec<Line<'static>>; 2] {
    let record = session.record();
    // The large letters already announce a victory, so only other endings get a sentence.
    let is_victory = matches!(record.game.ending(), Some(Ending::Victory { .. }));
    let ending = wording::ending(record).filter(|_| !is_victory || record.is_unsettled());
    let link = wording::link_trouble(session).or_else(|| wording::rematch(session));
    let is_scrolled = !layout.sea.shows_all_of(record.rules().size());
    let keys = match state.looked_at {
        Some(_) => Some("The arrows look round. Enter goes back."),
        None => is_scrolled.then_some("Tab lets the arrows look round."),
    };
    let mut lines = Vec::from_iter(ending.map(Line::from));
    for news in [wording::verification(record), link].into_iter().flatten() {
        lines.push(text::abridged(surface.span(news, Role::Accent), layout.messages.width).into());
    }
    lines.extend(keys.map(|keys| surface.span(keys, Role::Dim).into()));
    let has_hints = record.players().into_iter().any(|side| record.assisted[side]);
    let assisted = (has_hints && !record.is_on_paper()).then(|| (Tone::Aside, ASSISTED.into()));
    let (asides, story): (Vec<_>, Vec<_>) =
        assisted.into_iter().chain(state.debrief.lines.clone()).partition(|it| it.0 == Tone::Aside);
    lines.extend(story.into_iter().map(|words| lesson::line(words, surface)));
    [lines, asides.into_iter().map(|words| lesson::line(words, surface)).collect()]
}

/// Draws the buttons, and returns the part of the line that they take.
fn draw_buttons(state: &GameOver, record: &Record, line: Rect, surface: &mut Surface<'_>) -> Rect {
    let is_roomy = line.width >= ROOMY_WIDTH;
    let label = |button: &Button| match button {
        Button::Rematch if record.attempt().is_some() => "Practise".into(),
        Button::Rematch if record.is_on_paper() => "New game".into(),
        Button::Rematch => "Rematch".into(),
        Button::Undo => "Undo".into(),
        Button::Review => "Review".into(),
        Button::Try(level) if is_roomy => format!("Try the {}", level.title()),
        Button::Try(level) => level.title().into(),
        Button::Menu => "Menu".into(),
        Button::Quit => "Quit".into(),
    };
    let targets = (0..).map(|index| Target::Row(index, Some(Action::Confirm)));
    let buttons: Vec<(String, _)> = state.buttons.iter().map(label).zip(targets).collect();
    let chosen = state.looked_at.is_none().then_some(state.cursor);
    form::draw_buttons(&buttons, chosen, 1 + u16::from(is_roomy), line, surface)
}
