//! Drawing scenes and pages with cairo.
