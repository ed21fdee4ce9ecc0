//! The end screen: both final boards, the result said large, the story, and what to do next.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span, Text};

use crate::app::game_over::{Button, GameOver};
use crate::app::game_screen::GameScreen;
use crate::app::keys::Action;
use crate::coach::story::Tone;
use crate::game::{Ending, Outcome, Side};
use crate::session::record::Record;
use crate::session::wording::{self, Share};
use crate::ui::board::Board;
use crate::ui::character::{self, FACE, Face, Reaction};
use crate::ui::geometry::{BoardPlace, GameLayout, below};
use crate::ui::pixels::headline;
use crate::ui::surface::Surface;
use crate::ui::theme::{Role, glyph};
use crate::ui::widgets::lesson;
use crate::ui::{Target, Visibility, text};

const COPIED: &str = "For a friend: copied if your terminal allows, and printed when you quit.";
const ASSISTED: &str = "This game was assisted by hints.";
/// Words with this many rows have the result above them, and words this wide have it beside them.
const TALL_WORDS: u16 = 9;
const WIDE_WORDS: u16 = 90;
/// The result in large letters, with its caption.
const RESULT_WIDTH: u16 = 37;
const RESULT_HEIGHT: u16 = 3;
/// A side panel this wide takes the sentences that the words have no room for.
const WIDE_SIDE: u16 = 20;
/// The least room for the opponent's last word beside its face.
const BUBBLE_WIDTH: u16 = 10;
/// A narrower footer has its buttons closer together.
const ROOMY_WIDTH: u16 = 60;

pub(super) fn draw(
    state: &GameOver,
    screen: &GameScreen,
    layout: GameLayout,
    surface: &mut Surface<'_>,
) {
    let (record, buttons) = (screen.session.record(), layout.last_row());
    let above_buttons = |area: Rect| Rect { height: area.height.min(buttons.y - area.y), ..area };
    let (mut words, mut side) = (above_buttons(layout.text()), above_buttons(layout.side));
    draw_seas(state, record, layout, surface);

    let (mut lines, asides) = sentences(state, screen, layout, surface);
    if words.height >= TALL_WORDS {
        // The story matters more than the size of the letters.
        let result = RESULT_HEIGHT + u16::from(record.is_hot_seat());
        let is_large = text::total_height(&lines, words.width) + result <= words.height;
        words = draw_result(record, is_large, words, surface);
    } else if words.width >= WIDE_WORDS {
        let [left, right] =
            Layout::horizontal([Length(RESULT_WIDTH), Fill(1)]).spacing(1).areas(words);
        draw_result(record, true, left, surface);
        words = right;
    } else {
        side = draw_result(record, true, side, surface);
    }
    let spare = asides.len();
    lines.extend(asides);
    let mut left_over = lesson::stack(lines, words, surface);
    left_over.truncate(left_over.len().saturating_sub(spare));
    if side.width >= WIDE_SIDE {
        side = left_over.into_iter().fold(side, |side, line| surface.paragraph(line, side));
    }
    match &state.debrief.share {
        Some(share) => draw_share(share, side, surface),
        None => draw_farewell(record, side, surface),
    }
    draw_buttons(state, record, buttons, surface);
}

fn draw_seas(state: &GameOver, record: &Record, layout: GameLayout, surface: &mut Surface<'_>) {
    let draw_sea = |owner: Side, place: BoardPlace, surface: &mut Surface<'_>| {
        // The buttons may have taken the captions' row.
        let is_covered = place.caption().y == layout.last_row().y;
        let title = if is_covered { String::new() } else { wording::fleet_title(record, owner) };
        let sea = Board::new(surface.span(title, Role::Dim), record.game.chart(owner));
        Board { ships: record.game.spans(owner), looked_at: state.looked_at, ..sea }
            .draw(place, surface);
    };
    // The boards stay where the battle left them.
    let is_uneven = layout.other.is_none_or(|other| other.scale != layout.sea.scale);
    let winner = record.game.winner().filter(|_| record.is_hot_seat() && is_uneven);
    let first = winner.unwrap_or(record.side()).other();
    match layout.other {
        Some(place) => draw_sea(first.other(), place, surface),
        None if record.game.is_solo() => {}
        None => surface.hotspots.visibility = Visibility::Part,
    }
    draw_sea(
        if state.is_swapped && layout.other.is_none() { first.other() } else { first },
        layout.sea,
        surface,
    );
}

/// The opponent's face and its last word, under the face or beside it.
fn draw_farewell(record: &Record, area: Rect, surface: &mut Surface<'_>) {
    let Some(level) = character::level_of(record).filter(|_| area.height >= FACE.height) else {
        return;
    };
    let Reaction { mood, remark, .. } = Reaction::to(&record.game, record.side(), level);
    let area = below(area, u16::from(area.height > FACE.height + 4));
    let [_, beside] = Layout::horizontal([Length(FACE.width + 1), Fill(1)]).areas(area);
    let bubble = if beside.width >= BUBBLE_WIDTH { beside } else { below(area, FACE.height) };
    let words = Line::from(remark.unwrap_or_default());
    let height = text::wrapped_height(&words, bubble.width).min(bubble.height);
    surface.render(Face { theme: surface.theme, level, mood }, area);
    surface.tint(Role::Bubble, Rect { height, ..bubble });
    surface.paragraph(words, bubble);
}

