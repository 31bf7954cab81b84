//! The windows. Every use of GTK and libadwaita is below this module.

pub fn run() -> std::process::ExitCode {
    gtk::prelude::ApplicationExtManual::run(&adw::Application::builder().build()).into()
}
