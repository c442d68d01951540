//! Reads the games of a file for the site.
//!
//! That may take seconds, for which no move should wait. It also needs the tables of the old
//! encodings, which would be a third of the board's download.

#![no_main]

use mylly_games::app::Reply;
use mylly_js::{json_of, post, take};

/// Takes an empty message and an upload, and posts the reply.
///
/// # Safety
///
/// As for [`take`], for both buffers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn receive(json: *mut u8, json_length: usize, bytes: *mut u8, length: usize) {
    // SAFETY: the caller promises the same.
    let (_, bytes) = unsafe { (take(json, json_length), take(bytes, length)) };
    post(&json_of(
        &Reply::of_upload(&bytes).unwrap_or_else(Reply::refusal),
    ));
}
