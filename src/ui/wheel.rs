//! GTK 4.8's list view takes rows that it has not laid out yet to have no height, so a second notch
//! of the wheel before the next frame throws it hundreds of rows ahead.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;

/// Moves the list once a frame, by all the notches since the last.
pub fn steady(list: &gtk::ListView) {
    let notches = Rc::new(Cell::new(None));
    let wheel = gtk::EventControllerScroll::new(gtk::EventControllerScrollFlags::VERTICAL);
    wheel.connect_scroll(move |wheel, _, turn| {
        let is_wheel = wheel.unit() == gtk::gdk::ScrollUnit::Wheel;
        let list = wheel.widget().and_downcast::<gtk::ListView>();
        let Some(list) = list.filter(|_| is_wheel) else {
            return glib::Propagation::Proceed;
        };
        let earlier = notches.replace(Some(notches.get().unwrap_or(0.0) + turn));
        if earlier.is_none() {
            let notches = notches.clone();
            list.add_tick_callback(move |list, _| {
                let scroll = list.vadjustment().filter(|_| list.height() > 0);
                if let Some((notches, scroll)) = notches.take().zip(scroll) {
                    // The same distance as in any scrolled window.
                    scroll.set_value(scroll.value() + notches * scroll.page_size().powf(2.0 / 3.0));
                }
                glib::ControlFlow::Break
            });
        }
        glib::Propagation::Stop
    });
    list.add_controller(wheel);
}
