//! The page on which a crossword is solved.
//!
//! The rules are in [`Solve`]; this shows it and feeds it. Around the grid are the `clues`, a `notice`
//! for a finish or a what-if, the `replay` bar, the `timer` and the `tools`, which open the
//! `scratchpad`. `actions` lists the commands.

mod about;
mod actions;
mod clues;
mod confetti;
mod notice;
mod replay;
mod scratchpad;
mod text;
mod timer;
mod tools;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

pub use actions::ACTIONS;

use crate::document::Document;
use crate::interaction::player::{Command, Finish, Line, Record, Replayed, Reply, Role, Solve};
use crate::interaction::{Input, Scene};
use crate::stack::ChangeType;
use crate::store::Standing;
use crate::ui::pages::page::{Header, Page};
use crate::ui::support::later::Later;
use crate::ui::support::settings::settings;
use crate::ui::support::template_widget;
use crate::ui::support::window::InWindow;
use crate::ui::widgets::grid_view::{GridView, SceneSource};
use crate::ui::widgets::split::Split;
use about::Blurb;
use clues::ClueLists;
use notice::Notice;
use replay::Replay;
use tools::Tools;

const WORD_BREAKS: &str = "show-word-breaks";
const LONGEST_NAME: usize = 18;
/// Roughly what the banner holds. A longer clue is set smaller, since the grid must hold still.
const PIXELS_PER_LETTER: i32 = 7;
const LETTERS_WHEN_NARROW: i32 = 85;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/player/player.ui")]
    pub struct Player {
        #[template_child]
        pub overlay: TemplateChild<gtk::Overlay>,
        #[template_child]
        pub notice: TemplateChild<Notice>,
        #[template_child]
        pub replay: TemplateChild<Replay>,
        #[template_child]
        pub pages: TemplateChild<gtk::Stack>,
        #[template_child]
        pub banner: TemplateChild<gtk::Box>,
        #[template_child]
        pub clue_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub clue: TemplateChild<gtk::Label>,
        #[template_child]
        pub split: TemplateChild<Split>,
        #[template_child]
        pub grid: TemplateChild<GridView>,
        #[template_child]
        pub blurb: TemplateChild<Blurb>,
        #[template_child]
        pub lists: TemplateChild<ClueLists>,
        #[template_child]
        pub resume: TemplateChild<gtk::Button>,
        #[template_child]
        pub tools: TemplateChild<Tools>,
        #[template_child]
        pub menu: TemplateChild<gio::MenuModel>,
        pub document: OnceCell<Document>,
        pub session: OnceCell<Rc<Solve>>,
        pub actions: OnceCell<Vec<gio::Action>>,
        pub clock: timer::Clock,
        pub is_paused: Cell<bool>,
        pub following: Later,
        /// The step on show, while the replay is open.
        pub replayed: RefCell<Option<Replayed>>,
        pub scratchpad: OnceCell<gtk::Popover>,
        /// What was typed into the scratchpad, by the guide's line.
        pub fodder: RefCell<HashMap<usize, String>>,
        /// The record as the document last had it.
        pub kept: RefCell<Option<Record>>,
        /// On objects that outlive the page.
        pub handlers: RefCell<Vec<(glib::Object, glib::SignalHandlerId)>>,
    }

    pub fn set_up_class(class: &mut <Player as ObjectSubclass>::Class) {
        class.set_css_name("player");
    }

    impl ObjectImpl for Player {}
    impl WidgetImpl for Player {}
}

template_widget! {
    pub struct Player: Bin, named "PuzzlePlayer",
    holds [Blurb, ClueLists, GridView, Notice, Replay, Split, Tools],
    then imp::set_up_class
}

impl Player {
    /// `None` unless the document is a crossword.
    pub fn new(document: &Document) -> Option<Self> {
        let from_file = || Record::starting_at(document.standing().seconds);
        let record = document.record().unwrap_or_else(from_file);
        let session = Solve::new(&document.stack(), record)?;
        let player: Self = glib::Object::new();
        let imp = player.imp();
        imp.document.get_or_init(|| document.clone());
        imp.session.get_or_init(|| session);
        imp.actions.get_or_init(|| player.make_actions());
        player.arrange(false);
        player.connect_widgets();
        player.session().announce_move();
        player.show_clues();
        Some(player)
    }

    fn session(&self) -> &Solve {
        self.imp().session.get().expect("`new` sets the session")
    }

    fn document(&self) -> &Document {
        self.imp().document.get().expect("`new` sets the document")
    }

