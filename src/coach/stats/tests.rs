use jiff::civil::date;

use super::*;
use crate::coach::{METHOD, Mistake};
use crate::game::{Rules, Side};
use crate::session::record::Record;
use crate::testing::{mini_record, rules, square};

const QUICK_WIN: &str = "A1 D1 B1 D2 C1 D3 A3 D4 B3";
const LOSS: &str = "D1 A1 D2 B1 D3 C1 D4 A3 A4 B3";
const TODAY: Date = date(2026, 3, 1);

fn game(shots: &str) -> GameSummary {
    GameSummary::of(&mini_record(shots))
}

/// A win that is charted, with an aim and any lapses: `47 dropped=2/1.4`.
fn graded(grade: impl std::fmt::Display) -> GameSummary {
    let grading = Grading::parse(&format!("{METHOD} {grade}")).unwrap();
    GameSummary { grading, fits_scale: true, ..game(QUICK_WIN) }
}

fn stats<'a>(games: impl IntoIterator<Item = &'a GameSummary>) -> Stats {
    let mut stats = Stats::default();
    games.into_iter().for_each(|game| stats.add(game, Path::new("")));
    stats
}

/// What the end of each game says, in turn.
fn progress(games: &[GameSummary]) -> Vec<String> {
    let line =
        |at: usize| Standing::of(&games[at], stats(&games[..at])).progress(games[at].grading);
    (0..games.len()).map(|at| line(at).unwrap_or_default()).collect()
}

#[test]
fn games_are_tallied_with_assisted_ones_apart() {
    let mut assisted = mini_record(QUICK_WIN);
    assisted.assisted[Side::First] = true;
    let slow = game("D4 A4 A1 D1 B1 D2 C1 D3 A3 D4 B3");
    let assisted = GameSummary::of(&assisted);
    let stats = stats(&[game(QUICK_WIN), slow, game(LOSS), assisted, game("A1"), game(QUICK_WIN)]);
    let figures = |it: &Results| (it.wins, it.losses, it.best_shots(), it.mean_shots());
    let results: Vec<_> = stats.results.values().map(figures).collect();
    assert_eq!(results, [(3, 1, Some(5), Some(16.0 / 3.0)), (1, 0, Some(5), Some(5.0))]);
    assert_eq!((stats.streak, stats.best_streak), (1, 2));
    let placements = stats.placements().unwrap();
    assert_eq!((placements.share(square("A1")), placements.share(square("D1"))), (1.0, 0.0));
}

#[test]
fn a_summary_reads_back_and_a_damaged_one_is_refused() {
    let challenge = Source::Challenge("4WHP-YKRK-YXN3".parse().unwrap());
    for rival in [
        Rival::Level(Level::Admiral),
        Rival::Program("Deep Blue 2".into()),
        Rival::Friend("علی\u{200C}رضا".into()),
        Rival::HotSeat("Bob".into()),
        Rival::Solo(Attempt { source: Source::Daily(TODAY), is_practice: false, par: Some(44) }),
        Rival::Solo(Attempt { source: challenge, is_practice: true, par: None }),
        Rival::Target,
    ] {
        for game in [game("A1"), game(LOSS), graded("47.25 dropped=2/1.4"), graded("none")] {
            let summary = GameSummary { rival: rival.clone(), ..game };
            assert_eq!(GameSummary::parse(&summary.to_string()), Some(summary));
        }
    }
    let line = graded("47.25 dropped=2/1.4").to_string();
    for (sound, damaged) in [
        ("47.25", "NaN"),
        ("dropped", "lazy"),
        ("4x4", "0x4"),
        ("Player", "\x1b[2J"),
        ("\twon", ""),
    ] {
        assert_eq!(GameSummary::parse(&line.replace(sound, damaged)), None, "{damaged}");
    }
    let older_method = line.replace(&format!("\t{METHOD} 47"), "\t1 47");
    assert_eq!(GameSummary::parse(&older_method).unwrap().grading.grade().unwrap().aim, 47.25);
}

#[test]
fn different_rules_are_never_pooled() {
    let lost_under = |rules: Rules| {
        let record = Record::against("hunter".parse().unwrap(), 1, &rules, None);
        let summary = GameSummary { result: GameResult::Lost, ..GameSummary::of(&record) };
        GameSummary::parse(&summary.to_string()).unwrap()
    };
    let games = [rules("10x10", "10"), Rules::classic().with_touching(false)].map(lost_under);
    let table = details::sections(&stats(&games), 51).remove(0);
    let row = "Hunter            Custom 10x10    0    1    -     -";
    assert_eq!(table.lines, [row, "  fleet=10", row, "  fleet=5,4,3,3,2 touching=no"]);
}

#[test]
fn a_player_who_improves_is_told_so() {
    let games = [60, 57, 67, 46, 56, 51, 45, 46, 46].map(graded);
    let said = progress(&games);
    assert_eq!(said[..3], ["", "", ""]);
    assert_eq!(said[3], "Your best aim score yet: 46!");
    assert_eq!(said[8], "Your aim score is 47 lately, down from 57.");
    let answer = &answers::getting_better(&stats(&games))[0];
    assert_eq!(answer, "Yes. Your aim score is 47 in your last 4 games, down from 57.");
}

#[test]
fn chance_and_luck_are_not_taken_for_progress() {
    let mut games = [47, 55, 50, 58, 52, 48, 54, 49].map(graded);
    games[7].score.shots = 1;
    assert_eq!(progress(&games).concat(), "");
    assert!(answers::getting_better(&stats(&games))[0].starts_with("No clear change."));
}

