//! Libadwaita 1.2 gives no name to a toast's Dismiss, a preferences window's Search, or the buttons of
//! the About window. Naming them does no harm in any version.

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
                name_buttons(&toast, |button| button.icon_name().map(|_| tr!("Dismiss")));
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
        name_buttons(window.upcast_ref(), |button| {
            (button.icon_name()? == "edit-find-symbolic").then(|| tr!("Search"))
        });
    });
    wrap("realize", |window: &adw::AboutWindow, realize| {
        realize();
        name_buttons(window.upcast_ref(), |button| {
            let label = button.child().and_downcast::<gtk::Label>();
            let shown = label.map(|label| label.text());
            shown.or(button.tooltip_text()).map(String::from)
        });
    });
}

fn name_buttons(widget: &gtk::Widget, name_of: fn(&gtk::Button) -> Option<String>) {
    match widget.downcast_ref().and_then(name_of) {
        Some(name) => widget.update_property(&[gtk::accessible::Property::Label(&name)]),
        None => children(widget).for_each(|child| name_buttons(&child, name_of)),
    }
}
