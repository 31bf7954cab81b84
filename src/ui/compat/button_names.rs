//! Libadwaita 1.2 gives no name to the button that dismisses a toast, nor to the one that searches
//! a preferences window. A version that has given one a tooltip is left alone.

use adw::prelude::*;

use super::children::children;
use super::handlers::wrap;

pub fn install() {
    wrap("realize", |overlay: &adw::ToastOverlay, realize| {
        realize();
        let weak = overlay.downgrade();
        let name_toasts = move || {
            let shown = weak.upgrade().into_iter().flat_map(|it| children(&it));
            for toast in shown.filter(|child| child.css_name() == "toast") {
                name_buttons(&toast, "window-close-symbolic", &tr!("Dismiss"));
            }
        };
        name_toasts();
        let parts = overlay.observe_children();
        parts.connect_items_changed(move |_, _, _, _| name_toasts());
        // The overlay does not keep the list alive, so this handler does.
        overlay.connect_unrealize(move |_| _ = &parts);
    });
    wrap("realize", |window: &adw::PreferencesWindow, realize| {
        realize();
        name_buttons(window.upcast_ref(), "edit-find-symbolic", &tr!("Search"));
    });
}

fn name_buttons(widget: &gtk::Widget, icon: &str, name: &str) {
    match widget.downcast_ref::<gtk::Button>() {
        Some(button) if button.icon_name().as_deref() == Some(icon) && !button.has_tooltip() => {
            button.update_property(&[gtk::accessible::Property::Label(name)]);
        }
        _ => children(widget).for_each(|child| name_buttons(&child, icon, name)),
    }
}
