use std::time::{Duration, SystemTime};

use jiff::civil::date;

use super::save_file::MAX_FILE_BYTES;
use super::*;
use crate::coach::stats::Grading;
use crate::game::Rules;
use crate::game::Side;
use crate::session::Clash;
use crate::session::record::Record;
use crate::session::solo::Source;
use crate::testing::mini_record;
use crate::testing::square;

const WIN: &str = "A1 D1 B1 D2 C1 D3 A3 D4 B3";
const LOSS: &str = "A1 A1 D2 B1 D3 C1 D4 A3 A4 B3";

fn store() -> (tempfile::TempDir, Store) {
    let home = tempfile::tempdir().unwrap();
    let store = Store::new(&Home::at(home.path()));
    (home, store)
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

#[test]
fn each_game_has_one_file() {
    let (_home, store) = store();
    let mut slot = Slot::new(store.clone());
    for shots in ["A1", "A1 A1", "A1 A1 B1"] {
        slot.save(mini_record(shots)).unwrap();
    }
    slot.begin(None, mini_record("D4"));
    slot.save(mini_record("D4")).unwrap();
    assert_eq!(shots_saved(&store), [1, 3]);
}

#[test]
fn two_copies_that_resume_one_game_lose_nothing() {
    let (_home, store) = store();
    Slot::new(store.clone()).save(mini_record("A1")).unwrap();
    let saved = store.game_to_resume().value.unwrap();
    let mut copies = [Slot::new(store.clone()), Slot::new(store.clone())];
    for copy in &mut copies {
        copy.begin(Some(saved.file.clone()), saved.record.clone());
    }
    copies[0].save(mini_record("A1 B2")).unwrap();
    copies[1].save(mini_record("A1 C3")).unwrap();
    copies[1].save(mini_record("A1 C3 D4")).unwrap();
    assert_eq!(shots_saved(&store), [2, 3]);
}

#[test]
fn a_friends_file_is_never_written_to() {
    let (home, store) = store();
    let (file, record) = (home.path().join("sent.txt"), mini_record("A1"));
    fs::write(&file, record.to_string()).unwrap();
    let mut slot = Slot::new(store.clone());
    slot.begin(Some(file.clone()), record.clone());
    slot.save(mini_record("A1 B2")).unwrap();
    assert_eq!((load(&file).unwrap(), shots_saved(&store)), (record, vec![2]));
}

#[test]
fn bad_files_are_named_left_alone_and_stop_nothing() {
    let (home, store) = store();
    Slot::new(store.clone()).save(mini_record("A1 D1 B1 D2 C1 D3 A3 D4 B3")).unwrap();
    let huge = home.path().join("games/huge.txt");
    fs::write(&huge, vec![b' '; MAX_FILE_BYTES + 1]).unwrap();
    fs::write(home.path().join("games/torn.txt"), "battleship save 1\n\ngame 4x").unwrap();
    let found = store.stats();
    assert_eq!(found.value.wins(), 1);
    let size = "torn.txt: line 3: a size is WIDTHxHEIGHT, from 4 to 26 a side";
    assert_eq!(found.skipped, ["huge.txt: it is larger than 1048576 bytes", size]);
    assert_eq!(fs::read(huge).unwrap().len(), MAX_FILE_BYTES + 1);
}

#[test]
fn only_finished_games_on_the_same_board_are_studied() {
    let (_home, store) = store();
    for shots in ["A1 D1 B1 D2 C1 D3 A3 D4 B3", "A1"] {
        Slot::new(store.clone()).save(mini_record(shots)).unwrap();
    }
    assert_eq!(store.study(&Rules::mini()).fleets(), 1);
    assert_eq!(store.study(&Rules::classic()).fleets(), 0);
}

fn set_age(file: &Path, days: i32) {
    let shift = Duration::from_secs(86_400) * days.unsigned_abs();
    let time = if days < 0 { SystemTime::now() + shift } else { SystemTime::now() - shift };
    fs::File::options().write(true).open(file).unwrap().set_modified(time).unwrap();
}

#[test]
fn games_stay_in_the_order_played_when_the_clock_is_set_back() {
    let (_home, store) = store();
    let order = || -> Vec<usize> {
        store.last_played_first().value.iter().map(|game| game.summary.moves.count()).collect()
    };
    let mut slots = Vec::new();
    for (shots, days_ago) in [("A1", -1), ("A1 A1", 1), ("A1 A1 B1", 2)] {
        let mut slot = Slot::new(store.clone());
        slot.save(mini_record(shots)).unwrap();
        set_age(&store.game_to_resume().value.unwrap().file, days_ago);
        slots.push(slot);
    }
    assert_eq!(order(), [3, 2, 1]);
    slots[1].save(mini_record("A1 A1 B1 B1")).unwrap();
    assert_eq!(order(), [4, 3, 1]);
}

#[test]
fn copies_of_a_save_are_one_game_and_none_is_deleted() {
    let (_home, store) = store();
    Slot::new(store.clone()).save(mini_record(WIN)).unwrap();
    let file = files(&store).remove(0);
    let name = file.file_name().unwrap().to_str().unwrap();
    for (copy, shots) in [
        (format!("{name}~"), "A1 D1"),
        (format!("Copy of {name}"), WIN),
        (name.replace(".txt", ".sync-conflict-20260301-101010-ABCDEFG.txt"), "A1 D1 D4 D2"),
        ("backup.txt".into(), WIN),
        ("early.txt".into(), "A1 D1 B1"),
    ] {
        fs::write(file.with_file_name(copy), mini_record(shots).to_string()).unwrap();
    }
    let listed = store.last_played_first().value;
    assert_eq!(Vec::from_iter(listed.iter().map(|game| &game.file)), [&file]);
    assert!(store.game_to_resume().value.is_none());
    assert_eq!((wins_and_losses(&store), files(&store).len()), ((1, 0), 6));

    // The same seed played again is another game.
    Slot::new(store.clone()).save(mini_record(WIN)).unwrap();
    assert_eq!(wins_and_losses(&store), (2, 0));
}

#[test]
fn a_game_that_ends_in_two_windows_counts_its_first_ending() {
    let (_home, store) = store();
    Slot::new(store.clone()).save(mini_record("A1")).unwrap();
    let saved = store.game_to_resume().value.unwrap();
    let [mut first, mut second] = [Slot::new(store.clone()), Slot::new(store.clone())];
    first.begin(Some(saved.file.clone()), saved.record.clone());
    second.begin(Some(saved.file.clone()), saved.record);
    assert_eq!(first.save(mini_record("A1 D1")).unwrap(), None);
    assert_eq!(second.save(mini_record(LOSS)).unwrap(), Some(Clash::Fork));
    first.save(mini_record(WIN)).unwrap();
    set_age(&saved.file, -1);
    assert_eq!(wins_and_losses(&store), (0, 1));
    assert!(store.standing(&mini_record(WIN)).score.unwrap().contains("counts once"));
}

#[test]
fn the_first_window_to_fire_has_the_try_that_counts() {
    let ((_home, store), today) = (store(), date(2026, 3, 1));
    let open = || store.attempt(Source::Daily(today), today, None).record;
    let [mut early, mut late] = [open(), open()];
    let (mut first, mut second) = (Slot::new(store.clone()), Slot::new(store.clone()));
    late.game.fire(Side::First, square("J10")).unwrap();
    assert_eq!(first.save(late.clone()).unwrap(), None);
    for (at, clash) in [("A1", Some(Clash::SecondTry)), ("A2", None)] {
        early.game.fire(Side::First, square(at)).unwrap();
        assert_eq!(second.save(early.clone()).unwrap(), clash);
    }
    assert_eq!(open(), late);
    let is_practice = |file: &&PathBuf| load(file).unwrap().attempt().unwrap().is_practice;
    assert_eq!(files(&store).iter().filter(is_practice).count(), 1);
}

#[test]
fn the_summaries_follow_the_saves_and_spare_reading_them() {
    let (home, store) = store();
    let cache = home.path().join("games.summaries");
    Slot::new(store.clone()).save(mini_record(WIN)).unwrap();
    assert_eq!(wins_and_losses(&store), (1, 0));
    // Only the cache could now say that the game was lost.
    fs::write(&cache, fs::read_to_string(&cache).unwrap().replace("\twon\t", "\tlost\t")).unwrap();
    assert_eq!(wins_and_losses(&store), (0, 1));
    fs::remove_file(&cache).unwrap();
    assert_eq!(wins_and_losses(&store), (1, 0));

    let file = files(&store).remove(0);
    fs::write(&file, mini_record(LOSS).to_string()).unwrap();
    Slot::new(store.clone()).save(mini_record(LOSS)).unwrap();
    assert_eq!(wins_and_losses(&store), (0, 2));
    fs::remove_file(file).unwrap();
    let text = fs::read(&cache).unwrap();
    for damaged in [&text[..], &text[..text.len() - 9], b"\xff\xfe", b""] {
        fs::write(&cache, damaged).unwrap();
        assert_eq!([wins_and_losses(&store), wins_and_losses(&store)], [(0, 1); 2]);
    }
}

#[test]
fn a_grade_outlives_a_new_name_and_a_tidying_of_the_cache() {
    let (home, store) = store();
    Slot::new(store.clone()).save(mini_record(WIN)).unwrap();
    let grading = store.grade(&files(&store)[0]);
    assert!(matches!(grading, Grading::Given(_)));
    for number in 0..250 {
        fs::rename(&files(&store)[0], home.path().join(format!("games/{number}.txt"))).unwrap();
        assert_eq!(store.last_played_first().value[0].summary.grading, grading);
    }
    assert!(fs::read_to_string(home.path().join("games.summaries")).unwrap().lines().count() < 100);
}

#[test]
fn dailies_do_not_make_the_admiral_forget() {
    let (home, store) = store();
    let mut duel = Record::against("hunter".parse().unwrap(), 1, &Rules::classic(), None);
    duel.game = crate::testing::game(&Rules::classic(), crate::testing::ROWS);
    duel.game.resign(Side::First).unwrap();
    Slot::new(store.clone()).save(duel).unwrap();
    for year in 3000..3060 {
        let mut daily = Record::try_at(Source::Daily(date(year, 1, 1)), false, None);
        daily.game.resign(Side::First).unwrap();
        fs::write(home.path().join(format!("games/{year}.txt")), daily.to_string()).unwrap();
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
    Slot::new(store.clone()).save(mini_record("A1")).unwrap();
    assert_eq!(
        (fs::read_to_string(precious).unwrap().as_str(), shots_saved(&store)),
        ("mine", vec![1])
    );
}
