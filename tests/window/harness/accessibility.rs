//! The application as a screen reader sees it.

use gio::prelude::*;
use glib::Variant;
use glib::variant::ObjectPath;

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
const ROOT: &str = "/org/a11y/atspi/accessible/root";

pub(super) fn connect(address: &str) -> gio::DBusConnection {
    let flags = gio::DBusConnectionFlags::AUTHENTICATION_CLIENT
        | gio::DBusConnectionFlags::MESSAGE_BUS_CONNECTION;
    gio::DBusConnection::for_address_sync(address, flags, None, gio::Cancellable::NONE).unwrap()
}

/// `None` if the object has gone, as widgets do at any moment.
pub(super) fn call(
    bus: &gio::DBusConnection,
    (owner, path): (&str, &str),
    interface: &str,
    method: &str,
    arguments: Option<Variant>,
) -> Option<Variant> {
    let flags = gio::DBusCallFlags::NONE;
    bus.call_sync(
        Some(owner),
        path,
        interface,
        method,
        arguments.as_ref(),
        None,
        flags,
        30_000,
        gio::Cancellable::NONE,
    )
    .ok()
}

/// One widget.
#[derive(Clone)]
pub struct Node {
    bus: gio::DBusConnection,
    owner: String,
    path: String,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl Node {
    /// Tells it from every other widget of its application.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The parent of every application on the session.
    pub(super) fn registry(session: &gio::DBusConnection) -> Self {
        let reply = call(
            session,
            ("org.a11y.Bus", "/org/a11y/bus"),
            "org.a11y.Bus",
            "GetAddress",
            None,
        );
        let (address,) = reply
            .and_then(|reply| reply.get::<(String,)>())
            .expect("at-spi2-core is installed");
        Self {
            bus: connect(&address),
            owner: "org.a11y.atspi.Registry".into(),
            path: ROOT.into(),
        }
    }

    fn ask<T: FromVariant>(
        &self,
        interface: &str,
        method: &str,
        arguments: Option<Variant>,
    ) -> Option<T> {
        call(
            &self.bus,
            (&self.owner, &self.path),
            interface,
            method,
            arguments,
        )?
        .try_child_value(0)?
        .get()
    }

    fn property<T: FromVariant>(&self, interface: &str, name: &str) -> Option<T> {
        self.ask::<Variant>(
            "org.freedesktop.DBus.Properties",
            "Get",
            Some((interface, name).to_variant()),
        )?
        .get()
    }

    pub(super) fn process_id(&self) -> Option<u32> {
        let daemon = ("org.freedesktop.DBus", "/org/freedesktop/DBus");
        let reply = call(
            &self.bus,
            daemon,
            daemon.0,
            "GetConnectionUnixProcessID",
            Some((&self.owner,).to_variant()),
        );
        reply?.child_value(0).get()
    }

    pub fn children(&self) -> Vec<Self> {
        let children: Vec<(String, ObjectPath)> = self
            .ask(ACCESSIBLE, "GetChildren", None)
            .unwrap_or_default();
        children
            .into_iter()
            .map(|(owner, path)| Self {
                bus: self.bus.clone(),
                owner,
                path: path.to_string(),
            })
            .collect()
    }

    pub fn name(&self) -> String {
        self.property(ACCESSIBLE, "Name").unwrap_or_default()
    }

    pub fn description(&self) -> String {
        self.property(ACCESSIBLE, "Description").unwrap_or_default()
    }

    /// Such as "push button", "text", "label", "list item", "table" or "table cell".
    pub fn role(&self) -> String {
        let role: String = self
            .ask(ACCESSIBLE, "GetRoleName", None)
            .unwrap_or_default();
        match role.as_str() {
            "button" => "push button".into(),
            "text box" => "text".into(),
            "grid" => "table".into(),
            "grid cell" => "table cell".into(),
            _ => role,
        }
    }

    fn has_state(&self, state: u32) -> bool {
        self.ask::<Vec<u32>>(ACCESSIBLE, "GetState", None)
            .is_some_and(|words| words[0] & (1 << state) != 0)
    }

    pub fn is_focused(&self) -> bool {
        self.has_state(12)
    }

    pub fn is_sensitive(&self) -> bool {
        self.has_state(24)
    }

    /// Checked, pressed or selected.
    pub fn is_on(&self) -> bool {
        [4, 20, 23].into_iter().any(|state| self.has_state(state))
    }

    /// The content of a text field.
    pub fn text(&self) -> String {
        const TEXT: &str = "org.a11y.atspi.Text";
        let length: i32 = self.property(TEXT, "CharacterCount").unwrap_or(0);
        self.ask(TEXT, "GetText", Some((0, length).to_variant()))
            .unwrap_or_default()
    }

    /// Left, top, width and height within its window.
    pub fn extents(&self) -> (i32, i32, i32, i32) {
        self.ask(
            "org.a11y.atspi.Component",
            "GetExtents",
            Some((1_u32,).to_variant()),
        )
        .unwrap_or_default()
    }

    /// Of an application's node.
    pub fn toolkit_version(&self) -> String {
        (self.property("org.a11y.atspi.Application", "Version")).unwrap_or_default()
    }

    pub fn has_area(&self) -> bool {
        let (_, _, width, height) = self.extents();
        width > 0 && height > 0
    }

    /// Does what a screen reader's "click" does.
    pub fn press(&self) -> bool {
        self.ask("org.a11y.atspi.Action", "DoAction", Some((0,).to_variant()))
            .unwrap_or(false)
    }

    /// The first that is `wanted` of this widget and all below it, leaving out the cells of a grid.
    pub fn find(&self, wanted: &mut dyn FnMut(&Self) -> bool) -> Option<Self> {
        if wanted(self) {
            return Some(self.clone());
        }
        let children = self.children();
        let is_grid = children.len() > 3 && self.role() == "table";
        let skipped = |child: &Self| is_grid && child.name().starts_with("Row ");
        // A field over a cell is the grid's last child.
        let searched = if is_grid && skipped(&children[0]) {
            &children[children.len() - 1..]
        } else {
            &children[..]
        };
        searched
            .iter()
            .filter(|child| !skipped(child))
            .find_map(|child| child.find(wanted))
    }

    pub fn descendants(&self) -> Vec<Self> {
        let mut all = Vec::new();
        self.find(&mut |node| {
            all.push(node.clone());
            false
        });
        all
    }
}
