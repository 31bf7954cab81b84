//! The library and saved history.
