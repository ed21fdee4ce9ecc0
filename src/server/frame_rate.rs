//! How often each visitor gets a frame. Drawing is most of a server's work.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

/// However fast a visitor types, their frames leave this much time for everyone else's.
const FRAME_GAP: Duration = Duration::from_millis(10);
/// A shot's frame waits this long for the disk, so that one frame usually shows it with its result.
const SAVE_WAIT: Duration = Duration::from_millis(10);

/// All visitors together get this many frames a second for effects, which then have fewer steps.
const EFFECT_FRAMES: u32 = 800;
/// With more visitors moving than this, a splash would have too few steps, and is left out.
const CROWD: u32 = 100;
/// How many visitors have something moving. It is global because the cores are.
static MOVING: AtomicU32 = AtomicU32::new(0);

pub(super) fn has_time_for_effects() -> bool {
    MOVING.load(Ordering::Relaxed) <= CROWD
}

#[derive(Default)]
pub(super) struct FrameRate {
    is_moving: bool,
    last_frame: Option<Instant>,
    saving_since: Option<Instant>,
}

impl FrameRate {
    pub(super) fn note_frame(&mut self, now: Instant) {
        self.last_frame = Some(now);
    }

    pub(super) fn frame_wait(&mut self, is_saving: bool, now: Instant) -> Duration {
        self.saving_since = is_saving.then(|| self.saving_since.unwrap_or(now));
        let after_gap = self.last_frame.map(|last| last + FRAME_GAP);
        let after_save = self.saving_since.map(|since| since + SAVE_WAIT);
        after_gap.max(after_save).map_or(Duration::ZERO, |due| due.saturating_duration_since(now))
    }

    pub(super) fn tick_wait(&mut self, wanted: Option<Duration>) -> Option<Duration> {
        match (std::mem::replace(&mut self.is_moving, wanted.is_some()), self.is_moving) {
            (false, true) => MOVING.fetch_add(1, Ordering::Relaxed),
            (true, false) => MOVING.fetch_sub(1, Ordering::Relaxed),
            _ => 0,
        };
        let sharers = MOVING.load(Ordering::Relaxed).min(CROWD);
        wanted.map(|wanted| wanted.max(Duration::from_secs(1) * sharers / EFFECT_FRAMES))
    }
}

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
        rate.note_frame(start);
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
