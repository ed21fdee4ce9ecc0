//! The end screen: both final boards, the result said large, and what to do next.

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span, Text};

use crate::app::game_over::{Button, GameOver};
use crate::app::game_screen::GameScreen;
use crate::app::keys::Action;
use crate::bot::Level;
use crate::coach::review::Summary;
use crate::coach::stats::Standing;
use crate::game::{Ending, Outcome, Side};
use crate::session::record::Record;
use crate::session::wording::{self, Share};
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::character::{self, FACE, Face, Reaction};
use crate::ui::geometry::{BoardPlace, GameLayout, below};
use crate::ui::pixels::headline;
use crate::ui::theme::Role;
use crate::ui::{Target, Visibility, text};

const COPIED: &str = "For a friend: copied if your terminal allows, and printed when you quit.";
/// Words with this many rows have the result above them.
const TALL_WORDS: u16 = 9;
/// Words this wide have the result beside them.
const WIDE_WORDS: u16 = 90;
/// The result in large letters needs this much of the side panel.
const RESULT_WIDTH: u16 = 15;
/// A narrower footer has its buttons closer together.
const ROOMY_WIDTH: u16 = 60;

pub(super) fn draw(
    state: &GameOver,
    screen: &GameScreen,
    layout: GameLayout,
    canvas: &mut Canvas<'_>,
) {
    let (record, buttons) = (screen.session.record(), layout.last_row());
    let mut words = layout.text();
    words.height = words.height.min(buttons.y - words.y);
    draw_seas(state, record, layout, canvas);
    if words.height >= TALL_WORDS {
        words = draw_result(state, record, words, canvas);
        draw_farewell(record, layout.side, canvas);
    } else if words.width >= WIDE_WORDS {
        draw_result(state, record, Rect { width: WIDE_WORDS / 3 + 2, ..words }, canvas);
        words = Rect {
            x: words.x + WIDE_WORDS / 3 + 3,
            width: words.width - WIDE_WORDS / 3 - 3,
            ..words
        };
        draw_farewell(record, layout.side, canvas);
    } else if state.share.is_none() {
        draw_result(state, record, layout.side, canvas);
    }
    if let Some(share) = &state.share {
        draw_share(share, layout.side, canvas);
    }
    let is_scrolled = !layout.sea.shows_all_of(record.rules().size());
    let aside = match state.looked_at {
        Some(_) => Some("The arrows look round. Enter goes back."),
        None if state.share.is_some() => Some(COPIED),
        None => is_scrolled.then_some("Tab lets the arrows look round the board."),
    };
    canvas.wrap(summary(state, screen, aside, words, canvas), words);
    draw_buttons(state, record, buttons, canvas);
}

fn draw_seas(state: &GameOver, record: &Record, layout: GameLayout, canvas: &mut Canvas<'_>) {
    let draw_sea = |owner: Side, place: BoardPlace, canvas: &mut Canvas<'_>| {
        // The buttons may have taken the captions' row.
        let is_covered = place.caption().y == layout.last_row().y;
        let title = if is_covered { String::new() } else { wording::fleet_title(record, owner) };
        let sea = Board::new(canvas.span(title, Role::Dim), record.game.chart(owner));
        Board { ships: record.game.spans(owner), looked_at: state.looked_at, ..sea }
            .draw(place, canvas);
    };
    // The boards stay where the battle left them.
    let is_uneven = layout.other.is_none_or(|other| other.scale != layout.sea.scale);
    let winner = record.game.winner().filter(|_| record.is_hot_seat() && is_uneven);
    let first = winner.unwrap_or(record.side()).other();
    match layout.other {
        Some(place) => draw_sea(first.other(), place, canvas),
        None if record.game.is_solo() => {}
        None => canvas.hotspots.visibility = Visibility::Part,
    }
    draw_sea(
        if state.is_swapped && layout.other.is_none() { first.other() } else { first },
        layout.sea,
        canvas,
    );
}

