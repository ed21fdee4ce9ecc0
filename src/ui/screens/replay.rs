//! The review: one sea, the words for the shot in view, and a graph of who led.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::app::keys::Action;
use crate::app::replay::Replay;
use crate::coach::review::Verdict;
use crate::coach::story::Tone;
use crate::session::wording;
use crate::ui::board::Board;
use crate::ui::grid::BoardPlace;
use crate::ui::surface::Surface;
use crate::ui::theme::Role;
use crate::ui::widgets::graph::Graph;
use crate::ui::widgets::{lesson, log};
use crate::ui::{Target, Visibility};

/// The symbol, meaning and colour of each mark on the graph: a ship that the player sank, a ship
/// that they lost, and one of their worst shots.
const SANK: (&str, &str, Role) = ("*", "sank", Role::Good);
const LOST: (&str, &str, Role) = ("x", "lost", Role::Bad);
const WORST: (&str, &str, Role) = ("?", "poor", Role::Accent);

pub(crate) fn draw(replay: &Replay, surface: &mut Surface<'_>) {
    let Replay { record, review, side, .. } = replay;
    surface.title(&wording::matchup(record), "Review");
    if !record.game.is_solo() {
        surface.hotspots.visibility = Visibility::Part;
    }
    let layout = surface.one_sea(record.rules());
    let verdict = replay.shown().and_then(|index| review.verdict(index));
    let story = replay.story().for_side(*side);
    draw_sea(replay, layout.sea, surface);
    draw_race(replay, layout.panel, surface);

    let why = verdict.filter(|_| story.is_judged()).and_then(|it| it.why(surface.letters));
    let mut lines = Vec::new();
    if let Some(at) = replay.index {
        lines.push(log::sentence(record, &record.game.shots()[at], surface).into());
        lines.extend(why.map(|why| surface.span(why, Role::Accent).into()));
        lines.extend(verdict.into_iter().flat_map(|verdict| figures(replay, verdict, surface)));
    } else {
        // The opening page tells the story of the game.
        let mut words = if story.is_judged() { story.lines() } else { Vec::new() };
        let aim = story.aim().or(story.luck());
        let aim = aim.filter(|aim| words.iter().all(|(_, said)| said != aim));
        let lesson = verdict.zip(why).map(|(shot, why)| format!("Shot {}: {why}", shot.number));
        words.extend(lesson.map(|lesson| (Tone::Fact, lesson)));
        words.extend(aim.map(|aim| (Tone::Aside, aim)));
        lines.extend(words.into_iter().map(|words| lesson::line(words, surface)));
    }
    surface.stack(lines, layout.text());
}

