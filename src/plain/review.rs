//! Looking back on finished games in plain mode: the summary at the end, the review, the statistics
//! and the replay.

use anyhow::Result;

use super::{Boards, Plain, boards, command};
use crate::bot::Level;
use crate::coach::review::Review;
use crate::coach::stats::details;
use crate::coach::story::{Debrief, Story};
use crate::game::text;
use crate::session::record::Record;
use crate::session::wording;

const REPLAY_PROMPT: &str =
    "Press Enter for the next shot, or type mistake, back, board, all or quit.";

/// A review that the player need not wait for. On a large board it leaves the shots unjudged.
fn quick_review(record: &Record, plain: &Plain) -> Review {
    let mut review = Review::new(&record.game);
    review.complete(record, Review::is_quick(record.rules()), || !plain.machine.has_player_left());
    review
}

/// What is kept of a game that has just ended, for the prompt that follows it.
pub(super) struct Ended {
    pub(super) review: Review,
    /// The level on offer: the next up after a win, or the next down if the player is outclassed.
    pub(super) level_to_try: Option<Level>,
}

/// Adds the summary of a game that has just ended to the `lines`.
pub(super) fn sum_up(record: &Record, plain: &Plain, lines: &mut Vec<String>) -> Ended {
    let (standing, review) = (plain.store.standing(record), quick_review(record, plain));
    if review.progress().is_none() {
        // If the review cannot be kept, the statistics and the drills judge the game themselves.
        let _ = plain.store.keep_review(record, &review);
    }
    let debrief = Debrief::of(record, &review, &standing);
    lines.extend(debrief.lines.into_iter().map(|(_, line)| line));
    lines.extend(wording::match_score(record).map(|score| format!("Match: {score}.")));
    // The text to share is drawn in emoji, and a screen reader would say the colour of every one.
    let is_ascii = plain.console.is_ascii || plain.boards == Boards::WhenAsked;
    let share = debrief.share.map(|share| share.text(is_ascii));
    lines.extend(share.map(|share| format!("\nTo send to a friend:\n{share}\n")));
    Ended { review, level_to_try: debrief.level_to_try }
}

/// Judges every shot, however long that takes, and returns the report.
pub(super) fn in_full(record: &Record, review: &mut Review, plain: &Plain) -> String {
    review.complete(record, true, || !plain.machine.has_player_left());
    let report = Story::of(record, review).report(plain.preferences.letters).join("\n");
    let replay = plain.machine.command_line("replay");
    format!("{}\n{report}\nTo step through every shot, run {replay}.", wording::heading(record))
}

/// The report on the newest finished game, or why there is none.
pub(super) fn of_latest(plain: &Plain) -> String {
    let found = plain.store.latest_finished();
    let nothing = found.complaint().unwrap_or("No game is finished yet.".into());
    let review = |record: Record| in_full(&record, &mut Review::new(&record.game), plain);
    found.value.map(|saved| plain.store.with_learning(saved)).map_or(nothing, review)
}

pub(super) fn statistics(plain: &Plain) -> String {
    let found = plain.store.stats_with_latest_aim();
    let report = details::report(&found.value, plain.machine.today());
    found.complaint().into_iter().chain(report).collect::<Vec<_>>().join("\n")
}

/// Shows a game a shot at a time. For a script, the whole game is printed at once.
pub(super) fn replay(record: &Record, plain: &mut Plain) -> Result<()> {
    let (review, letters) = (quick_review(record, plain), plain.preferences.letters);
    let (story, console) = (Story::of(record, &review), &mut plain.console);
    let (shot_count, mut is_stepping) = (record.game.shots().len(), console.is_interactive);
    console.say(wording::sentence(&wording::matchup(record)))?;
    let mut shots_shown = 0;
    while shots_shown <= shot_count {
        let game = record.game.rewound(shots_shown);
        let boards = boards::revealed(record, &game, letters);
        if let Some(shot) = game.shots().last() {
            console.say(wording::shot(record, record.you(), shot))?;
            console.say_all(story.in_words(shots_shown - 1, letters))?;
        }
        console.say_all((plain.boards == Boards::EachRound).then(|| format!("\n{boards}\n")))?;
        shots_shown = loop {
            if !is_stepping || shots_shown == shot_count {
                break shots_shown + 1;
            }
            match text::fold(&console.ask(REPLAY_PROMPT)?).as_str() {
                "" => break shots_shown + 1,
                "back" | "b" => break shots_shown.saturating_sub(1),
                "mistake" | "m" => match story.mistakes().iter().find(|&&at| at >= shots_shown) {
                    Some(index) => break index + 1,
                    None => console.say("There are no more mistakes.")?,
                },
                "all" => is_stepping = false,
                "board" => console.say(&boards)?,
                "help" | "?" => console.say_all(wording::rules(record.rules()))?,
                other => console.say(wording::sentence(&command::not_a_choice(other)))?,
            }
        };
    }
    console.say_all(wording::ending(record))?;
    console.say_all(story.lines().into_iter().map(|(_, line)| line))
}
