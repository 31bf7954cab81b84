//! Scored word lists.

pub mod builtin;
