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
