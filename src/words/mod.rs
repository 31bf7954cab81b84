//! Scored word lists.
