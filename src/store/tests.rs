use std::fs;
use std::thread;
use std::time::{Duration, SystemTime};

use jiff::civil::date;

use super::autosave::Autosave;
use super::files::replace;
use super::*;
use crate::bot::{Dossier, Level};
use crate::coach::stats::Grading;
use crate::game::{Chart, Game, Side};
use crate::outside_bot::{Answer, BotSpec, Engine, Order};
use crate::session::DiskReply;
use crate::session::record::{Opponent, PaperOdds, Saved};
use crate::session::solo::Source;
use crate::testing::{self, mini_record, square};

const WIN: &str = "A1 D1 B1 D2 C1 D3 A3 D4 B3";
const LOSS: &str = "A1 A1 D2 B1 D3 C1 D4 A3 A4 B3";
const STAMP: &str = "2026-03-01-184502-127-5f0c1b7e";

fn store() -> (tempfile::TempDir, Store) {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    (home, store)
}

/// Saves a new game in a window that is then closed.
fn save(store: &Store, record: Record) {
    assert_eq!(refusal(Autosave::new(store.clone()).save(Box::new(record))), "");
    // Games are ordered by the millisecond.
    thread::sleep(Duration::from_millis(2));
}

fn write(store: &Store, name: &str, record: &Record) -> PathBuf {
    let file = store.folder().unwrap().join(name);
    replace(&file, &record.to_string()).unwrap();
    file
}

/// A window on this game, and why it was refused, if it was.
fn resume(store: &Store, Saved { file, record }: Saved) -> (Autosave, String) {
    let mut window = Autosave::new(store.clone());
    let refused = window.begin(Some(file), record).map(refusal).unwrap_or_default();
    (window, refused)
}

fn play(window: &mut Autosave, shots: &str) -> String {
    refusal(window.save(Box::new(mini_record(shots))))
}

fn refusal(reply: DiskReply) -> String {
    match reply {
        DiskReply::Saved(_) => String::new(),
        DiskReply::Taken(cause) => cause,
        DiskReply::Failed(cause) => panic!("{cause}"),
    }
}

