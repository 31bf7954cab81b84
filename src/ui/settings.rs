//! The user's preferences.

use std::cell::OnceCell;
use std::error::Error;

use super::APP_ID;

const COMPILED_SCHEMA: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/gschemas.compiled"));

thread_local! {
    static SETTINGS: OnceCell<gio::Settings> = const { OnceCell::new() };
}

/// Loads the schema that the binary was built with: an installed one may be missing or older.
pub fn init() -> Result<(), Box<dyn Error>> {
    let installed = || gio::SettingsSchemaSource::default()?.lookup(APP_ID, true);
    let folders = [glib::user_runtime_dir(), std::env::temp_dir()];
    let schema = folders
        .iter()
        .find_map(|folder| embedded_schema(folder))
        .or_else(installed);
    let schema =
        schema.ok_or("the settings cannot be loaded, because no temporary file can be written")?;
    SETTINGS.with(|settings| {
        settings.get_or_init(|| gio::Settings::new_full(&schema, gio::SettingsBackend::NONE, None));
    });
    Ok(())
}

/// GLib reads schemas only from a folder, but maps the file, so it can go at once.
fn embedded_schema(parent: &std::path::Path) -> Option<gio::SettingsSchema> {
    let folder = tempfile::tempdir_in(parent).ok()?;
    std::fs::write(folder.path().join("gschemas.compiled"), COMPILED_SCHEMA).ok()?;
    gio::SettingsSchemaSource::from_directory(folder.path(), None, true)
        .ok()?
        .lookup(APP_ID, false)
}

/// It outlives every widget, so disconnect from it, or use `bind`.
pub fn settings() -> gio::Settings {
    SETTINGS.with(|settings| settings.get_or_init(|| gio::Settings::new(APP_ID)).clone())
}
