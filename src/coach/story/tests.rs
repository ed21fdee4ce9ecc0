use proptest::prelude::*;

use super::*;
use crate::bot::{Bot, Dossier};
use crate::game::{Fleet, Game, Rules};
use crate::layout::{self, Mode};
use crate::outside_bot::BotSpec;
use crate::rng;
use crate::session::par;
use crate::session::record::Opponent;
use crate::testing::{ROWS, any_rules, mini_record, rules, seeded};

fn reviewed(record: &Record) -> Review {
    let mut review = Review::new(&record.game);
    review.steps(record).into_iter().for_each(|step| review.take(step()));
    review
}

fn told(record: &Record) -> String {
    Story::of(record, &reviewed(record)).report(Letters::default()).join("\n")
}

/// A whole game in which one level fires the player's shots.
fn duel(
    player: Level,
    opponent: Level,
    fleet: Fleet,
    dossier: Dossier,
    seed: u64,
) -> Option<Record> {
    let rules = fleet.rules().clone();
    let mut record = Record::against(BotSpec::Level(opponent), seed, &rules, None);
    let bots = [Bot::new(player, !seed), Bot::new(opponent, seed).with_dossier(dossier.clone())];
    if let Opponent::Computer(computer) = &mut record.opponent {
        computer.dossier = dossier;
    }
    let game = &mut record.game;
    game.place(Side::First, fleet).unwrap();
    game.place(Side::Second, Bot::new(Level::Random, seed).place(&rules).ok()?).unwrap();
    while let Some(side) = game.turn() {
        let (bot, mut volley) = (&bots[usize::from(side == Side::Second)], Vec::new());
        for _ in 0..game.shots_at_once() {
            volley.extend(bot.aim_in_volley(game.chart(side.other()), &volley));
        }
        game.fire_all(side, &volley).unwrap();
    }
    Some(record)
}

fn small_duel(player: Level, opponent: Level, seed: u64) -> Record {
    let fleet = Bot::new(Level::Random, seed + 99).place(&rules("7x7", "4,3,2")).unwrap();
    duel(player, opponent, fleet, Dossier::default(), seed).unwrap()
}

proptest! {
    #![proptest_config(seeded(120))]

    /// The figures are worked out again here, from the verdicts and the boards alone.
    #[test]
    fn the_story_agrees_with_its_figures(
        rules in any_rules(6),
        levels in prop::array::uniform2(prop::sample::select(&Level::all()[..5])),
        seed in any::<u64>(),
    ) {
        let Ok(fleet) = layout::suggest(&rules, Mode::Random, &mut rng::stream(seed, 1)) else {
            return Ok(());
        };
        let Some(record) = duel(levels[0], levels[1], fleet, Dossier::default(), seed) else {
            return Ok(());
        };
        let (review, winner) = (reviewed(&record), record.winner().unwrap());
        let story = Story::of(&record, &review);
        let lines = story.lines();
        let afloat = record.game.fleet(winner).unwrap().squares() - *record.game.chart(winner).hits();
        let needed = format!("{} needed {} more hit", wording::who(&record, winner.other()), afloat.len());
        prop_assert!(lines[0].1.contains(&needed), "{lines:?}");

        let left = |side: Side| crate::coach::estimate::StillNeeded::on(record.game.chart(side.other())).shots;
        let total = |side| record.score(side).shots as f64 + left(side);
        let luck = |side| review.verdicts(side).map(|verdict| verdict.luck).sum::<f64>();
        let (you, bot) = (Side::First, Side::Second);
        let aim = total(bot) + luck(bot) - total(you) - luck(you);
        let sign = if winner == you { 1.0 } else { -1.0 };
        let [good, bad] = if winner == you { ["", "bad "] } else { ["bad ", ""] };
        let figures = [
            (sign * aim, "Your aim decided it, wasting".to_owned()),
            (sign * luck(you), format!("Your {good}luck decided it")),
            (-sign * luck(bot), format!("{}'s {bad}luck decided it", record.names[bot])),
        ];
        let most = figures.iter().map(|(figure, _)| *figure).fold(0.0, f64::max);
        let is_told = |(figure, words): &(f64, String)| {
            let is_rounded = |error: f64| lines[1].1.contains(&format!(" {}", shots(figure + error)));
            most - figure < 1e-6 && lines[1].1.starts_with(words) && [-1e-6, 1e-6].into_iter().any(is_rounded)
        };
        let is_even = most < 0.5 + 1e-6 && lines[1].1.starts_with("Neither");
        prop_assert!(is_even || figures.iter().any(is_told), "{lines:?} {figures:?}");

        if let Some((_, lead)) = story.race().last() {
            prop_assert!((lead - (left(bot) - left(you))).abs() < 1e-9 && sign * lead > 0.0);
        }
        // A tip is about the shot that is shown beside it, and is worth more than a shot.
        if let Some((_, tip)) = lines.iter().find(|(tone, _)| *tone == Tone::Tip) {
            let shown = story.key_shot().unwrap().lesson().unwrap();
            let alike = review.lessons(you).filter(|(_, lesson)| lesson.mistake == shown.mistake);
            prop_assert!(tip.ends_with(shown.nudge()));
            prop_assert!(alike.map(|(verdict, _)| verdict.cost()).sum::<f64>() >= 1.5);
        }
    }
}