/// The opponent's face, and its last word.
fn draw_farewell(record: &Record, area: Rect, canvas: &mut Canvas<'_>) {
    let Some(level) = character::level_of(record) else { return };
    let Reaction { mood, remark, .. } = Reaction::to(&record.game, record.side(), level);
    canvas.render(Face { theme: canvas.theme, level, mood }, below(area, 1));
    canvas.wrap(remark.unwrap_or_default(), below(area, FACE.height + 1));
}

/// The result in large letters, and under it what the game means beside the others. Returns the
/// rest of the area.
fn draw_result(state: &GameOver, record: &Record, area: Rect, canvas: &mut Canvas<'_>) -> Rect {
    let Some(winner) = record.winner() else {
        return canvas.paragraph(
            canvas.strong(wording::ending(record).unwrap_or_default(), Role::Text),
            area,
        );
    };
    let is_lost = record.you() == Some(winner.other());
    let (words, mood) = match record.you() {
        _ if is_lost && record.is_on_paper() => ("THE END".into(), Role::Text),
        _ if is_lost => ("YOU LOSE".into(), Role::Bad),
        _ if state.standing.first_win == Some(Level::Admiral) => ("YOU WIN!".into(), Role::Accent),
        Some(_) if record.game.is_solo() => (record.score(winner).shots.to_string(), Role::Good),
        Some(_) => ("YOU WIN!".into(), Role::Good),
        None => ("WINS".into(), Role::Good),
    };
    let name = record.you().is_none().then(|| Line::from(record.names[winner].to_string()));
    let large = match headline(&words, canvas.theme) {
        line if line.width() <= area.width.into() => line,
        _ if area.width < RESULT_WIDTH => words.into(),
        _ => words.split(' ').flat_map(|word| headline(word, canvas.theme)).collect(),
    };
    let result: Text<'_> = name.into_iter().chain(large).collect();
    let under = below(area, result.height() as u16);
    canvas.render(result.style(canvas.theme.bold(mood)), Rect { height: under.y - area.y, ..area });
    let rest = canvas.paragraph(canvas.span(caption(record, winner), mood), under);
    state.standing.score.iter().fold(rest, |rest, score| canvas.paragraph(score.as_str(), rest))
}

