//! The result, said once and large, beside the enemy's fleet and the player's worst shot. Under them
//! is what to try next time.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span, Text};

use super::battle;
use crate::app::game_over::{Button, GameOver};
use crate::app::game_screen::GameScreen;
use crate::app::keys::Action;
use crate::bot::Level;
use crate::coach::review::Summary;
use crate::coach::stats::Standing;
use crate::game::{Ending, Outcome, Side, SquareSet};
use crate::session::record::Record;
use crate::session::wording::{self, Share};
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{BoardPlace, Scroll, Table, below};
use crate::ui::theme::Role;
use crate::ui::widgets::headline::headline;
use crate::ui::widgets::lesson;
use crate::ui::{Target, Visibility, text};

const COPIED: &str = "For a friend: copied if your terminal allows, and printed when you quit.";
const SHARE_ON_REQUEST: &str = "Press > for lines to send to a friend.";
/// Its longest line is a challenge's title.
const SHARE_WIDTH: u16 = 45;
const WORDS_HEIGHT: u16 = 4;
/// A narrower footer has its buttons closer together.
const ROOMY_WIDTH: u16 = 60;

pub(super) fn draw(state: &GameOver, screen: &GameScreen, table: Table, canvas: &mut Canvas<'_>) {
    let record = screen.session.record();
    let has_room_to_share = table.left.is_some();
    let table = if record.game.is_solo() { table.for_placement(SHARE_WIDTH) } else { table };
    let share = state.share.as_ref().filter(|_| has_room_to_share || state.is_swapped);
    if state.share.is_some() && !has_room_to_share {
        canvas.hotspots.visibility = Visibility::Part;
    }
    match share {
        Some(share) if !has_room_to_share => {
            draw_share(share, table.right.area.union(table.panel).inner(Margin::new(1, 0)), canvas)
        }
        Some(share) => {
            draw_seas(state, screen, table, canvas);
            draw_share(share, table.panel, canvas);
        }
        None => {
            draw_seas(state, screen, table, canvas);
            draw_result(state, record, table.panel, canvas);
        }
    }

    let words_height = WORDS_HEIGHT.min(table.footer.height - 1);
    let [words, buttons] = Layout::vertical([Length(words_height), Length(1)]).areas(table.footer);
    let size = canvas.letters.size(record.rules().size());
    let view = table.right.view(size, Scroll::default());
    let is_scrolled = usize::from(view.width * view.height) < size.area();
    let aside = match (state.looked_at, share) {
        (Some(_), _) => Some("The arrows look round. Enter goes back."),
        (None, Some(_)) => Some(COPIED),
        (None, None) if state.share.is_some() => Some(SHARE_ON_REQUEST),
        (None, None) => is_scrolled.then_some("Tab lets the arrows look round the board."),
    };
    canvas.wrap(summary(state, screen, aside, words, canvas), words);
    draw_buttons(state, record, buttons, canvas);
}

fn draw_seas(state: &GameOver, screen: &GameScreen, table: Table, canvas: &mut Canvas<'_>) {
    let record = screen.session.record();
    let draw_sea = |owner: Side, place: BoardPlace, canvas: &mut Canvas<'_>| {
        let sea = battle::sea(&wording::fleet_title(record, owner), owner, screen);
        let short_title = record.is_hot_seat().then(|| record.names[owner].to_string());
        Board { ships: record.game.spans(owner), looked_at: state.looked_at, short_title, ..sea }
            .draw(place, canvas);
    };
    let [near, mut shown] = record.seas();
    if let Some(left) = table.left {
        // The player's own fleet stays until the last shot has been seen to land.
        let worst = state.worst(record).filter(|_| screen.flashes().is_empty());
        if worst.is_some() {
            canvas.hotspots.visibility = Visibility::Part;
        }
        let chart = worst.and_then(|(verdict, _)| state.review.chart_before(verdict));
        match worst.zip(chart).filter(|_| !state.is_swapped) {
            Some(((_, worst), chart)) => {
                let board = lesson::board("Your worst shot", &chart, worst);
                Board { pencil: SquareSet::default(), ..board }.draw(left, canvas);
            }
            None => draw_sea(near, left, canvas),
        }
    } else if !record.game.is_solo() {
        canvas.hotspots.visibility = Visibility::Part;
        // The loser's sea in a hot seat, and otherwise the fleet that was hidden until now.
        let loser = record.game.winner().map(Side::other).filter(|_| record.is_hot_seat());
        let first = loser.unwrap_or(shown);
        shown = if state.is_swapped { first.other() } else { first };
    }
    draw_sea(shown, table.right, canvas);
}

/// The result in large letters, and under it what the game means beside the others.
fn draw_result(state: &GameOver, record: &Record, area: Rect, canvas: &mut Canvas<'_>) {
    let large = |word: &str| headline(word, canvas.theme);
    let Some(winner) = record.winner() else {
        let rest = canvas.paragraph(canvas.strong("Unsettled", Role::Accent), area);
        return canvas.wrap(wording::ending(record).unwrap_or_default(), rest);
    };
    let (shots, is_lost) = (record.score(winner).shots, record.you() == Some(winner.other()));
    let [upper, lower] = match record.you() {
        _ if is_lost && record.is_on_paper() => [large("THE"), large("END")],
        _ if is_lost => [large("YOU"), large("LOSE")],
        Some(_) if record.game.is_solo() => [large(&shots.to_string()), Text::default()],
        Some(_) => [large("YOU"), large("WIN!")],
        None => [record.names[winner].to_string().into(), large("WINS")],
    };
    let result: Text<'_> = upper.into_iter().chain(lower).collect();
    let [large, under] = Layout::vertical([Length(result.height() as u16), Fill(1)]).areas(area);
    let mood = match state.standing.first_win {
        Some(Level::Admiral) => Role::Accent,
        _ if is_lost && record.is_on_paper() => Role::Text,
        _ if is_lost => Role::Bad,
        _ => Role::Good,
    };
    canvas.render(result.style(canvas.theme.bold(mood)), large);

    let rest = canvas.paragraph(canvas.span(caption(record, winner), mood), under);
    // The panel is narrow, so the sentence is broken where it pauses.
    let score = state.standing.score.iter().flat_map(|score| score.split_inclusive(':'));
    canvas.wrap(score.map(str::trim).collect::<Text<'_>>(), below(rest, 1));
}

/// The lines for a friend, bare so that they can be selected. Over them, if there is room, are the
/// shots in large.
fn draw_share(share: &Share, area: Rect, canvas: &mut Canvas<'_>) {
    let mark = |outcome: &Outcome| {
        let role = if outcome.is_hit() { Role::Accent } else { Role::Dim };
        canvas.strong(Share::ascii_mark(outcome), role)
    };
    let mut lines: Vec<Line<'_>> =
        vec![share.title.as_str().into(), canvas.strong(&share.score, Role::Text).into()];
    lines.extend(share.rows.iter().map(|row| row.iter().map(mark).collect::<Line<'_>>()));
    lines.extend(share.footnote.as_deref().map(Line::from));
    let large = share.sunk_in.map(|shots| headline(&shots.to_string(), canvas.theme));
    if let Some(large) = large
        .filter(|large| large.height() > 1 && large.height() + lines.len() < area.height.into())
    {
        let large = large.into_iter().map(|line| line.style(canvas.theme.bold(Role::Good)));
        lines.splice(..0, large.chain([Line::default()]));
    }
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
