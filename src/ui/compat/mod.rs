//! Ways round the toolkit's faults, one a file.
//!
//! The program is tested on GTK 4.8 and 4.22. A way round a fault that only one of them has is also
//! taken on the versions between them.

mod bounce;
mod button_names;
pub mod children;
mod destroyed_popup;
pub mod flow_box;
mod handlers;
mod late_tooltip;
pub mod memory;
mod menu_names;
pub mod menu_sections;
pub mod optional;
mod stranded_popover;
pub mod text_scrollbar;
pub mod unseen_nodes;
pub mod wheel;

/// For the faults of widgets and windows that GTK makes by itself.
pub fn install(display: &gtk::gdk::Display) {
    bounce::install();
    button_names::install();
    destroyed_popup::install(display);
    late_tooltip::install();
    menu_names::install();
    stranded_popover::install();
}

fn is_older_than(major: u32, minor: u32) -> bool {
    (gtk::major_version(), gtk::minor_version()) < (major, minor)
}
