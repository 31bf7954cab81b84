//! GTK 4.22, unlike 4.8, labels a menu item by a label that it hides from screen readers, which
//! leaves the item no name.

use gtk::AccessibleRole::{MenuItem, MenuItemCheckbox, MenuItemRadio};
use gtk::prelude::*;

use super::children::children;

pub fn install() {
    if !super::is_older_than(4, 10) {
        super::handlers::wrap("map", |menu: &gtk::PopoverMenu, map| {
            map();
            name_items(menu.upcast_ref());
        });
    }
}

fn name_items(widget: &gtk::Widget) {
    let is_item = [MenuItem, MenuItemCheckbox, MenuItemRadio].contains(&widget.accessible_role());
    if is_item
        && widget.has_property_with_type("text", String::static_type())
        && let Some(text) = widget.property::<Option<String>>("text")
    {
        widget.reset_relation(gtk::AccessibleRelation::LabelledBy);
        widget.update_property(&[gtk::accessible::Property::Label(&text)]);
    }
    children(widget).for_each(|child| name_items(&child));
}
