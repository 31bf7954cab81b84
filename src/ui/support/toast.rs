//! Every toast is made here.

/// A toast passes in seconds, so the log keeps what it said, for whoever looks too late.
const LOG_DOMAIN: &str = "puzzlestack-toast";

/// It stays for as long as the message takes to read.
pub fn toast(message: &str) -> adw::Toast {
    glib::g_debug!(LOG_DOMAIN, "{message}");
    let toast = adw::Toast::new(&glib::markup_escape_text(message));
    toast.set_timeout(3 + message.len().min(400) as u32 / 40);
    toast
}

/// Its button activates `toast.undo`.
pub fn undo_toast(message: &str, seconds: u32) -> adw::Toast {
    let toast = toast(message);
    toast.set_button_label(Some(&tr!("_Undo")));
    toast.set_action_name(Some("toast.undo"));
    toast.set_priority(adw::ToastPriority::High);
    toast.set_timeout(seconds);
    toast
}
