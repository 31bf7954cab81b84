//! Suggestions, autofill and free-form layout.
