//! A click or a notch is one act, on the screen that it was made on.

use crossterm::event::{Event, MouseEventKind};
use ratatui::layout::Position;

use super::Screen;

fn has_fired(screen: &Screen) -> bool {
    screen.home.saves().concat().contains("shot 1")
}

#[test]
fn a_double_click_on_a_row_does_nothing_on_the_screen_that_it_opens() {
    let mut screen = Screen::still("");
    let Position { x, y } = screen.find("Daily fleet");
    let opened = screen.click(x, y).wait(100).text();
    assert_eq!(screen.click(x, y).text(), opened);
    assert!(!has_fired(&screen));
}

#[test]
fn the_click_that_brings_the_focus_back_only_aims() {
    for is_focus_first in [true, false] {
        let mut screen = Screen::still("play --seed 1 --layout random");
        screen.click(40, 8).wait(1000).send(Event::FocusLost).wait(1000);
        if is_focus_first {
            screen.send(Event::FocusGained).click(40, 8);
        } else {
            screen.click(40, 8).send(Event::FocusGained);
        }
        assert!(!has_fired(&screen));
        assert!(has_fired(screen.wait(100).click(40, 8)));
    }
}

#[test]
fn a_notch_that_sends_two_events_is_one_step() {
    let mut screen = Screen::still("play");
    for place in ["A1-A5", "A1-E1"] {
        screen.mouse(MouseEventKind::ScrollDown, 0, 0).mouse(MouseEventKind::ScrollDown, 0, 0);
        screen.shows(place).wait(100);
    }
}
