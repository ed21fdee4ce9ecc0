use super::*;
use crate::bot::tests::{random_fleet, sink};
use crate::bot::{Bot, Habit, Level};
use crate::game::{Outcome, Report};
use crate::layout::{self, Mode};
use crate::rng;
use crate::testing::rules;

fn favourite(dossier: &Dossier) -> Theory {
    Theory::iter().max_by_key(|&theory| dossier.beliefs[theory as usize]).unwrap()
}

fn cause(line: &str) -> String {
    line.parse::<Dossier>().unwrap_err().to_string()
}

#[test]
fn it_follows_an_opponent_from_habit_to_habit() {
    let (rules, rng) = (Rules::classic(), &mut rng::stream(0, 0));
    let mut dossier = Dossier::default();
    let habits = [Theory::Rim, Theory::Apart, Theory::People, Theory::Tight];
    for theory in habits.into_iter().chain([Theory::Repeat, Theory::Random]) {
        for _ in 0..40 {
            let fleet = match theory {
                Theory::Rim => Habit::Rim.fleet(&rules, rng),
                Theory::Apart => Habit::Apart.fleet(&rules, rng),
                Theory::People => Habit::People.fleet(&rules, rng),
                Theory::Tight => layout::suggest(&rules, Mode::Tight, rng),
                Theory::Repeat => Ok(random_fleet(&rules, 0)),
                _ => layout::suggest(&rules, Mode::Random, rng),
            };
            dossier.observe(&fleet.unwrap());
        }
        assert_eq!(favourite(&dossier), theory, "{dossier}");
    }
    assert_eq!(dossier.fleets(), 240);
}

#[test]
fn whole_games_under_changing_rules_read_back_exactly() {
    let mut dossier = Dossier::default();
    let boards = [Rules::classic(), Rules::russian(), rules("4x4", "4,4,4"), rules("5x9", "1")];
    for (seed, rules) in (0..).zip(boards.iter().flat_map(|rules| [rules; 3])) {
        let fleet = random_fleet(rules, seed);
        let chart = sink(&Bot::new(Level::Captain, seed), &fleet);
        dossier.observe_game(Some(&fleet), &chart, &chart);
        assert_eq!(dossier.to_string().parse().as_ref(), Ok(&dossier));
    }
}

#[test]
fn the_longest_games_keep_within_the_limit() {
    let rules = rules("26x26", &["2"; Rules::MAX_SHIPS].join(","));
    let mut chart = Chart::new(&rules);
    for square in rules.size().squares().skip(9 * 26).take(400) {
        chart.record(Report::new(square, Outcome::Miss)).unwrap();
    }
    let mut dossier = Dossier::default();
    for _ in 0..7 {
        dossier.observe_game(None, &chart, &chart);
    }
    assert_eq!(dossier.experience(&rules).searches.len(), 5);
    let longest_fleet = vec!["A10-B10".parse().unwrap(); Rules::MAX_SHIPS];
    dossier.past_on(rules.size()).fleets = vec![longest_fleet; MAX_GAMES];
    assert_eq!(dossier.to_string().parse().as_ref(), Ok(&dossier));
}

#[test]
fn a_missing_entry_takes_its_default() {
    let dossier: Dossier = " rim 7  fleets 2".parse().unwrap();
    let in_full = "fleets 2 random 600000 people 200000 apart 150000 rim 7";
    assert_eq!(in_full.parse().as_ref(), Ok(&dossier));
    assert_eq!(dossier.to_string(), "fleets 2 rim 7");
}

#[test]
fn beliefs_in_theories_that_earlier_releases_had_are_ignored() {
    let line = "fleets 2 admiral 5 rim 7 direction 5 lines 5 squares 5 wary 5 dodging 5";
    assert_eq!(line.parse::<Dossier>().unwrap().to_string(), "fleets 2 rim 7");
}

#[test]
fn a_bad_line_is_refused() {
    assert_eq!(cause("corner 5"), "\"corner\" is not an entry of a dossier");
    assert_eq!(cause("rim 5 rim 6"), "the dossier gives rim twice");
    for line in ["rim", "rim 0", "rim -1", "rim 1000001", "rim 0.5"] {
        assert_eq!(cause(line), "in a dossier, rim takes a whole number from 1 to 1000000");
    }
    assert_eq!(cause("hid A1-B1"), "in a dossier, hid is wrong: no board comes before it");
    assert_eq!(
        cause("board 4x4 fired A1;E1"),
        "in a dossier, fired is wrong: E1 is off the 4x4 board"
    );
    let too_many = format!("board 4x4 incoming {}", ["A1"; 41].join(";"));
    for line in [too_many, " ".repeat(MAX_BYTES + 1)] {
        assert_eq!(line.parse::<Dossier>(), Err(DossierError::TooLarge));
    }
}

#[test]
fn games_that_could_not_have_been_played_do_no_harm() {
    let line = "board 4x4 hid A1-D1;A1-C1,A1-B1 fired A1,A1 incoming B2,B2,B2 evading 1000000";
    let mut dossier: Dossier = line.parse().unwrap();
    let bot = Bot::new(Level::Admiral, 0).with_dossier(dossier.clone());
    let fleet = bot.place(&Rules::mini()).unwrap();
    let chart = sink(&bot, &fleet);
    dossier.observe_game(Some(&fleet), &chart, &chart);
    assert_eq!(dossier.experience(&Rules::mini()).fleets, [fleet]);
}