/// The shot's chance beside the best square's, the key to any lesson on the board, and then how
/// lucky the shot was and who led after it.
fn figures(replay: &Replay, verdict: &Verdict, surface: &Surface<'_>) -> Vec<Line<'static>> {
    let story = replay.story().for_side(replay.side);
    let squares = [verdict.square(), verdict.advice];
    let [mut chances, best] = lesson::chances(squares, &verdict.odds, surface);
    if story.is_judged() && verdict.advice != verdict.square() {
        chances.extend([Span::raw("  ")].into_iter().chain(best));
    }
    let lesson = verdict.lesson().filter(|_| story.is_judged() && !replay.shows_odds);
    let mut lines = vec![chances];
    lines.extend(lesson.map(|lesson| lesson::key(lesson, surface)));
    let after = Vec::from_iter(story.luck_of(verdict).into_iter().chain(story.lead_after(verdict)));
    lines.push(after.join(" ").into());
    lines
}

/// Draws the sea just after the shot in view. To show the odds or a lesson, it draws the sea as the
/// shooter saw it just before the shot instead.
fn draw_sea(replay: &Replay, place: BoardPlace, surface: &mut Surface<'_>) {
    let (record, story) = (&replay.record, replay.story().for_side(replay.side));
    let Some(index) = replay.shown() else {
        // If the Admiral's memory of earlier fleets decided the game, the player's fleet is shown.
        let owner = if story.was_remembered() { record.side() } else { replay.side.other() };
        let board = Board { ships: record.game.spans(owner), ..Board::default() };
        board.draw(wording::fleet_title(record, owner), record.game.chart(owner), place, surface);
        return;
    };
    let (game, owner) = (record.game.rewound(index + 1), replay.side.other());
    let (number, all) = (game.chart(owner).reports().len(), record.score(replay.side).shots);
    let verdict = replay.review.verdict(index);
    let lesson = verdict.and_then(Verdict::lesson).filter(|_| story.is_judged());
    let caption = match lesson.map(|lesson| surface.strong(lesson.mistake.title(), Role::Bad)) {
        Some(mistake) => Span::raw(format!("Shot {number}: ")) + mistake,
        None => format!("{} shot {number} of {all}", story.whose(replay.side)).into(),
    };

    let (crosshair, before) = (Some(game.shots()[index].report.square), game.chart_before(index));
    let (advice, odds) = verdict.map(|verdict| (verdict.advice, &verdict.odds)).unzip();
    // The fleet that the player fired at stays hidden until their last shot, as it was for them.
    let shows_fleet = number == all || record.you() != Some(replay.side);
    let ships = if shows_fleet { record.game.spans(owner) } else { &[] };
    let (board, chart) = match (&before, lesson) {
        (Some(before), _) if replay.shows_odds => {
            (Board { crosshair, advice, odds, ..Board::default() }, before)
        }
        (Some(before), Some(lesson)) => (lesson::board(lesson), before),
        _ => (Board { crosshair, ships, ..Board::default() }, game.chart(owner)),
    };
    board.draw(caption, chart, place, surface);
}

/// Draws the graph of who led after each shot. A click on it goes to that shot.
fn draw_race(replay: &Replay, area: Rect, surface: &mut Surface<'_>) {
    let (Replay { record, review, .. }, story) = (replay, replay.story());
    if let Some(share) = review.progress() {
        return surface.write(format!("Reviewing... {}", wording::percent(share)), Role::Dim, area);
    }
    let race = story.race();
    let (Some((first, _)), Some((last, _))) = (race.first(), race.last()) else { return };
    // An opponent's shot belongs with the player's shot before it.
    let point_of = |index: usize| race.iter().rposition(|(it, _)| it.index <= index).unwrap_or(0);

    let shots = record.game.shots().iter().enumerate();
    let sinkings = shots.filter(|(_, shot)| shot.report.outcome.is_sunk());
    let mut marks: Vec<_> =
        sinkings.map(|(at, shot)| (at, if shot.by == story.side { SANK } else { LOST })).collect();
    marks.extend(review.worst(story.side).iter().map(|(verdict, _)| (verdict.index, WORST)));
    let kinds = [SANK, LOST, WORST].into_iter().filter(|kind| marks.iter().any(|it| it.1 == *kind));
    let entry = |(symbol, meaning, role)| {
        surface.strong(format!(" {symbol} "), role) + surface.span(meaning, Role::Dim)
    };
    let key: Line<'_> = kinds.flat_map(entry).collect();

    let title = match record.attempt() {
        Some(_) => "Shots ahead of par".into(),
        None if record.game.is_solo() => "Lead on a good player".into(),
        None => format!("{} lead, in shots", story.whose(story.side)),
    };
    let graph = Graph {
        title,
        values: race.iter().map(|&(_, lead)| lead).collect(),
        scale: &|lead| if lead == 0.0 { "0".into() } else { format!("{lead:+}") },
        ends: [format!("shot {}", first.number), last.number.to_string()],
        marks: marks.into_iter().map(|(index, kind)| (point_of(index), kind.0, kind.2)).collect(),
        cursor: replay.shown().map(point_of),
    };
    let [above, under] = Layout::vertical([Fill(1), Length(1)]).areas(area);
    surface.render(key.right_aligned(), under);
    for (column, point) in graph.draw(above, surface) {
        surface.hotspots.add(column, Target::Button(Action::GoToShot(race[point].0.index)));
    }
}