/// The lines for a friend, bare so that they can be selected.
fn draw_share(share: &Share, area: Rect, canvas: &mut Canvas<'_>) {
    let mark = |outcome: &Outcome| {
        let role = if outcome.is_hit() { Role::Accent } else { Role::Dim };
        canvas.strong(Share::ascii_mark(outcome), role)
    };
    let mut lines: Vec<Line<'_>> =
        vec![share.title.as_str().into(), canvas.strong(&share.score, Role::Text).into()];
    lines.extend(share.rows.iter().map(|row| row.iter().map(mark).collect::<Line<'_>>()));
    lines.extend(share.footnote.as_deref().map(Line::from));
    let height = lines.len() as u16;
    canvas.render(Text::from(lines), area.centered_vertically(Length(height)));
}

/// The few words that go on from the large ones.
fn caption(record: &Record, winner: Side) -> String {
    let shots = record.score(winner).shots;
    let caption = match (record.game.ending(), record.attempt().and_then(|attempt| attempt.par)) {
        (Some(Ending::Forfeit { .. }), _) => return "by forfeit".into(),
        (Some(Ending::Resignation { .. }), _) => {
            return wording::left_afloat(record).unwrap_or("by resignation".into());
        }
        _ if record.you() == Some(winner.other()) => {
            format!("Sunk in {}", wording::count(shots, "shot"))
        }
        (_, Some(par)) => format!("shots, {}", wording::against_par(shots, par)),
        (_, None) if record.game.is_solo() => "shots".into(),
        (_, None) => format!("in {}", wording::count(shots, "shot")),
    };
    if record.assisted[winner] { format!("{caption}, assisted") } else { caption }
}

/// News of the game and of the link comes first, and is never crowded out. Then comes as much of
/// the coach's words, and of the rest, as fits.
fn summary(
    state: &GameOver,
    screen: &GameScreen,
    aside: Option<&str>,
    area: Rect,
    canvas: &Canvas<'_>,
) -> Vec<Line<'static>> {
    let (session, record) = (&screen.session, screen.session.record());
    let one_line = |span: Span<'static>| Line::from(text::abridged(span, area.width));
    let forfeit = match record.game.ending() {
        Some(Ending::Forfeit { loser, reason }) => {
            Some(format!("{} {reason}.", record.names[*loser]))
        }
        _ => None,
    };
    let link = wording::link_trouble(session).or_else(|| wording::rematch(session));
    let news = [wording::verification(record), link].into_iter().flatten();
    let mut lines = Vec::from_iter(forfeit.map(Line::from));
    lines.extend(news.map(|news| one_line(canvas.span(news, Role::Accent))));

    let summaries =
        record.players().into_iter().map(|side| Summary::of(record, &state.review, side));
    let summaries: Vec<Summary<'_>> = summaries.flatten().collect();
    let tip =
        summaries.first().filter(|_| record.you().is_some()).and_then(|summary| summary.tip());

    let mut rest = Vec::from_iter(aside.map(|words| canvas.span(words, Role::Dim).into()));
    rest.extend(occasion(&state.standing, area.width, canvas));
    rest.extend(
        summaries.iter().map(|summary| one_line(canvas.strong(summary.verdict(), Role::Text))),
    );
    rest.extend(state.progress.as_ref().map(|words| canvas.strong(words, Role::Good).into()));
    rest.extend(tip.map(Line::from));
    rest.extend(state.worst(record).map(|(_, worst)| {
        canvas.span(format!("Worst shot: {}", worst.sentence(canvas.letters)), Role::Dim).into()
    }));
    rest.extend(state.remark.as_ref().map(|remark| canvas.span(remark, Role::Accent).into()));
    for line in rest {
        if text::total_height(&lines, area.width) + text::wrapped_height(&line, area.width)
            <= area.height
        {
            lines.push(line);
        }
    }
    lines
}

/// A first win is a ribbon between stars, one for each level up to the one that was beaten.
fn occasion(standing: &Standing, width: u16, canvas: &Canvas<'_>) -> Option<Line<'static>> {
    let (words, beaten) = standing.occasion().zip(standing.first_win)?;
    let stars = "*".repeat(Level::all().iter().filter(|&&level| level <= beaten).count());
    let starred = format!(" {stars} {words} {stars} ");
    let words = if starred.len() <= width.into() { starred } else { words };
    let role = if beaten == Level::Admiral { Role::Accent } else { Role::Good };
    Some(Span::styled(words, canvas.theme.badge(role)).into())
}

fn draw_buttons(state: &GameOver, record: &Record, line: Rect, canvas: &mut Canvas<'_>) {
    let is_roomy = line.width >= ROOMY_WIDTH;
    let label = |button: &Button| match button {
        Button::Rematch if record.attempt().is_some() => "Practise".into(),
        Button::Rematch if record.is_on_paper() => "New game".into(),
        Button::Rematch => "Rematch".into(),
        Button::Undo => "Undo".into(),
        Button::Review => "Review".into(),
        Button::NextLevel(level) | Button::EasierLevel(level) if is_roomy => {
            wording::next_level(*level)
        }
        Button::NextLevel(_) => "Level up".into(),
        Button::EasierLevel(_) => "Easier".into(),
        Button::Menu => "Menu".into(),
        Button::Quit => "Quit".into(),
    };
    let labels: Vec<String> = state.buttons.iter().map(|it| format!(" {} ", label(it))).collect();
    let widths = labels.iter().map(|label| Length(label.len() as u16));
    let areas = Layout::horizontal(widths).spacing(1 + u16::from(is_roomy)).split(line);
    for (index, (label, &area)) in labels.into_iter().zip(areas.iter()).enumerate() {
        let mut style = canvas.theme.on(Role::Text, Role::Band);
        if index == state.at && state.looked_at.is_none() {
            (style, canvas.cursor) = (canvas.theme.badge(Role::Accent), area.as_position());
        }
        canvas.render(Span::styled(label, style), area);
        canvas.hotspots.add(area, Target::Row(index, Some(Action::Confirm)));
    }
}