fn files(store: &Store) -> Vec<PathBuf> {
    fs::read_dir(store.folder().unwrap()).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn wins_and_losses(store: &Store) -> (usize, usize) {
    let stats = store.stats().value;
    (stats.wins(), stats.losses())
}

fn shots_saved(store: &Store) -> Vec<usize> {
    let mut shots: Vec<_> =
        files(store).iter().map(|file| load(file).unwrap().game.shots().len()).collect();
    shots.sort_unstable();
    shots
}

fn set_age(file: &Path, days: u32) {
    let time = SystemTime::now() - Duration::from_secs(86_400) * days;
    File::options().write(true).open(file).unwrap().set_modified(time).unwrap();
}

#[test]
fn each_game_has_one_file() {
    let (_home, store) = store();
    let mut window = Autosave::new(store.clone());
    for shots in ["A1", "A1 A1", "A1 A1 B1"] {
        play(&mut window, shots);
    }
    window.begin(None, mini_record("D4"));
    play(&mut window, "D4");
    assert_eq!(shots_saved(&store), [1, 3]);
}

#[test]
fn a_second_window_is_refused_until_the_first_leaves_the_game() {
    let (_home, store) = store();
    let mut first = Autosave::new(store.clone());
    play(&mut first, "A1");
    let saved = || store.game_to_resume().value.unwrap();
    let (mut second, refused) = resume(&store, saved());
    assert!(refused.contains("open in another window"), "{refused}");
    assert_eq!(play(&mut second, "A1 C3"), refused);
    assert_eq!(play(&mut first, "A1 B2"), "");
    first.close();
    assert!(play(&mut second, "A1 C3").contains("has gone on in another window"));
    second.finish().unwrap();
    assert_eq!((resume(&store, saved()).1, shots_saved(&store)), (String::new(), vec![2]));
}

#[test]
fn on_a_server_the_connection_that_moves_first_has_the_game() {
    let (home, _) = store();
    let store = Store { server_limit: Some(1), ..Store::at(home.path()) };
    let mut dropped = Autosave::new(store.clone());
    play(&mut dropped, "A1");
    let (mut second, refused) = resume(&store, store.game_to_resume().value.unwrap());
    assert_eq!([refused, play(&mut second, "A1 C3")], ["", ""]);
    assert!(play(&mut dropped, "A1 B2 B1").contains("has gone on in another window"));
    assert_eq!(shots_saved(&store), [2]);
}

#[test]
fn a_save_that_was_deleted_or_put_back_during_a_game_is_written_again() {
    let (_home, store) = store();
    let mut window = Autosave::new(store.clone());
    play(&mut window, "A1 D1");
    fs::write(&files(&store)[0], mini_record("A1").to_string()).unwrap();
    assert_eq!(play(&mut window, "A1 D1 B1"), "");
    fs::remove_file(&files(&store)[0]).unwrap();
    assert_eq!((play(&mut window, "A1 D1 B1 D2"), shots_saved(&store)), (String::new(), vec![4]));
}

#[test]
fn a_friends_file_is_never_written_to() {
    let (home, store) = store();
    for name in ["sent.txt".into(), format!("{STAMP}.txt")] {
        let (file, record) = (home.path().join(name), mini_record("A1"));
        fs::write(&file, record.to_string()).unwrap();
        play(&mut resume(&store, Saved { file: file.clone(), record: record.clone() }).0, "A1 B2");
        assert_eq!(load(&file).unwrap(), record);
    }
    assert_eq!(shots_saved(&store), [2, 2]);
}

#[test]
fn bad_saves_are_named_other_files_are_not_and_neither_stops_anything() {
    let (home, store) = store();
    save(&store, mini_record(WIN));
    let huge = home.path().join("games/huge.txt");
    fs::write(&huge, vec![b' '; MAX_FILE_BYTES + 1]).unwrap();
    fs::write(home.path().join("games/torn.TXT"), "battleship save 1\n\ngame 4x").unwrap();
    fs::write(home.path().join("games/desktop.ini"), "[ViewState]").unwrap();
    let found = store.stats();
    assert_eq!(found.value.wins(), 1);
    let size = "torn.TXT: line 3: a size is WIDTHxHEIGHT, from 4 to 26 a side";
    assert_eq!(found.skipped, ["huge.txt: it is larger than 1048576 bytes", size]);
    assert_eq!(fs::read(huge).unwrap().len(), MAX_FILE_BYTES + 1);
}

#[test]
fn games_stay_in_the_order_played_when_the_clock_is_set_back() {
    let (_home, store) = store();
    let order = || -> Vec<usize> {
        store.last_played_first().value.iter().map(|game| game.summary.moves).collect()
    };
    let record = mini_record("A1");
    let file = write(&store, &format!("{}.txt", STAMP.replace("2026", "3026")), &record);
    save(&store, mini_record("A1 A1"));
    assert_eq!(order(), [2, 1]);
    play(&mut resume(&store, Saved { file, record }).0, "A1 A1 B1");
    assert_eq!(order(), [3, 2]);
}

#[test]
fn copies_of_a_save_are_one_game_and_none_is_deleted_or_played_on() {
    let (_home, store) = store();
    let file = write(&store, &format!("{STAMP}.txt"), &mini_record(WIN));
    write(&store, &format!("Copy of {STAMP}.txt"), &mini_record(WIN));
    let record = mini_record("A1 D1 D4 D2");
    let stale = write(&store, &format!("{STAMP}.sync-conflict-20260301-ABCDEFG.txt"), &record);
    let listed = store.last_played_first().value;
    assert_eq!(Vec::from_iter(listed.iter().map(|game| &game.file)), [&file]);
    assert!(store.game_to_resume().value.is_none());
    assert!(resume(&store, Saved { file: stale, record }).1.contains("has gone on"));
    assert_eq!((wins_and_losses(&store), files(&store).len()), ((1, 0), 3));
}

#[test]
fn each_file_with_no_stamp_is_a_game_of_its_own() {
    let (_home, store) = store();
    write(&store, "game.1.txt", &mini_record(WIN));
    write(&store, "game.2.txt", &mini_record(WIN));
    assert_eq!(wins_and_losses(&store), (2, 0));
}

#[test]
fn the_forks_of_an_earlier_release_count_once_whatever_their_files_times() {
    let (_home, store) = store();
    let won = write(&store, &format!("{STAMP}.txt"), &mini_record(WIN));
    let lost = write(&store, &format!("{STAMP}.fork-0a1b2c3d.txt"), &mini_record(LOSS));
    for (older, newer) in [(&won, &lost), (&lost, &won)] {
        set_age(older, 2);
        set_age(newer, 1);
        assert_eq!(wins_and_losses(&store), (0, 1));
    }
}

#[test]
fn a_stale_copy_of_a_paper_game_that_has_ended_is_not_resumed() {
    let (_home, store) = store();
    let on_paper = |reports: &[&str]| {
        let chart: Chart = testing::chart(&Rules::classic(), reports);
        Record::on_paper(Game::on_paper(&chart, 0), PaperOdds::Hidden, None)
    };
    let mut ended = on_paper(&["A1 miss"]);
    ended.game.resign(Side::First).unwrap();
    write(&store, &format!("{STAMP}.txt"), &ended);
    write(&store, &format!("{STAMP} (conflicted copy).txt"), &on_paper(&["A1 hit", "B1 miss"]));
    assert!(store.game_to_resume().value.is_none() && store.paper_game(None).value.is_none());
    assert_eq!(store.last_played_first().value.len(), 1);
}

#[test]
fn a_streak_goes_by_when_games_ended() {
    let (_home, store) = store();
    save(&store, mini_record("A1"));
    (0..3).for_each(|_| save(&store, mini_record(WIN)));
    play(&mut resume(&store, store.game_to_resume().value.unwrap()).0, LOSS);
    let stats = store.stats().value;
    assert_eq!((stats.streak, stats.best_streak), (0, 3));
}

#[test]
fn the_first_window_to_fire_has_the_try_that_counts() {
    let ((_home, store), today) = (store(), date(2026, 3, 1));
    let open = || store.attempt(Source::Daily(today), today, None).record;
    let [mut early, mut late] = [open(), open()];
    late.game.fire(Side::First, square("J10")).unwrap();
    save(&store, late.clone());
    early.game.fire(Side::First, square("A1")).unwrap();
    assert!(refusal(Autosave::new(store.clone()).save(Box::new(early))).contains("another try"));
    assert_eq!((open(), shots_saved(&store)), (late, vec![1]));
}

#[test]
fn a_fleet_that_was_practised_is_practice_on_its_own_date_too() {
    let ((_home, store), day) = (store(), date(2026, 3, 1));
    let open = |today| store.attempt(Source::Daily(day), today, None).record;
    assert!(!open(day).attempt().unwrap().is_practice);
    let mut practice = open(date(2026, 3, 2));
    practice.game.resign(Side::First).unwrap();
    save(&store, practice);
    assert!(open(day).attempt().unwrap().is_practice);
}

#[test]
fn the_cache_follows_the_saves_and_spares_reading_them() {
    let (home, store) = store();
    let cache = home.path().join("games.summaries");
    save(&store, mini_record(WIN));
    assert_eq!(wins_and_losses(&store), (1, 0));
    // Only the cache could now say that the game was lost.
    let lie = fs::read_to_string(&cache).unwrap().replace("\twon\t", "\tlost\t");
    fs::write(&cache, &lie).unwrap();
    assert_eq!(wins_and_losses(&store), (0, 1));
    fs::write(&cache, lie.replace(", coach ", ", coach 9")).unwrap();
    assert_eq!(wins_and_losses(&store), (1, 0), "another method's cache is not used");

    let file = files(&store).remove(0);
    fs::write(&file, mini_record(LOSS).to_string()).unwrap();
    save(&store, mini_record(LOSS));
    assert_eq!(wins_and_losses(&store), (0, 2));
    fs::remove_file(file).unwrap();
    let text = fs::read(&cache).unwrap();
    for damaged in [&text[..], &text[..text.len() - 9], b"\xff\xfe", b""] {
        fs::write(&cache, damaged).unwrap();
        assert_eq!([wins_and_losses(&store), wins_and_losses(&store)], [(0, 1); 2]);
    }
}

#[test]
fn a_grade_outlives_a_change_to_its_files_time() {
    let (_home, store) = store();
    save(&store, mini_record(WIN));
    let grading = store.grade(&files(&store)[0]);
    assert!(matches!(grading, Grading::Given(_)));
    set_age(&files(&store)[0], 1);
    assert_eq!(store.last_played_first().value[0].summary.grading, grading);
}

#[test]
fn only_finished_games_on_the_same_board_are_studied() {
    let (_home, store) = store();
    [WIN, "A1"].into_iter().for_each(|shots| save(&store, mini_record(shots)));
    assert_eq!(store.study(&Rules::mini()).fleets(), 1);
    assert_eq!(store.study(&Rules::classic()).fleets(), 0);
}

#[test]
fn a_save_teaches_what_the_game_itself_taught() {
    let ((_home, store), rules) = (store(), Rules::mini());
    let mut record = Record::against(BotSpec::Level(Level::Admiral), 1, &rules, None);
    record.game = mini_record("A1 D1 B1 B3 C1 D3 A3 D4 B3").game;
    save(&store, record.clone());

    let mut live = Engine::new(Level::Admiral, 0, Dossier::default());
    live.obey(&Order::Game(rules.clone())).unwrap();
    for shot in record.game.shots() {
        let order = if shot.by == Side::Second { Order::Result } else { Order::Incoming };
        live.obey(&order(shot.report.clone())).unwrap();
    }
    let fleet = record.game.fleet(Side::First).cloned();
    live.obey(&Order::Over { won: false, fleet }).unwrap();

    let next_game = |mut engine: Engine| -> Vec<Option<Answer>> {
        let orders = [Order::Game(rules.clone()), Order::Place, Order::Fire];
        orders.iter().map(|order| engine.obey(order).unwrap()).collect()
    };
    let studied = next_game(Engine::new(Level::Admiral, 1, store.study(&rules)));
    assert_eq!(studied, next_game(live));
    assert_ne!(studied, next_game(Engine::new(Level::Admiral, 1, Dossier::default())));
}

#[test]
fn what_the_admiral_had_learned_is_recovered_from_the_games_that_had_ended() {
    let (_home, store) = store();
    let finish = |record| {
        save(&store, record);
        store.latest_finished().value.unwrap()
    };
    finish(mini_record(WIN));
    let unlearned = finish(mini_record(LOSS));
    let (dossier, mut record) = (store.study(&Rules::mini()), mini_record(WIN));
    if let Opponent::Computer(computer) = &mut record.opponent {
        computer.dossier = dossier.clone();
    }
    let studied = finish(record);
    finish(mini_record(LOSS));
    let learned = |saved| store.with_learning(saved).computer().unwrap().dossier.clone();
    assert_eq!((dossier.fleets(), learned(studied)), (2, dossier));
    assert_eq!(learned(unlearned), Dossier::default());
}

#[test]
fn dailies_do_not_make_the_admiral_forget() {
    let (_home, store) = store();
    let mut duel = Record::against("hunter".parse().unwrap(), 1, &Rules::classic(), None);
    duel.game = testing::game(&Rules::classic(), testing::ROWS);
    duel.game.resign(Side::First).unwrap();
    write(&store, "0.txt", &duel);
    for year in 3000..3060 {
        let mut daily = Record::try_at(Source::Daily(date(year, 1, 1)), false, None);
        daily.game.resign(Side::First).unwrap();
        write(&store, &format!("{year}.txt"), &daily);
    }
    assert_eq!(store.study(&Rules::classic()).fleets(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_in_place_of_the_recent_games_is_not_written_through() {
    let (home, store) = store();
    let precious = home.path().join("precious");
    fs::write(&precious, "mine").unwrap();
    std::os::unix::fs::symlink(&precious, home.path().join("games.recent")).unwrap();
    save(&store, mini_record("A1"));
    assert_eq!(fs::read_to_string(precious).unwrap(), "mine");
    assert_eq!(shots_saved(&store), [1]);
}

#[test]
fn every_sample_save_opens_and_is_written_back_with_all_its_lines() {
    // Reading drops retired theories, reopens unproven forfeits, and numbers a second Sam.
    let rewritten = ["learned ", "overdue", "abandoned the", "never revealed", "player 2 Sam"];
    let samples = cache::list(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves")).unwrap();
    let mut lost = Vec::new();
    let not_saves = ["position-1.txt", "version-1-told.txt"];
    for sample in samples.iter().filter(|it| not_saves.iter().all(|name| it.file_name() != *name)) {
        let record = load(&sample.path()).unwrap();
        let (old, new) = (fs::read_to_string(sample.path()).unwrap(), record.to_string());
        assert_eq!(new.parse(), Ok(record), "{sample:?}");
        let is_kept = |line: &str| line.is_empty() || new.lines().any(|written| written == line);
        let may_change = |line: &str| rewritten.iter().any(|words| line.contains(words));
        let missing = old.lines().map(str::trim).filter(|line| !is_kept(line) && !may_change(line));
        lost.extend(missing.map(|line| format!("{sample:?}: {line}")));
    }
    assert!(samples.len() > not_saves.len() && lost.is_empty(), "{lost:#?}");
}
