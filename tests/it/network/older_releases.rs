//! What the releases before link 3 say, and what they left in their saves.

use super::*;

fn answer_to(host: &Host, line: &str) -> String {
    BufReader::new(host.call(line)).lines().next().unwrap().unwrap()
}

#[test]
fn an_older_guest_is_turned_away_and_the_code_that_it_exposed_is_replaced() {
    let mut host = Host::start();
    let exposed = host.code.clone();
    let answer = answer_to(&host, &format!("battleship link 1 {exposed}\n"));
    assert_eq!(answer, "battleship link 3 wrong-version");
    host.code = host.process.expect("battleship join ").rsplit(' ').next().unwrap().into();
    host.process.expect("both players need to upgrade");
    assert_ne!(host.code, exposed);

    // A stranger's guess spoils nothing.
    answer_to(&host, &format!("battleship link 2 {exposed}\n"));
    assert_eq!(host.play_out(&host.address.clone()).len(), 11);
}

#[test]
fn an_older_host_hears_no_code_and_the_guest_is_told_to_upgrade() {
    for version in [1, 2] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let arguments = format!("join {} 123456789", listener.local_addr().unwrap());
        let older_host = thread::spawn(move || {
            let mut stream = listener.accept().unwrap().0;
            let greeting = BufReader::new(&stream).lines().next().unwrap().unwrap();
            writeln!(stream, "battleship link {version} wrong-version").unwrap();
            greeting
        });
        let cause = failure(&mut Home::new().battleship(&arguments), 1);
        assert!(cause.contains("both players need to upgrade"), "{cause}");
        assert!(!older_host.join().unwrap().replace('-', "").contains("123456789"));
    }
}
