//! One word list in the preferences. A row keeps its position, and shows whichever list is there.

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use super::editing::offer_undo;
use super::rescoring_form;
use crate::ui::support::lexicon::{edit_sources, lexicon, sources};
use crate::ui::support::prompts;
use crate::ui::support::prompts::tell_at_length;
use crate::ui::support::set_accessible_name;
use crate::ui::support::template_widget;
use crate::words::Accents;
use crate::words::sources::Source;

type Handler = fn(&WordListRow);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/dialogs/word_lists/list_row.ui")]
    pub struct WordListRow {
        #[template_child]
        pub bad_lines: TemplateChild<gtk::Button>,
        #[template_child]
        pub enabled: TemplateChild<gtk::Switch>,
        #[template_child]
        pub more: TemplateChild<gtk::MenuButton>,
        pub actions: gio::SimpleActionGroup,
    }

    impl ObjectImpl for WordListRow {
        fn constructed(&self) {
            self.parent_constructed();
            self.obj().connect_controls();
        }
    }

    impl WidgetImpl for WordListRow {}
}

template_widget! {
    pub struct WordListRow: ActionRow, named "PuzzleWordListRow"
}

impl WordListRow {
    fn connect_controls(&self) {
        let imp = self.imp();
        let plain = |name| gio::SimpleAction::new(name, None);
        let handlers: [(_, Handler); 6] = [
            (plain("raise"), |row| row.move_to(row.index() - 1)),
            (plain("lower"), |row| row.move_to(row.index() + 1)),
            (plain("remove"), Self::remove_list),
            (plain("scores"), Self::adjust_scores),
            (plain("bad-lines"), Self::show_bad_lines),
            (
                gio::SimpleAction::new_stateful("accents", None, &false.to_variant()),
                |row| {
                    row.edit(|source| {
                        source.accents = match source.accents {
                            Accents::Fold | Accents::Of(_) => Accents::Keep,
                            Accents::Keep => Accents::Fold,
                        }
                    });
                },
            ),
        ];
        for (action, handler) in handlers {
            action.connect_activate(clone!(
                #[weak(rename_to = row)]
                self,
                move |_, _| handler(&row)
            ));
            imp.actions.add_action(&action);
        }
        self.insert_action_group("list", Some(&imp.actions));
        imp.enabled.connect_active_notify(clone!(
            #[weak(rename_to = row)]
            self,
            move |switch| {
                if row
                    .source()
                    .is_some_and(|source| source.enabled != switch.is_active())
                {
                    row.edit(|source| source.enabled = switch.is_active());
                }
            }
        ));
    }

    fn source(&self) -> Option<Source> {
        sources().into_iter().nth(self.index() as usize)
    }

    pub fn refresh(&self) {
        let (imp, Some(source)) = (self.imp(), self.source()) else {
            return;
        };
        let (name, collection) = (source.name(), lexicon().collection());
        let list = collection
            .as_ref()
            .and_then(|collection| collection.list(&source));
        let bad_lines = list
            .and_then(|list| list.as_ref().ok())
            .map_or(0, |list| list.bad_line_count());
        self.set_title_lines(crate::ui::widgets::rows::row_lines(&name, 1));
        self.set_title(&name);
        self.set_tooltip_text(
            source
                .path
                .as_ref()
                .map(|path| path.to_string_lossy())
                .as_deref(),
        );
        let state = match list {
            _ if !source.enabled => tr!("Not in use"),
            None => tr!("Reading…"),
            Some(Err(error)) => error.to_string(),
            Some(Ok(list)) if bad_lines == 0 => trn!("{n} word", "{n} words", list.len()),
            Some(Ok(list)) => trn!(
                "{words}; {n} line left out",
                "{words}; {n} lines left out",
                bad_lines,
                words = trn!("{n} word", "{n} words", list.len()),
            ),
        };
        let changes = rescoring_form::summary(source.rescoring).filter(|_| source.enabled);
        self.set_subtitle(&Vec::from_iter([state].into_iter().chain(changes)).join(" · "));
        imp.bad_lines.set_visible(bad_lines > 0);
        imp.enabled.set_active(source.enabled);
        set_accessible_name(&*imp.more, &tr!("Options for {list}", list = name));
        let action = |name| {
            imp.actions
                .lookup_action(name)
                .and_downcast::<gio::SimpleAction>()
        };
        for (name, enabled) in [
            ("raise", self.index() > 0),
            ("lower", self.index() as usize + 1 < sources().len()),
            ("remove", source.path.is_some()),
            ("accents", source.path.is_some()),
            ("scores", source.path.is_some()),
        ] {
            if let Some(action) = action(name) {
                action.set_enabled(enabled);
            }
        }
        if let Some(action) = action("accents") {
            action.set_state(&(source.accents == Accents::Keep).to_variant());
        }
    }

    fn edit(&self, edit: impl FnOnce(&mut Source)) {
        let index = self.index() as usize;
        store(self.upcast_ref(), |sources| {
            _ = sources.get_mut(index).map(edit)
        });
    }

    fn adjust_scores(&self) {
        let Some((source, window)) = self.source().zip(self.root()) else {
            return;
        };
        glib::spawn_future_local(async move {
            if let Some(rescoring) = rescoring_form::ask(window.upcast_ref(), &source).await {
                store(window.upcast_ref(), |sources| {
                    for listed in sources.iter_mut().filter(|other| other.path == source.path) {
                        listed.rescoring = rescoring;
                    }
                });
            }
        });
    }

    fn move_to(&self, to: i32) {
        let (from, list) = (
            self.index() as usize,
            self.parent().and_downcast::<gtk::ListBox>(),
        );
        store(self.upcast_ref(), |sources| {
            if from.max(to as usize) < sources.len() {
                sources.swap(from, to as usize);
            }
        });
        let moved = list
            .and_then(|list| list.row_at_index(to))
            .and_downcast::<Self>();
        if let Some(row) = moved {
            row.imp().more.grab_focus();
        }
    }

    fn remove_list(&self) {
        let Some((source, window)) = self
            .source()
            .zip(self.root().map(Cast::upcast::<gtk::Widget>))
        else {
            return;
        };
        let index = self.index() as usize;
        store(&window, |sources| _ = sources.remove(index));
        offer_undo(
            &window,
            &tr!("Removed {list}", list = source.name()),
            move |window| {
                store(&window, |sources| {
                    sources.retain(|other| other.path != source.path);
                    sources.insert(index.min(sources.len()), source.clone());
                });
            },
        );
    }

    fn show_bad_lines(&self) {
        let Some((source, collection)) = self.source().zip(lexicon().collection()) else {
            return;
        };
        let Some(Ok(list)) = collection.list(&source) else {
            return;
        };
        let mut lines = Vec::from_iter(list.bad_lines().iter().map(|line| format!("• {line}")));
        if let more @ 1.. = list.bad_line_count() - lines.len() {
            lines.push(trn!("and {n} more", "and {n} more", more));
        }
        let body = tr!("The rest of {list} is in use.", list = source.name());
        let markup = glib::markup_escape_text(&lines.join("\n"));
        tell_at_length(self.upcast_ref(), &tr!("Lines Left Out"), &body, &markup);
    }
}

pub fn store(parent: &gtk::Widget, edit: impl FnOnce(&mut Vec<Source>)) {
    if edit_sources(edit).is_err() {
        prompts::tell(
            parent,
            &tr!("The Lists Were Not Changed"),
            &tr!("This setting is locked on this computer."),
        );
    }
}
