//! GTK 4.8 shows a tooltip half a second after the pointer has come to rest, and fails an assertion if
//! the window or menu has closed by then but is not yet freed. No version is known to mend it.

use std::ffi::CStr;
use std::ptr::null_mut;

use glib::ffi::{
    g_main_context_find_source_by_user_data, g_source_get_name, g_source_set_ready_time,
};
use gtk::prelude::*;

pub fn install() {
    super::handlers::wrap("unrealize", put_off_tooltip::<gtk::Window>);
    super::handlers::wrap("unrealize", put_off_tooltip::<gtk::Popover>);
}

/// The timer is left in place, since GTK will remove it by its number.
fn put_off_tooltip<W: IsA<gtk::Widget>>(closing: &W, unrealize: &dyn Fn()) {
    let display = closing.display();
    // SAFETY: the display's pointer is only compared, and no source is freed during these calls.
    unsafe {
        let timer = g_main_context_find_source_by_user_data(null_mut(), display.as_ptr().cast());
        let name = timer.as_mut().map(|timer| g_source_get_name(timer));
        let name = name.filter(|name| !name.is_null());
        if name.is_some_and(|name| CStr::from_ptr(name).to_string_lossy().contains("tooltip")) {
            g_source_set_ready_time(timer, -1);
        }
    }
    unrealize();
}
