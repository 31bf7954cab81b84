//! GTK 4.22 labels a menu item by a label that it hides from screen readers, which leaves the item
//! with no name.

use std::ffi::c_uint;
use std::ptr::null_mut;

use glib::ffi::{GTRUE, gboolean, gpointer};
use glib::gobject_ffi::{GSignalInvocationHint, GValue, g_signal_add_emission_hook};
use glib::subclass::SignalId;
use glib::translate::IntoGlib;
use gtk::AccessibleRole::{MenuItem, MenuItemCheckbox, MenuItemRadio};
use gtk::prelude::*;

/// From now on, in every menu, GTK's own too.
pub fn name_items_as_they_appear() {
    // A signal is unknown until its class has been made.
    let _class = glib::Class::<gtk::Widget>::from_type(gtk::Widget::static_type());
    if let Some(map) = SignalId::lookup("map", gtk::Widget::static_type()) {
        // SAFETY: the hook takes no data.
        unsafe { g_signal_add_emission_hook(map.into_glib(), 0, Some(on_map), null_mut(), None) };
    }
}

unsafe extern "C" fn on_map(
    _: *mut GSignalInvocationHint,
    _: c_uint,
    arguments: *const GValue,
    _: gpointer,
) -> gboolean {
    // SAFETY: a signal's first argument is its object, and `Value` is a plain `GValue`.
    let object = unsafe { &*arguments.cast::<glib::Value>() };
    let _ = object.get().map(name_item);
    GTRUE
}

fn name_item(widget: &gtk::Widget) {
    let is_item = [MenuItem, MenuItemCheckbox, MenuItemRadio].contains(&widget.accessible_role());
    if is_item
        && widget.has_property_with_type("text", String::static_type())
        && let Some(text) = widget.property::<Option<String>>("text")
    {
        widget.reset_relation(gtk::AccessibleRelation::LabelledBy);
        super::set_accessible_name(widget, &text);
    }
}