#[test]
fn one_outlier_changes_neither_the_trend_nor_the_habit_to_work_on() {
    let mut games = Vec::from(
        [57, 58, 56, 57, 50, 49, 51, 50].map(|aim| graded(format!("{aim} cramped=2/1.5"))),
    );
    let answers = |games: &[GameSummary]| {
        let stats = stats(games);
        [answers::getting_better(&stats), answers::work_on(&stats)]
    };
    let before = answers(&games);
    games.push(graded("95 dropped=30/28.0"));
    assert_eq!(answers(&games), before);
    assert!(
        before[0][0].starts_with("Yes.") && before[1][0].starts_with("Searching"),
        "{before:?}"
    );
}

#[test]
fn stars_are_for_the_presets() {
    let won = GameSummary { rival: Rival::Level(Level::Admiral), ..game(QUICK_WIN) };
    let tiny = Record::against("admiral".parse().unwrap(), 1, &rules("4x4", "1"), None);
    let tiny = GameSummary { rules: GameSummary::of(&tiny).rules, ..won.clone() };
    assert!(stats([&won]).has_beaten(Level::Admiral) && !stats([&tiny]).has_beaten(Level::Admiral));
    assert_eq!(Standing::of(&tiny, Stats::default()).occasion(), None);
}

#[test]
fn a_habit_is_named_until_it_is_shaken_and_that_is_said_once() {
    let (careless, careful) =
        (graded("50 dropped=2/1.6 cramped=3/0.9"), graded("50 cramped=3/0.9"));
    let games = [vec![careless; 5], vec![careful; 5]].concat();
    let weakness = |games: &[GameSummary]| stats(games).aim_history.weakness().unwrap().mistake;
    assert_eq!((weakness(&games[..5]), weakness(&games)), (Mistake::DroppedHit, Mistake::Cramped));
    let said = progress(&games);
    assert_eq!(said[7], "You have shaken a habit: leaving a hit unfinished.");
    assert_eq!(said.concat(), said[7]);
}

#[test]
fn only_the_first_win_is_an_occasion_and_three_losses_offer_an_easier_level() {
    let (won, lost) = (game(QUICK_WIN), game(LOSS));
    let occasion = |earlier: &GameSummary| Standing::of(&won, stats([earlier])).occasion();
    assert_eq!(occasion(&lost).as_deref(), Some("Your first win over the Hunter!"));
    assert_eq!(occasion(&won), None);
    let easier = |earlier: [&GameSummary; 3]| Standing::of(&lost, stats(earlier)).easier_level;
    assert_eq!(easier([&won, &lost, &lost]), Some(Level::Rookie));
    assert_eq!(easier([&lost, &won, &lost]), None);
}

#[test]
fn hot_seats_are_counted_by_name_whoever_fired_first() {
    let seated = |first: &str, second: &str, result| GameSummary {
        player: first.into(),
        rival: Rival::HotSeat(second.into()),
        result,
        ..game(QUICK_WIN)
    };
    let stats =
        stats(&[seated("Mum", "Sam", GameResult::Won), seated("Sam", "Mum", GameResult::Lost)]);
    assert_eq!(details::hot_seats(&stats).lines, ["Mum 2, Sam 0"]);
    assert!(stats.by_rival().is_empty());
}

#[test]
fn a_namesake_of_a_level_is_not_that_level() {
    let named = |rival| GameSummary { rival, ..game(QUICK_WIN) };
    let stats =
        stats(&[Rival::Friend("Admiral".into()), Rival::Program("Admiral".into())].map(named));
    assert!(!stats.has_beaten(Level::Admiral));
    let labels: Vec<String> = stats.by_rival().into_keys().map(Rival::label).collect();
    assert_eq!(labels, ["Admiral (bot)", "Admiral (friend)"]);
    let standing = Standing::of(&named(Rival::Level(Level::Admiral)), stats);
    assert_eq!(standing.score.unwrap(), "Against Admiral: 1 won, 0 lost.");
}

#[test]
fn a_streak_lives_until_a_day_is_missed_or_given_up() {
    let daily = |day, is_practice, shots| {
        let source = Source::Daily(date(2026, 2, day));
        GameSummary {
            rival: Rival::Solo(Attempt { source, is_practice, par: Some(7) }),
            ..game(shots)
        }
    };
    let sunk = [(20, false), (21, true), (22, false), (23, false)];
    let mut stats = stats(&sunk.map(|(day, is_practice)| daily(day, is_practice, QUICK_WIN)));
    assert_eq!([23, 24, 25].map(|day| stats.daily_streak(date(2026, 2, day))), [2, 2, 0]);
    let line = "Daily: beat par in 3 of 3, 2.0 under on average. 2-day streak.";
    assert_eq!(answers::against_par(&stats, date(2026, 2, 24)), [line]);
    stats.add(&daily(24, false, LOSS), Path::new(""));
    assert_eq!(stats.daily_streak(date(2026, 2, 24)), 0);
}

#[test]
fn a_game_that_is_not_charted_says_why() {
    let hot_seat = GameSummary { rival: Rival::HotSeat("Bob".into()), ..graded(50) };
    let why = "Your last game is left out: anyone may have sat in a hot seat.";
    assert_eq!(answers::getting_better(&stats([&hot_seat]))[1], why);
}

#[test]
fn columns_align_for_any_name_and_count() {
    let against = |name: &str| GameSummary { rival: Rival::Friend(name.into()), ..game(LOSS) };
    let mut stats = stats(&[against("Zoe\u{308}"), against("海海海海海海海海")]);
    stats.results.values_mut().next().unwrap().wins = 1_234_567;
    let table = details::sections(&stats, 51).remove(0);
    assert_eq!(table.heading, "Opponent       Rules            Won Lost Best  Mean");
    let rows = [
        "Zoe\u{308}            Mini         1234567    1    -     -",
        "海海海海海海海 Mini               0    1    -     -",
    ];
    assert_eq!(table.lines, rows);
}