    fn connect_widgets(&self) {
        let imp = self.imp();
        imp.grid.connect_input(clone!(
            #[weak(rename_to = player)]
            self,
            move |input| player.take(&input)
        ));
        imp.lists.fill(
            &self.session().guide(),
            clone!(
                #[weak(rename_to = player)]
                self,
                move |line| player.run(Command::GoTo(line))
            ),
        );
        imp.replay.connect_step(clone!(
            #[weak(rename_to = player)]
            self,
            move || {
                let (imp, session) = (player.imp(), player.session());
                (imp.replayed).replace(imp.replay.step().and_then(|depth| session.replay(depth)));
                session.announce_move();
            }
        ));
        imp.split.connect_narrow_notify(clone!(
            #[weak(rename_to = player)]
            self,
            move |split| player.arrange(split.narrow())
        ));
        imp.tools.pencil().connect_toggled(clone!(
            #[weak(rename_to = player)]
            self,
            move |button| {
                player.session().mode().pencil.set(button.is_active());
                player.announce(&if button.is_active() {
                    tr!("Pencil")
                } else {
                    tr!("Pen")
                });
            }
        ));
        let follow_breaks = clone!(
            #[weak(rename_to = player)]
            self,
            move |settings: &gio::Settings, key: &str| {
                (player.session().mode().shows_breaks).set(settings.boolean(key));
                player.imp().grid.redraw();
            }
        );
        let handler = settings().connect_changed(Some(WORD_BREAKS), follow_breaks.clone());
        self.keep_handler(&settings(), handler);
        follow_breaks(&settings(), WORD_BREAKS);

        let (stack, session) = (self.document().stack(), self.session());
        imp.grid.bind(&stack, self);
        session.connect_moved(&*imp.grid, GridView::redraw);
        session.connect_moved(self, Self::refresh);
        session.listen(self, &[ChangeType::Puzzle, ChangeType::Guess], |player| {
            player.imp().replay.close();
            player.close_scratchpad();
            player.imp().grid.finish_editing(false);
            player.refresh();
        });
        let handler = stack.connect_history_changed(clone!(
            #[weak(rename_to = player)]
            self,
            move |stack| if stack.place().head == 0 {
                player.session().follow_forgetting();
            }
        ));
        self.keep_handler(&stack, handler);
    }

    fn keep_handler(&self, source: &impl IsA<glib::Object>, handler: glib::SignalHandlerId) {
        (self.imp().handlers.borrow_mut()).push((source.clone().upcast(), handler));
    }

    fn arrange(&self, is_narrow: bool) {
        let imp = self.imp();
        if is_narrow {
            self.add_css_class("narrow");
            imp.banner.set_orientation(gtk::Orientation::Vertical);
        } else {
            self.remove_css_class("narrow");
            imp.banner.set_orientation(gtk::Orientation::Horizontal);
        }
        imp.clue_name
            .set_max_width_chars(if is_narrow { -1 } else { LONGEST_NAME as i32 });
        imp.banner.set_spacing(if is_narrow { 0 } else { 15 });
        imp.blurb.set_compact(is_narrow);
    }

    fn take(&self, input: &Input) {
        match input {
            Input::Hover(_) | Input::Drag(_) => {}
            _ if self.imp().replay.step().is_some() => self.imp().replay.close(),
            Input::Text(text) if text == "." && !self.session().hides_diagram() => {
                self.toggle_pencil();
            }
            _ => {
                self.session()
                    .mode()
                    .habits
                    .set(crate::ui::support::settings::solving_habits());
                self.answer(self.session().input(input));
            }
        }
    }

    fn run(&self, command: Command) {
        self.return_to_grid();
        self.answer(self.session().run(command));
    }

    /// Ends whatever stands between the solver and the grid.
    fn return_to_grid(&self) {
        let imp = self.imp();
        imp.replay.close();
        self.close_scratchpad();
        imp.grid.finish_editing(true);
        imp.grid.set_preview(None);
        self.set_paused(false);
        imp.grid.grab_focus();
    }

    fn toggle_pencil(&self) {
        let pencil = self.imp().tools.pencil();
        pencil.set_active(!pencil.is_active());
    }

    fn answer(&self, reply: Reply) {
        match reply {
            Reply::Nothing => {}
            Reply::Say(message) => self.toast(&message),
            Reply::EditInCell(pos, text) => self.imp().grid.edit_in_cell(pos, &text),
            Reply::Celebrate => confetti::throw(&self.imp().overlay),
        }
    }

