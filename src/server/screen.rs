//! The full screen on a visitor's terminal, and how often it is drawn. Drawing is most of a
//! server's work, so all visitors share the frames that it has time for.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::Result;
use crossterm::event::{Event, MouseEvent, MouseEventKind};
use ratatui::layout::Size;
use tokio::sync::watch;

use super::events;
use super::terminal::{Incoming, Output, RemoteTerminal};
use super::throttle::RateLimit;
use crate::services::Startup;
use crate::tui::runtime::{Input, Runtime, Terminal};
use crate::tui::{display, environment};

/// A key can set off a save or a search, so keys are taken little faster than a held one repeats.
const KEYS_PER_SECOND: u32 = 100;
const BURST_KEYS: u32 = 500;

/// However fast a visitor types, their frames leave this much time for everyone else's.
const FRAME_GAP: Duration = Duration::from_millis(10);
/// A shot's frame waits this long for the disk, so that one frame usually shows it with its result.
const SAVE_WAIT: Duration = Duration::from_millis(10);

/// All visitors together get this many frames a second for effects. When that is too few, each
/// effect is drawn in fewer steps.
const EFFECT_FRAMES: u32 = 800;
/// With more visitors animating than this, a splash would have too few steps, and is left out.
const CROWD: u32 = 100;
/// How many visitors have something moving on their screen. This is global, since they share the
/// process's cores.
static ANIMATING: AtomicU32 = AtomicU32::new(0);

pub(super) fn has_time_for_effects() -> bool {
    ANIMATING.load(Ordering::Relaxed) <= CROWD
}

/// Takes over the visitor's terminal, runs the app on it, and gives the terminal back.
pub(crate) fn run(startup: Startup, terminal: RemoteTerminal) -> Result<()> {
    let capabilities = environment::capabilities(|name| match terminal.variable(name) {
        // Many clients send no locale, which says nothing about their terminal.
        unsent if unsent.is_empty() && name == "LANG" => "C.UTF-8".into(),
        value => value,
    });
    let RemoteTerminal { window, input, output, .. } = terminal;
    let mut runtime = Runtime::new(startup, capabilities);
    let (stop, events) = (runtime.sender(), runtime.sender());
    output.presence.on_stop(Box::new(move || drop(stop.send(Input::Stop))));
    let (resize, size) = watch::channel(window.unwrap_or_default());
    thread::spawn(move || forward_events(input, &resize, &events));

    let mut screen = RemoteScreen { output: output.clone(), size, rate: FrameRate::default() };
    screen.output.write_all(display::entering().as_bytes())?;
    let outcome = runtime.run(&mut screen);
    drop(screen);
    runtime.finish(output).and(outcome)
}

/// Passes the visitor's events to the runtime, until the input ends or the runtime has stopped.
fn forward_events(
    input: Receiver<Incoming>,
    size: &watch::Sender<Size>,
    runtime: &Sender<Input>,
) -> Option<()> {
    let mut rate = RateLimit::new(KEYS_PER_SECOND, BURST_KEYS);
    for event in events::decode(input) {
        if let Event::Resize(columns, rows) = event {
            size.send_replace(Size::new(columns, rows));
        }
        if !matches!(event, Event::Mouse(MouseEvent { kind: MouseEventKind::Moved, .. })) {
            thread::sleep(rate.spend(1));
        }
        runtime.send(Input::Event(event)).ok()?;
    }
    runtime.send(Input::Stop).ok()
}

/// Dropping this gives the terminal back, even after a panic.
struct RemoteScreen {
    output: Output,
    size: watch::Receiver<Size>,
    rate: FrameRate,
}

impl Terminal for RemoteScreen {
    fn size(&self) -> Size {
        *self.size.borrow()
    }

    fn frame_wait(&mut self, is_saving: bool) -> Duration {
        self.rate.frame_wait(is_saving, Instant::now())
    }

    fn tick_wait(&mut self, wanted: Option<Duration>) -> Option<Duration> {
        self.rate.tick_wait(wanted)
    }

    fn send(&mut self, codes: &str) -> io::Result<()> {
        self.output.write_all(codes.as_bytes())?;
        self.rate.last_frame = Some(Instant::now());
        Ok(())
    }
}

impl Drop for RemoteScreen {
    fn drop(&mut self) {
        // Errors are ignored, since the visitor may be gone.
        let _ = self.capture_mouse(false).and_then(|()| self.send(&display::leaving()));
    }
}

/// Decides when one visitor's next frame and next tick are due.
#[derive(Default)]
struct FrameRate {
    /// Whether this visitor is counted in [`ANIMATING`].
    is_animating: bool,
    last_frame: Option<Instant>,
    saving_since: Option<Instant>,
}

impl FrameRate {
    fn frame_wait(&mut self, is_saving: bool, now: Instant) -> Duration {
        self.saving_since = is_saving.then(|| self.saving_since.unwrap_or(now));
        let after_gap = self.last_frame.map(|last| last + FRAME_GAP);
        let after_save = self.saving_since.map(|since| since + SAVE_WAIT);
        after_gap.max(after_save).map_or(Duration::ZERO, |due| due.saturating_duration_since(now))
    }

    /// Lengthens the wait that the app wants, so that it gets only its share of [`EFFECT_FRAMES`].
    fn tick_wait(&mut self, wanted: Option<Duration>) -> Option<Duration> {
        let was_animating = mem::replace(&mut self.is_animating, wanted.is_some());
        if self.is_animating && !was_animating {
            ANIMATING.fetch_add(1, Ordering::Relaxed);
        } else if was_animating && !self.is_animating {
            ANIMATING.fetch_sub(1, Ordering::Relaxed);
        }
        let sharers = ANIMATING.load(Ordering::Relaxed).min(CROWD);
        wanted.map(|wanted| wanted.max(Duration::from_secs(1) * sharers / EFFECT_FRAMES))
    }
}

/// A visitor who leaves in the middle of an effect is no longer counted.
impl Drop for FrameRate {
    fn drop(&mut self) {
        self.tick_wait(None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_waits_a_moment_for_a_save_but_not_for_a_disk_that_has_stalled() {
        let (mut rate, start) = (FrameRate::default(), Instant::now());
        let at = |millis| start + Duration::from_millis(millis);
        rate.last_frame = Some(start);
        let moments = [(4, false), (50, true), (52, false), (90, true), (96, true), (500, true)];
        let waits = moments.map(|(millis, is_saving)| rate.frame_wait(is_saving, at(millis)));
        assert_eq!(waits.map(|wait| wait.as_millis()), [6, 10, 0, 10, 4, 0]);
    }

    #[test]
    fn a_crowd_gets_no_effects_until_it_is_still_and_a_whole_pause_is_not_stretched() {
        let mut crowd: Vec<_> = (0..1000).map(|_| FrameRate::default()).collect();
        let pause = Some(Duration::from_millis(250));
        assert!(crowd.iter_mut().all(|visitor| visitor.tick_wait(pause) == pause));
        assert!(!has_time_for_effects());
        drop(crowd);
        assert!(has_time_for_effects());
    }
}
