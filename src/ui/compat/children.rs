//! GTK has no iterator over a widget's children, and before 4.12 no way to remove them all.

use gtk::prelude::*;

pub fn children<W: IsA<gtk::Widget>>(parent: &W) -> impl Iterator<Item = gtk::Widget> + use<W> {
    std::iter::successors(parent.first_child(), gtk::Widget::next_sibling)
}

/// For a box or a grid, which keep no record of their children besides.
pub fn remove_children(parent: &impl IsA<gtk::Widget>) {
    while let Some(child) = parent.first_child() {
        child.unparent();
    }
}
