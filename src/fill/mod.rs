//! Suggestions, autofill and free-form layout.

pub mod arrange;
