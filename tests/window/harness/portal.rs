//! A desktop portal that cancels every choice of a file or a printer. Random input must not get
//! into GTK's own file chooser, where it could rename or delete any of the tester's files.

use gio::prelude::*;
use gio::{DBusConnection, DBusMessage, DBusMessageType};
use glib::variant::ObjectPath;
use glib::{Variant, VariantDict};

use super::accessibility::{call, connect};

const CANCELLED: u32 = 1;

/// It answers for as long as the connection lives.
pub(super) fn serve(bus_address: &str) -> DBusConnection {
    let bus = connect(bus_address);
    bus.add_filter(|bus, message, is_incoming| {
        let is_call = is_incoming && message.message_type() == DBusMessageType::MethodCall;
        (!is_call || cancel(bus, message).is_none()).then(|| message.clone())
    });
    let daemon = ("org.freedesktop.DBus", "/org/freedesktop/DBus");
    let name = ("org.freedesktop.portal.Desktop", 0_u32).to_variant();
    call(&bus, daemon, daemon.0, "RequestName", Some(name)).unwrap();
    bus
}

/// `None` if the call is no request, which leaves GDBus to refuse it.
fn cancel(bus: &DBusConnection, request: &DBusMessage) -> Option<()> {
    let options: VariantDict = request.body()?.iter().last()?.get()?;
    let token: Option<String> = options.lookup("handle_token").ok()?;
    let token = token.unwrap_or_else(|| "unnamed".to_owned());
    let sender = request.sender()?;
    let folder = sender.trim_start_matches(':').replace('.', "_");
    let handle = format!("/org/freedesktop/portal/desktop/request/{folder}/{token}");
    let reply = request.new_method_reply();
    reply.set_body(&(ObjectPath::try_from(handle.as_str()).ok()?,).to_variant());
    bus.send_message(&reply, gio::DBusSendMessageFlags::NONE)
        .ok()?;
    let results = VariantDict::new(None);
    results.insert("uris", Vec::<String>::new());
    let response = Variant::tuple_from_iter([CANCELLED.to_variant(), results.end()]);
    let interface = "org.freedesktop.portal.Request";
    bus.emit_signal(
        Some(&sender),
        &handle,
        interface,
        "Response",
        Some(&response),
    )
    .ok()
}
