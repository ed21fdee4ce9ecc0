//! `battleship arena`, with the built-in bots.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Home, binary_as_bot, failure, json, output};

fn arena(arguments: &str) -> Value {
    json(&mut Home::new().battleship(&format!("arena {arguments} --json")))
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// The results without the one figure that differs from run to run.
fn untimed(results: &str) -> Vec<&str> {
    results.lines().filter(|line| !line.ends_with("ms a move")).collect()
}

/// The files that `--save` wrote to a folder, in the order of the games.
pub(crate) fn saved_games(home: &Home, folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(home.path().join(folder)).unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

/// The rest of the line that starts this way, from each saved game.
fn saved_lines(home: &Home, folder: &str, start: &str) -> Vec<String> {
    let line = |file| {
        let save = fs::read_to_string(file).unwrap();
        save.lines().find_map(|line| line.strip_prefix(start)).unwrap().to_owned()
    };
    saved_games(home, folder).into_iter().map(line).collect()
}

#[test]
fn random_fire_takes_as_many_shots_as_theory_says() {
    let results = arena("random --rules mini --games 2050 --seed 1");
    // The last of k ship squares among n comes up at k(n + 1)/(k + 1), on average.
    let error = number(&results["mean"]) - 5.0 * 17.0 / 6.0;
    assert!(error.abs() < 3.0 * number(&results["standard_error"]), "{results}");
    let histogram = results["histogram"].as_object().unwrap();
    assert_eq!(histogram.values().map(number).sum::<f64>(), 2050.0);
    assert_eq!((number(&results["median"]), number(&results["max"])), (15.0, 16.0));
}

#[test]
fn a_seed_gives_the_same_results_on_any_number_of_threads() {
    for bots in ["hunter", "hunter rookie"] {
        let arguments = format!("arena {bots} --rules mini --games 350 --seed 2");
        let on =
            |threads| output(Home::new().battleship(&arguments).env("RAYON_NUM_THREADS", threads));
        assert_eq!(untimed(&on("1")), untimed(&on("3")));
    }
}

#[test]
fn the_seed_that_is_printed_repeats_the_run() {
    let first = arena("hunter --games 20");
    let again = arena(&format!("hunter --games 20 --seed {}", first["seed"]));
    assert_eq!(first["histogram"], again["histogram"]);
}

#[test]
fn the_stronger_bot_wins_a_duel_under_every_kind_of_turn() {
    for turn in ["single", "streak", "salvo"] {
        let results = arena(&format!("random hunter --turn {turn} --games 30 --seed 3"));
        let (random, hunter) = (&results["bots"][0], &results["bots"][1]);
        assert_eq!(number(&random["wins"]) + number(&hunter["wins"]), 30.0);
        assert!(number(&hunter["interval"]["low"]) > 0.5, "{results}");
    }
}

#[test]
fn a_duel_tells_each_bots_shots_and_each_series() {
    // On a board full of ships, whoever fires first wins in 16 shots.
    let results = arena("random hunter --size 4x4 --fleet 4,4,4,4 --games 7 --series 3");
    let (random, hunter) = (&results["bots"][0], &results["bots"][1]);
    assert_eq!((&random["histogram"], &random["mean"]), (&json!({"16": 4}), &json!(16.0)));
    let won = |wins| json!({"wins": wins, "mean": 16.0});
    assert_eq!(random["by_series"], json!([won(2), won(1), won(1)]));
    assert_eq!(hunter["by_series"], json!([won(1), won(2), {"wins": 0, "mean": null}]));
}

#[test]
fn a_round_robin_plays_every_pair_and_ranks_the_bots() {
    let run = "random hunter rookie hunter --rules mini --games 30 --series 20 --seed 1";
    let results = arena(run);
    let (mut totals, mut met) = ([0.0; 4], HashSet::new());
    for pair in results["pairs"].as_array().unwrap() {
        assert_eq!(number(&pair["wins"][0]) + number(&pair["wins"][1]), 30.0);
        (0..2)
            .for_each(|at| totals[number(&pair["bots"][at]) as usize] += number(&pair["wins"][at]));
        met.insert(pair["bots"].to_string());
    }
    assert_eq!(met.len(), 6);
    assert_eq!([0, 1, 2, 3].map(|bot| number(&results["bots"][bot]["wins"])), totals);
    assert_eq!(number(&results["bots"][0]["win_rate"]), totals[0] / 90.0);
    insta::assert_snapshot!(output(&mut Home::new().battleship(&format!("arena {run}"))));

    let too_many =
        failure(&mut Home::new().battleship("arena random random random --games 4000000"), 2);
    assert_eq!(too_many, "3 pairs would play over ten million games; lower --games");
}

#[test]
fn two_bots_with_one_name_can_be_told_apart() {
    let results = output(&mut Home::new().battleship("arena hunter hunter --rules mini --games 2"));
    assert!(results.contains("\nHunter (bot 1)\n") && results.contains("\nHunter (bot 2)\n"));
}

#[cfg(unix)]
#[test]
fn the_command_that_is_printed_replays_a_saved_game() {
    let home = Home::new();
    let run = "arena hunter random rookie --rules mini --games 4 --save 'our games'";
    let results = output(&mut home.battleship(run));
    assert_eq!(saved_games(&home, "our games").len(), 12);
    let command = results.lines().last().unwrap().strip_prefix("battleship ").unwrap();
    let replay = output(&mut home.battleship(command));
    assert!(replay.contains("Hunter's fleet") && replay.contains("Random's fleet"), "{replay}");
}

#[test]
fn a_huge_file_of_fleets_is_refused_by_its_first_long_line() {
    let home = Home::new();
    home.write("f.txt", "A1 ".repeat(1 << 20));
    let mut command = home.battleship("arena hunter --fleet 1 --placer file:f.txt");
    assert_eq!(failure(&mut command, 1), "f.txt: line 1 is over 1024 bytes");
}

#[test]
fn a_win_by_forfeit_has_no_shots() {
    let hunter = &arena("hunter cmd:no-such-program --games 2")["bots"][0];
    assert_eq!((&hunter["wins"], &hunter["mean"]), (&json!(2), &Value::Null));
}

#[test]
fn each_placer_deals_its_own_kind_of_fleet() {
    let placers = ["random", "tight", "sparse", "people", "apart", "rim", "admiral"];
    let histogram = |placer| {
        let results = arena(&format!("captain --placer {placer} --games 5 --seed 6"));
        assert_eq!(results["placer"], placer);
        results["histogram"].to_string()
    };
    assert_eq!(HashSet::from(placers.map(histogram)).len(), placers.len());
}

#[test]
fn the_first_shot_alternates() {
    // On a board full of ships every shot hits, so whoever fires first wins.
    let results = arena("random hunter --size 4x4 --fleet 4,4,4,4 --games 10 --seed 4");
    assert_eq!((&results["bots"][0]["wins"], &results["bots"][1]["wins"]), (&5.into(), &5.into()));
}

#[test]
fn one_bots_results_are_laid_out_for_reading() {
    let arguments = "arena hunter --rules mini --placer tight --games 40 --seed 5";
    let results = output(&mut Home::new().battleship(arguments));
    insta::assert_snapshot!(untimed(&results).join("\n"));
}

#[test]
fn a_file_of_fleets_is_used_in_turn_across_series() {
    let home = Home::new();
    home.write(
        "fleets.txt",
        "\u{FEFF}# Mine\r\nA1-C1 A3-B3\r\n\r\nd1-d3,\ta4-b4 # by the edge\r\nA2-C2 C4-D4",
    );
    let [one, two, three] = ["A1-C1 A3-B3", "D1-D3 A4-B4", "A2-C2 C4-D4"];
    let run = "--rules mini --placer file:fleets.txt --series 2";
    let results =
        json(&mut home.battleship(&format!("arena hunter {run} --games 4 --save solo --json")));
    assert_eq!((&results["placer"], &results["series"]), (&"file:fleets.txt".into(), &2.into()));
    assert_eq!(saved_lines(&home, "solo", "fleet 2 "), [one, two, three, one]);
    output(&mut home.battleship(&format!("arena hunter random {run} --games 2 --save duel")));
    assert_eq!(saved_lines(&home, "duel", "fleet 1 "), [one, three]);
    assert_eq!(saved_lines(&home, "duel", "fleet 2 "), [two, one]);
}

#[test]
fn a_faulty_file_of_fleets_is_named_by_line() {
    let cases = [
        ("A1-C1 A3-B3\n\nA1-C1 B1-B2", "line 3: overlaps the Cruiser"),
        ("A1-C1", "line 1: the fleet has 2 ships, not 1"),
        ("# None yet\n", "it holds no fleet; battleship layout --spans prints one"),
    ];
    for (fleets, cause) in cases {
        let home = Home::new();
        home.write("f.txt", fleets);
        let mut command = home.battleship("arena hunter --rules mini --placer file:f.txt");
        assert_eq!(failure(&mut command, 1), format!("f.txt: {cause}"));
    }
    let unknown = failure(&mut Home::new().battleship("arena hunter --placer f.txt"), 2);
    assert!(unknown.ends_with("or cmd:COMMAND or file:PATH"), "{unknown}");
}

#[test]
fn a_lone_bots_games_are_saved_under_every_kind_of_turn() {
    for turn in ["single", "streak", "salvo"] {
        let home = Home::new();
        let run = format!("arena random --size 4x4 --fleet 4,4,4,4 --turn {turn} --games 1");
        output(&mut home.battleship(&format!("{run} --save out")));
        let replay = output(home.battleship("replay").arg(&saved_games(&home, "out")[0]));
        assert!(replay.contains("Random wins in 16 shots!\n"), "{replay}");
    }
}

#[test]
fn saved_duels_bear_out_the_results_and_replace_no_earlier_run() {
    let home = Home::new();
    let run = "arena hunter hunter --rules mini --games 10 --seed 7 --save out --json";
    let results = json(&mut home.battleship(run));
    assert!(number(&results["bots"][1]["ms_to_place"]) > 0.0);
    let mut wins = 0;
    for game in saved_games(&home, "out") {
        let review = json(home.battleship("review --json").arg(game));
        let players = review["players"].as_array().unwrap();
        let rival = players.iter().find(|player| player["name"] == "Other Hunter").unwrap();
        wins += u32::from(rival["won"] == true);
    }
    assert_eq!(results["bots"][1]["wins"], wins);
    output(&mut home.battleship(run));
    assert_eq!(saved_games(&home, "out").len(), 20);
}

#[test]
fn bots_play_the_newer_rules_alone_and_in_duels() {
    let (home, rules) = (Home::new(), "--rules mini --turn volley --hits named --sinking none");
    let program = format!("{} bot admiral", binary_as_bot());
    let duel = format!("{} rookie --time-limit 60", shlex::try_quote(&program).unwrap());
    for bots in ["captain", "captain hunter", &duel] {
        let text =
            output(&mut home.battleship(&format!("arena {bots} --games 20 {rules} --save out")));
        assert!(!text.to_lowercase().contains("forfeit"), "{text}");
    }
    for save in std::fs::read_dir(home.path().join("out")).unwrap() {
        let replay = output(home.battleship("replay --no-boards").arg(save.unwrap().path()));
        assert!(replay.contains(": hit on the ") && !replay.contains("sunk"), "{replay}");
    }
}
