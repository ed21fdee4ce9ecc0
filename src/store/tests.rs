use super::*;
use crate::game::Rules;
use crate::testing::mini_record;

fn store() -> (tempfile::TempDir, Store) {
    let home = tempfile::tempdir().unwrap();
    let store = Store::new(&Home::at(home.path()));
    (home, store)
}

fn shots_saved(store: &Store) -> Vec<usize> {
    let mut shots: Vec<_> =
        store.files().iter().map(|file| load(file).unwrap().game.shots().len()).collect();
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
    let saved = store.latest_unfinished().value.unwrap();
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
    File::options().write(true).open(file).unwrap().set_modified(time).unwrap();
}

#[test]
fn games_stay_in_the_order_played_when_the_clock_is_set_back() {
    let (_home, store) = store();
    let order = || -> Vec<usize> {
        let games = store.latest(9, |_| true).value;
        games.iter().map(|saved| saved.record.game.shots().len()).collect()
    };
    let mut slots = Vec::new();
    for (shots, days_ago) in [("A1", -1), ("A1 A1", 1), ("A1 A1 B1", 2)] {
        let mut slot = Slot::new(store.clone());
        slot.save(mini_record(shots)).unwrap();
        set_age(&store.latest_unfinished().value.unwrap().file, days_ago);
        slots.push(slot);
    }
    assert_eq!(order(), [3, 2, 1]);
    slots[1].save(mini_record("A1 A1 B1 B1")).unwrap();
    assert_eq!(order(), [4, 3, 1]);
}

#[test]
fn the_list_and_the_menu_read_only_the_latest_games() {
    let (home, store) = store();
    let games = home.path().join("games");
    fs::create_dir(&games).unwrap();
    let finished = mini_record("A1 D1 B1 D2 C1 D3 A3 D4 B3").to_string();
    for number in 0..MENU_REACH {
        fs::write(games.join(format!("{number}.txt")), &finished).unwrap();
    }
    // Reading the torn file would leave a complaint.
    for (name, text, days_ago) in
        [("torn", "b".into(), 1), ("old", mini_record("A1").to_string(), 2)]
    {
        fs::write(games.join(name), text).unwrap();
        set_age(&games.join(name), days_ago);
    }
    assert_eq!(store.latest(MENU_REACH, |_| true).complaint(), None);
    assert_eq!(store.latest_unfinished().complaint(), None);
    assert_eq!(store.latest_unfinished_of_all().value.unwrap().file, games.join("old"));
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