/// The result, with the shots that it took. Returns the rest of the area.
fn draw_result(record: &Record, is_large: bool, mut area: Rect, surface: &mut Surface<'_>) -> Rect {
    let Some(winner) = record.winner() else { return area };
    let (fired, par) = (record.score(winner).shots, record.attempt().and_then(|it| it.par));
    let mut caption = format!("in {}", wording::count(fired, "shot"));
    let (words, mood) = match record.you().map(|you| you == winner) {
        Some(false) if record.game.is_solo() => ("THE END".into(), Role::Text),
        Some(false) => ("YOU LOSE".into(), Role::Bad),
        Some(true) if record.game.is_solo() => {
            let mood = if par.is_some_and(|par| fired > par) { Role::Text } else { Role::Good };
            let par = par.map(|par| format!(", {}", wording::against_par(fired, par)));
            caption = format!("shots{}", par.unwrap_or_default());
            (fired.to_string(), mood)
        }
        Some(true) => ("YOU WIN!".into(), Role::Good),
        None => {
            // The large letters are too few to spell a name.
            let colour = Role::Player(winner);
            area =
                surface.paragraph(surface.strong(record.names[winner].to_string(), colour), area);
            ("WINS!".into(), colour)
        }
    };
    if !matches!(record.game.ending(), Some(Ending::Victory { .. })) {
        caption.clear();
    }
    let mut large = headline(&words, surface.theme);
    // A side panel with room for the last word beside the face has room for a word to a line.
    if large.width() > area.width.into() && area.width >= FACE.width + 1 + BUBBLE_WIDTH {
        large = words.split(' ').flat_map(|word| headline(word, surface.theme)).collect();
    }
    if !is_large || large.height() == 1 || large.width() > area.width.into() {
        let badge = Span::styled(format!(" {words} "), surface.theme.badge(mood));
        let caption = surface.span(format!(" {caption}"), mood);
        if badge.width() + caption.width() <= area.width.into() {
            return surface.paragraph(vec![badge, caption], area);
        }
        let rest = surface.paragraph(badge, area);
        return surface.paragraph(caption, rest);
    }
    let top = Rect { height: large.height() as u16, ..area };
    let [left, right] =
        Layout::horizontal([Length(large.width() as u16), Fill(1)]).spacing(1).areas(top);
    surface.render(large.style(surface.theme.bold(mood)), left);
    if right.width >= "shots".len() as u16 {
        surface.wrap(surface.span(caption, mood), below(right, top.height - 2));
    }
    below(area, top.height)
}

/// The shots in order, in the colours that a friend will see.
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
    lesson::stack(vec![surface.span(COPIED, Role::Dim).into()], rest, surface);
}

/// The sentences to show, the most important first, and then those to show only if there is room.
fn sentences(
    state: &GameOver,
    screen: &GameScreen,
    layout: GameLayout,
    surface: &Surface<'_>,
) -> (Vec<Line<'static>>, Vec<Line<'static>>) {
    let (session, record) = (&screen.session, screen.session.record());
    // The large letters say all there is to say of a fleet that was sunk.
    let is_victory = matches!(record.game.ending(), Some(Ending::Victory { .. }));
    let ending = wording::ending(record).filter(|_| !is_victory || record.is_unsettled());
    let link = wording::link_trouble(session).or_else(|| wording::rematch(session));
    let is_scrolled = !layout.sea.shows_all_of(record.rules().size());
    let keys = match state.looked_at {
        Some(_) => Some("The arrows look round. Enter goes back."),
        None => is_scrolled.then_some("Tab lets the arrows look round."),
    };
    let news = [wording::verification(record), link].into_iter().flatten();
    let news =
        news.map(|news| text::abridged(surface.span(news, Role::Accent), layout.words.width));

    let mut lines = Vec::from_iter(ending.map(Line::from).into_iter().chain(news.map(Line::from)));
    lines.extend(keys.map(|keys| surface.span(keys, Role::Dim).into()));
    let assisted = record.players().into_iter().any(|side| record.assisted[side]);
    let assisted = (assisted && !record.is_on_paper()).then(|| (Tone::Aside, ASSISTED.into()));
    let (asides, story): (Vec<_>, Vec<_>) =
        assisted.into_iter().chain(state.debrief.lines.clone()).partition(|it| it.0 == Tone::Aside);
    lines.extend(story.into_iter().map(|words| lesson::line(words, surface)));
    (lines, asides.into_iter().map(|words| lesson::line(words, surface)).collect())
}

fn draw_buttons(state: &GameOver, record: &Record, line: Rect, surface: &mut Surface<'_>) {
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
    let labels: Vec<String> = state.buttons.iter().map(|it| format!(" {} ", label(it))).collect();
    let widths = labels.iter().map(|label| Length(label.len() as u16));
    let areas = Layout::horizontal(widths).spacing(1 + u16::from(is_roomy)).split(line);
    for (index, (label, &area)) in labels.into_iter().zip(areas.iter()).enumerate() {
        let mut style = surface.theme.on(Role::Text, Role::Band);
        if index == state.at && state.looked_at.is_none() {
            (style, surface.cursor) = (surface.theme.badge(Role::Accent), area.as_position());
        }
        surface.render(Span::styled(label, style), area);
        surface.hotspots.add(area, Target::Row(index, Some(Action::Confirm)));
    }
}
