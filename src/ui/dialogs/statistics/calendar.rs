//! A month of minis. Each day shows how it went, and opens its puzzle.

use std::iter::successors;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use super::{StatisticsDialog, label};
use crate::daily::Day;
use crate::interaction::player::Aid;
use crate::ui::compat::children::remove_children;
use crate::ui::support::window::{InWindow, WindowRequest};
use crate::ui::support::{progress, set_accessible_name};

/// The style and icon of a mini that was begun, and perhaps finished.
fn look(aid: Option<Aid>) -> (&'static str, &'static str) {
    match aid {
        Some(Aid::Unaided) => ("unaided", "starred-symbolic"),
        Some(Aid::Helped) => ("helped", "object-select-symbolic"),
        Some(Aid::Revealed) => ("revealed", "view-reveal-symbolic"),
        None => ("begun", "content-loading-symbolic"),
    }
}

fn icon(name: Option<&str>) -> gtk::Image {
    let icon = gtk::Image::builder()
        .pixel_size(12)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build();
    icon.set_icon_name(name);
    icon
}

impl StatisticsDialog {
    pub(super) fn show_legend(&self) {
        for (place, (aid, name)) in (0..).zip([
            (Some(Aid::Unaided), tr!("No Help")),
            (Some(Aid::Helped), tr!("Helped")),
            (Some(Aid::Revealed), tr!("Revealed")),
            (None, tr!("Begun")),
        ]) {
            let key = gtk::Box::new(gtk::Orientation::Horizontal, 4);
            key.append(&icon(Some(look(aid).1)));
            let name = label(&name, &["caption"]);
            name.set_wrap_mode(pango::WrapMode::Word);
            key.append(&name);
            self.imp().legend.attach(&key, place, 0, 1, 1);
        }
    }

    /// Gives today's button, if that is in the month.
    pub(super) fn show_month(&self) -> Option<gtk::Button> {
        let (imp, today) = (self.imp(), Day::today());
        let first = today.month_start(imp.month.get())?;
        // Translators: a strftime format for a month.
        imp.month_name.set_text(&first.format(&tr!("%OB %Y")));
        if imp.month.get() == 0 || imp.days.focus_child().is_some() {
            imp.earlier.grab_focus();
        }
        imp.later.set_sensitive(imp.month.get() < 0);
        remove_children(&*imp.days);
        let days = || successors(Some(first), |day| day.plus(1));
        for day in days().take(7) {
            let name = label(&day.format("%a"), &["caption", "dim-label"]);
            name.set_wrap(false);
            imp.days.attach(&name, day.weekday() as i32, 0, 1, 1);
        }
        let mut todays = None;
        let month = days().take_while(|day| day.month_start(0) == Some(first));
        for (place, day) in (first.weekday() as i32..).zip(month) {
            let button = self.day_button(day);
            button.set_sensitive(day <= today);
            imp.days.attach(&button, place % 7, 1 + place / 7, 1, 1);
            if day == today {
                button.add_css_class("today");
                todays = Some(button);
            }
        }
        todays
    }

    fn day_button(&self, day: Day) -> gtk::Button {
        let solves = self.imp().solves.borrow();
        let mini = solves.mini(day);
        let look = mini.map(|mini| look(mini.achievement.map(|solve| solve.aid)));
        let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
        content.set_valign(gtk::Align::Center);
        content.append(&gtk::Label::new(Some(&day.day_of_month().to_string())));
        if let Some((_, name)) = look {
            content.append(&icon(Some(name)));
        }
        let button = gtk::Button::builder()
            .child(&content)
            .css_classes(["day", "numeric", look.map_or("flat", |(class, _)| class)])
            .build();
        let progress = mini.map(progress::of_solve);
        button.set_tooltip_text(progress.as_deref());
        // Translators: a strftime format for a day.
        let name = [Some(day.format(&tr!("%-d %b %Y"))), progress];
        set_accessible_name(
            &button,
            &Vec::from_iter(name.into_iter().flatten()).join(" · "),
        );
        button.connect_clicked(clone!(
            #[weak(rename_to = dialog)]
            self,
            move |_| {
                if let Some(window) = dialog.transient_for() {
                    window.request(WindowRequest::OpenMini(day.to_string()));
                }
                dialog.close();
            }
        ));
        button
    }
}
