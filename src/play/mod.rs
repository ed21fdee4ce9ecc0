//! A game with players in it, and no I/O.
//!
//! A `session` plays a `record` against a bot (`bot_protocol`), a friend on another machine
//! (`link_protocol`) or one at this keyboard. `review` and `stats` read finished records, and
//! `wording` and `text_board` put all of them into words.

pub(crate) mod assist;
pub(crate) mod bot_protocol;
pub(crate) mod coach;
pub(crate) mod daily;
pub(crate) mod link_protocol;
pub(crate) mod par;
pub(crate) mod preferences;
pub(crate) mod record;
pub(crate) mod review;
pub(crate) mod session;
pub(crate) mod stats;
pub(crate) mod text_board;
pub(crate) mod wording;
