//! The figures behind the answers, and the whole of the statistics as lines of text.

use std::collections::BTreeMap;

use jiff::civil::Date;
use unicode_width::UnicodeWidthStr;

use super::{Results, Stats, answers};
use crate::coach::aim;
use crate::game::text;
use crate::session::wording::{self, count};

/// The opponent's column gives up room to long counts, so that the table stays this wide.
const TABLE_WIDTH: usize = 60;
const MIN_OPPONENT_WIDTH: usize = 8;
const RULES_WIDTH: usize = 12;
/// The least widths of the columns Won, Lost, Best and Mean, each with the space before it.
const MIN_FIGURE_WIDTHS: [usize; 4] = [5, 5, 5, 6];
const DAILIES_LISTED: usize = 7;

/// A heading and its lines.
pub(crate) struct Section {
    pub(crate) heading: String,
    pub(crate) lines: Vec<String>,
}

/// The sections that are not empty. The table fits in `room` columns where its figures allow.
pub(crate) fn sections(stats: &Stats, room: usize) -> Vec<Section> {
    let mut sections = vec![results(stats, room), hot_seats(stats), dailies(stats)];
    sections.retain(|section| !section.lines.is_empty());
    sections
}

/// The whole of the statistics as lines of text, for the command and for plain mode.
pub(crate) fn report(stats: &Stats, today: Date) -> Vec<String> {
    if stats.is_empty() {
        return vec!["No finished games yet.".into()];
    }
    let history = &stats.aim_history;
    let mut better = answers::getting_better(stats);
    if let Some(aim) = history.trend().map(|trend| trend.now).or(history.usual_aim()) {
        better.insert(1, format!("That is {}. Lower is better.", aim::likeness(aim)));
    }
    if history.ungraded() > 0 {
        let games = count(history.ungraded(), "older game");
        better.push(format!("Not yet measured: {games}. Each look at the statistics does more."));
    }
    let standing = [vec![totals(stats)], answers::against_par(stats, today)].concat();
    let answers = [
        (answers::GETTING_BETTER, better),
        (answers::WORK_ON, answers::work_on(stats)),
        (answers::STANDING, standing),
    ];
    let answers = answers.map(|(heading, lines)| Section { heading: heading.into(), lines });
    let sections = answers.into_iter().chain(sections(stats, TABLE_WIDTH));
    let paragraphs: Vec<_> = sections.map(|it| [vec![it.heading], it.lines].concat()).collect();
    paragraphs.join(&String::new())
}

/// `12 games: 7 won, 5 lost.`
pub(crate) fn totals(stats: &Stats) -> String {
    let wins: usize = stats.own_results().map(|(_, results)| results.wins).sum();
    let losses: usize = stats.own_results().map(|(_, results)| results.losses).sum();
    let others = [(stats.unsettled, "unsettled"), (stats.on_paper, "on paper")];
    let others = others.iter().filter(|(games, _)| *games > 0);
    let others = String::from_iter(others.map(|(games, kind)| format!(", {games} {kind}")));
    let games = count(wins + losses + stats.unsettled + stats.on_paper, "game");
    format!("{games}: {wins} won, {losses} lost{others}.")
}

/// The table of wins and losses, with the assisted games last.
fn results(stats: &Stats, room: usize) -> Section {
    let mut widths = MIN_FIGURE_WIDTHS;
    for results in stats.results.values() {
        for (width, figure) in widths.iter_mut().zip(figures(results)) {
            *width = (*width).max(1 + figure.len());
        }
    }
    let taken = 1 + RULES_WIDTH + widths.iter().sum::<usize>();
    let room = room.min(TABLE_WIDTH).saturating_sub(taken).max(MIN_OPPONENT_WIDTH);
    let row = |opponent: &str, rules: &str, figures: [String; 4]| {
        let figures = figures.iter().zip(widths).map(|(figure, width)| format!("{figure:>width$}"));
        format!("{} {rules:<RULES_WIDTH$}{}", padded(opponent, room), String::from_iter(figures))
    };

    let mut lines = Vec::new();
    let unassisted = stats.own_results().filter(|(matchup, _)| !matchup.assisted).count();
    for (index, (matchup, results)) in stats.own_results().enumerate() {
        if index == unassisted {
            lines.push("Assisted by hints:".into());
        }
        lines.push(row(&matchup.rival.label(), &matchup.rules, figures(results)));
        if !matchup.house_rules.is_empty() {
            lines.push(format!("  {}", matchup.house_rules));
        }
    }
    if stats.best_streak > 1 {
        lines.push(format!("Wins in a row: {} now, {} at best.", stats.streak, stats.best_streak));
    }
    let heading = row("Opponent", "Rules", ["Won", "Lost", "Best", "Mean"].map(Into::into));
    Section { heading, lines }
}

fn figures(results: &Results) -> [String; 4] {
    [
        results.wins.to_string(),
        results.losses.to_string(),
        results.best_shots().map_or("-".into(), |shots| shots.to_string()),
        results.mean_shots().map_or("-".into(), |shots| format!("{shots:.1}")),
    ]
}

/// The name, cut or padded to this many columns of a terminal. Some letters take two columns.
fn padded(name: &str, columns: usize) -> String {
    let mut cuts = (0..=columns).rev().map(|letters| text::cut(name, letters));
    let name = cuts.find(|cut| cut.width() <= columns).unwrap_or_default();
    format!("{name}{}", " ".repeat(columns - name.width()))
}

pub(crate) fn hot_seats(stats: &Stats) -> Section {
    let score = |wins: &BTreeMap<String, usize>| {
        wins.iter().map(|(name, wins)| wording::tally(name, wins)).collect::<Vec<_>>().join(", ")
    };
    let lines = stats.hot_seats.values().map(score).collect();
    Section { heading: "Wins at one keyboard".into(), lines }
}

fn dailies(stats: &Stats) -> Section {
    let latest = stats.dailies.iter().rev().take(DAILIES_LISTED);
    let lines =
        latest.map(|(date, it)| format!("{date}  {}", wording::capital(&answers::par_result(it))));
    Section { heading: "Latest dailies".into(), lines: lines.collect() }
}
