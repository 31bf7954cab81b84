//! GTK 4.8 never frees a menu's section once a popover has had it. No version is known to mend it.

use gtk::prelude::*;

use super::children::children;

/// For a page that is about to go.
pub fn empty_menus_soon(widget: &gtk::Widget) {
    match widget.downcast_ref::<gtk::MenuButton>() {
        Some(button) => {
            let menu = button.menu_model();
            glib::idle_add_local_once(move || menu.iter().for_each(empty));
        }
        None => children(widget).for_each(|child| empty_menus_soon(&child)),
    }
}

fn empty(menu: &gio::MenuModel) {
    for item in 0..menu.n_items() {
        let links = [gio::MENU_LINK_SECTION, gio::MENU_LINK_SUBMENU];
        for linked in links.iter().filter_map(|link| menu.item_link(item, link)) {
            empty(&linked);
        }
    }
    if let Some(menu) = menu.downcast_ref::<gio::Menu>() {
        menu.remove_all();
    }
}
