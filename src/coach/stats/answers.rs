//! The three questions that the statistics answer, in words for the screen and the command alike.

use jiff::civil::Date;

use super::aim_history::{Course, Trend, Weakness};
use super::{GameResult, ParResult, Rival, Stats};
use crate::coach::mean;
use crate::session::wording::{self, count};

pub(crate) const GETTING_BETTER: &str = "Am I getting better?";
pub(crate) const WORK_ON: &str = "What should I work on?";
pub(crate) const STANDING: &str = "How do I stand?";

/// The answer, and then a line on why the last game was left out of it, if it was.
pub(crate) fn getting_better(stats: &Stats) -> Vec<String> {
    let history = &stats.aim_history;
    let answer = match (history.trend(), history.usual_aim()) {
        (Some(Trend { games, now, before, course }), _) => {
            let aim = format!("Your aim score is {now:.0} in your last {games} games");
            match course {
                Course::Better => format!("Yes. {aim}, down from {before:.0}."),
                Course::Unsure => format!("Perhaps. {aim}, down from {before:.0}."),
                Course::Steady => format!("No clear change. {aim}, and was {before:.0}."),
                Course::Worse => format!("Not lately. {aim}, up from {before:.0}."),
            }
        }
        (None, _) if history.ungraded() > 0 => "Your games are being measured.".into(),
        (None, Some(aim)) => {
            let wanted = count(history.games_wanted(), "more game");
            format!("Your aim score is {aim:.0}. It takes {wanted} to tell.")
        }
        (None, None) if stats.last_not_charted.is_some() => {
            "No game has measured your aim yet.".into()
        }
        (None, None) => "Finish a classic game without hints to measure your aim.".into(),
    };
    let left_out = stats.last_not_charted.map(|why| format!("Your last game is left out: {why}."));
    [answer].into_iter().chain(left_out).collect()
}

/// The costliest habit, and its cure.
pub(crate) fn work_on(stats: &Stats) -> Vec<String> {
    match stats.aim_history.weakness() {
        Some(Weakness { mistake, cost }) => {
            let (habit, cost) =
                (wording::capital(&mistake.habit()), count(cost.round() as usize, "shot"));
            let answer = match stats.aim_history.aims().len() {
                1 => format!("{habit} cost about {cost} in your last game."),
                _ => format!("{habit} costs you about {cost} a game."),
            };
            vec![answer, mistake.cure().into()]
        }
        None if stats.aim_history.recent_aim().is_some() => {
            vec!["Nothing stands out: no habit costs you half a shot a game.".into()]
        }
        None => vec!["Your mistakes will show here. The drills need none to start.".into()],
    }
}

/// An opponent's name, with a star for a level that has been beaten.
pub(crate) fn starred(stats: &Stats, rival: &Rival) -> String {
    let is_beaten = matches!(*rival, Rival::Level(level) if stats.has_beaten(level));
    format!("{}{}", rival.label(), if is_beaten { " *" } else { "" })
}

/// A line for the daily and one for challenges, if any has been finished.
pub(crate) fn against_par(stats: &Stats, today: Date) -> Vec<String> {
    let streak = streak(stats, today).map(|streak| format!(" {streak}.")).unwrap_or_default();
    let daily =
        par_record(stats.dailies.values()).map(|record| format!("Daily: {record}.{streak}"));
    let challenges = par_record(stats.challenges.iter());
    daily.into_iter().chain(challenges.map(|record| format!("Challenges: {record}."))).collect()
}

/// `4-day streak`, if the player has a streak of dailies.
pub(crate) fn streak(stats: &Stats, today: Date) -> Option<String> {
    let days = stats.daily_streak(today);
    (days > 0).then(|| format!("{days}-day streak"))
}

/// `41 shots, 3 under par`.
pub(crate) fn par_result(&ParResult { result, shots, par, is_assisted }: &ParResult) -> String {
    let fired = count(shots, "shot");
    let outcome = match (result, par) {
        (GameResult::Won, Some(par)) => format!("{fired}, {}", wording::against_par(shots, par)),
        (GameResult::Won, None) => fired,
        (GameResult::Lost, _) => format!("gave up after {fired}"),
        (GameResult::Playing { .. } | GameResult::Unsettled, _) => format!("{fired} so far"),
    };
    if is_assisted { format!("{outcome}, with hints") } else { outcome }
}

/// `beat par in 5 of 12, 1.2 over on average`.
fn par_record<'a>(tries: impl Iterator<Item = &'a ParResult> + Clone) -> Option<String> {
    let played = tries.clone().filter(|it| it.result.is_final()).count();
    // Only fleets that were sunk without hints are compared with par. Under par is negative.
    let fair = tries.filter(|it| it.result == GameResult::Won && !it.is_assisted);
    let gaps: Vec<f64> = fair.filter_map(|it| Some(it.shots as f64 - it.par? as f64)).collect();
    let under = gaps.iter().filter(|&&gap| gap < 0.0).count();
    let average = match (mean(&gaps) * 10.0).round() / 10.0 {
        _ if gaps.is_empty() => String::new(),
        0.0 => ", level on average".into(),
        gap @ ..0.0 => format!(", {:.1} under on average", -gap),
        gap => format!(", {gap:.1} over on average"),
    };
    (played > 0).then(|| format!("beat par in {under} of {played}{average}"))
}