    fn refresh(&self) {
        self.enable_actions();
        self.follow_clock();
        self.keep_record();
        self.imp().following.run(self, Self::show_clues);
    }

    /// Along with all else that stands beside the grid.
    fn show_clues(&self) {
        let (imp, session) = (self.imp(), self.session());
        let (is_solved, mut states) = (session.finish() == Finish::Solved, session.row_states());
        let current = match &*imp.replayed.borrow() {
            Some(replayed) => {
                let answered = replayed.line.as_ref().map(|(index, _)| *index);
                for (index, state) in states.iter_mut().enumerate() {
                    let is_current = answered == Some(index);
                    state.role = if is_current {
                        Role::Current
                    } else {
                        Role::None
                    };
                }
                replayed.line.clone()
            }
            None => session.view().map(|spot| spot.line).zip(session.line()),
        };
        match current {
            Some((index, line)) => {
                let is_revealed = states.get(index).is_some_and(|state| state.is_revealed);
                self.show_clue(&line, is_solved || is_revealed);
            }
            None => {
                imp.clue_name.set_visible(false);
                imp.clue.set_text("");
            }
        }
        imp.tools.set_places_blocks(session.hides_diagram());
        imp.lists.follow(&states, is_solved);
        imp.notice.follow(session, imp.replay.step().is_some());
        imp.blurb.follow(session);
        (imp.blurb).make_room(imp.notice.get_visible() && !is_solved || imp.replay.get_visible());
    }

    fn show_clue(&self, line: &Line, is_answered: bool) {
        let imp = self.imp();
        imp.clue_name.set_text(&line.name);
        imp.clue_name.set_visible(!line.name.is_empty());
        // A long clue takes all the room that a label is willing to give up.
        let (ellipsis, least) = match line.name.chars().count() {
            ..=LONGEST_NAME => (pango::EllipsizeMode::None, -1),
            _ => (pango::EllipsizeMode::End, LONGEST_NAME as i32),
        };
        imp.clue_name.set_ellipsize(ellipsis);
        imp.clue_name.set_width_chars(least);
        if line.text.is_empty() {
            let hint = match self.session().hides_diagram() {
                true => tr!("No clue fits here yet"),
                false => tr!("No clue"),
            };
            text::set_rich_text(&imp.clue, &hint.as_str().into());
        } else {
            let defined = line.defined.as_ref().filter(|_| is_answered);
            text::set_rich_text(&imp.clue, defined.unwrap_or(&line.text));
        }
        let room = (self.width() / PIXELS_PER_LETTER).max(LETTERS_WHEN_NARROW);
        if imp.clue.text().chars().count() > room as usize {
            imp.clue.add_css_class("long");
        } else {
            imp.clue.remove_css_class("long");
        }
    }

    fn keep_record(&self) {
        let record = self.session().record();
        let standing = Standing {
            seconds: self.session().seconds(),
            is_solved: !self.session().is_timed(),
        };
        let is_kept = self.imp().kept.replace(Some(record.clone())).as_ref() == Some(&record);
        if !is_kept || standing != self.document().standing() {
            self.document().set_record(&record, standing);
        }
    }
}

impl SceneSource for Player {
    fn scene(&self) -> Scene {
        match &*self.imp().replayed.borrow() {
            Some(replayed) => replayed.scene.clone(),
            None => self.session().scene(),
        }
    }
}

impl Page for Player {
    fn widget(&self) -> gtk::Widget {
        self.clone().upcast()
    }

    fn grid(&self) -> GridView {
        self.imp().grid.get()
    }

    fn header(&self) -> Header {
        Header {
            menu: Some(self.imp().menu.get()),
            ..Header::default()
        }
    }

    fn actions(&self) -> Vec<gio::Action> {
        self.imp().actions.get().cloned().unwrap_or_default()
    }

    fn shown(&self) {
        if let Some(window) = self.window() {
            let handler = window.connect_is_active_notify(clone!(
                #[weak(rename_to = player)]
                self,
                move |_| player.refresh()
            ));
            self.keep_handler(&window, handler);
        }
        self.imp().grid.grab_focus();
        self.follow_clock();
    }

    fn leaving(&self) {
        let imp = self.imp();
        imp.grid.finish_editing(true);
        imp.replay.close();
        if let Some(popover) = imp.scratchpad.get() {
            popover.unparent();
        }
        self.session().close();
        for (source, handler) in imp.handlers.take() {
            source.disconnect(handler);
        }
        imp.following.cancel();
        self.stop_clock();
        self.keep_record();
    }
}