#[test]
fn an_easier_level_is_offered_only_to_a_player_who_is_outclassed() {
    let mut standing = Standing::default();
    standing.easier_level = Some(Level::Rookie);
    let debrief = |record: &Record| Debrief::of(record, &reviewed(record), &standing);

    let close = debrief(&mini_record("A1 A1 B1 B1 C1 C1 A3 A3 D4 B3"));
    assert_eq!(
        (&*close.lines[0].1, close.level_to_try),
        ("So close! You needed 1 more hit.", None)
    );

    let losses = (0..12).map(|seed| small_duel(Level::Random, Level::Captain, seed));
    let offers =
        Vec::from_iter(losses.map(|it| debrief(&it)).filter(|it| it.level_to_try.is_some()));
    assert!(offers.len() > 3);
    assert!(offers.iter().all(|it| it.lines[1].1.starts_with("Your aim decided it")), "{offers:?}");
}

#[test]
fn a_lucky_hunter_is_called_lucky_and_is_not_graded() {
    // The player fires well, and the Hunter finds both ships blind without a miss.
    let told = told(&mini_record("B2 A1 C3 B1 B3 C1 A3 A3 C2 B3"));
    assert!(told.contains("Hunter's luck decided it"), "{told}");
    let of_hunter = Vec::from_iter(told.lines().skip(2).filter(|line| line.contains("Hunter")));
    assert!(matches!(of_hunter[..], [line] if line.starts_with("Hunter's luck saved")), "{told}");
}

#[test]
fn the_admiral_always_says_that_it_knew_the_fleet_and_is_never_called_lucky() {
    let fleet = Fleet::parse(ROWS, &Rules::classic()).unwrap();
    let mut dossier = Dossier::default();
    for seed in 0..6 {
        let record =
            duel(Level::Hunter, Level::Admiral, fleet.clone(), dossier.clone(), seed).unwrap();
        let game: &Game = &record.game;
        if seed >= 2 {
            let told = told(&record);
            assert!(told.contains("Admiral: \"You had used this very layout before.\""), "{told}");
            assert!(
                told.contains("Admiral's memory decided it") && told.contains("Hide your ships"),
                "{told}"
            );
            assert!(!told.contains("Admiral's luck"), "{told}");
        }
        dossier.observe_game(Some(&fleet), game.chart(Side::First), game.chart(Side::Second));
    }
}

#[test]
fn a_poor_shot_that_hit_is_told_so() {
    let review = reviewed(&small_duel(Level::Random, Level::Random, 1));
    let lessons = Vec::from_iter(review.lessons(Side::First).map(|(verdict, _)| verdict));
    assert!(lessons.iter().any(|verdict| verdict.shot.report.outcome.is_hit()));
    for verdict in lessons {
        let why = verdict.why(Letters::default()).unwrap();
        assert_eq!(why.starts_with("It hit, but "), verdict.shot.report.outcome.is_hit(), "{why}");
    }
}

#[test]
fn a_review_counts_no_mistakes_and_gives_the_aim_no_unit() {
    let told = told(&small_duel(Level::Random, Level::Captain, 1));
    assert_eq!(told.lines().filter(|line| line.starts_with("Shot ")).count(), 3, "{told}");
    assert!(
        !told.contains("mistake") && !told.contains("times") && !told.contains("hides"),
        "{told}"
    );
    let aim = told.lines().find(|line| line.starts_with("Your aim scored")).unwrap();
    assert!(!aim.contains("shot"), "{aim}");
}

#[test]
fn a_solo_game_is_a_race_against_par() {
    let source = crate::session::solo::Source::Daily(jiff::civil::date(2026, 3, 1));
    let mut record = Record::try_at(source, false, None);
    record.game = par::play(&source.fleet(), &Bot::new(Level::Captain, 1));
    let (review, fired) = (reviewed(&record), record.game.shots().len());
    for (par, words) in [
        (fired + 4, "You beat the Admiral by 4 shots!"),
        (fired - 1, "The Admiral needs 1 shot fewer."),
    ] {
        if let Opponent::Solo(attempt) = &mut record.opponent {
            attempt.par = Some(par);
        }
        let story = Story::of(&record, &review);
        assert_eq!(story.lines()[0].1, words);
        let gap = par as f64 - fired as f64;
        assert_eq!(story.race().last().unwrap().1, gap);
        assert!(
            (story.gains().unwrap().iter().map(|(_, gain)| gain).sum::<f64>() - gap).abs() < 1e-9
        );
    }
}
