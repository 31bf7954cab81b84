//! The player's actions, and the questions that some of them ask first.

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use super::{Player, about};
use crate::interaction::player::{Command, Finish, Scope, Solution};
use crate::ui::support::actions::{Action, Table};
use crate::ui::support::prompts;
use crate::ui::support::set_accessible_name;
use crate::ui::support::settings::settings;
use crate::ui::support::window::{InWindow, WindowRequest};

#[rustfmt::skip]
pub const ACTIONS: Table<Player> = Table {
    heading: translatable!("Solving"),
    actions: &[
        Action::new("next-clue", translatable!("Next clue"), &[], |player| player.run(Command::NextClue)),
        Action::new("previous-clue", translatable!("Previous clue"), &[], |player| player.run(Command::PreviousClue)),
        Action::new("rebus", translatable!("Several letters in one cell"), &[], |player| player.run(Command::Rebus)),
        Action::new("place-block", translatable!("Place or remove a block, in a diagramless"), &[], |player| player.run(Command::ToggleBlock)),
        Action::new("show-diagram", translatable!("Show the diagram"), &[], |player| player.run(Command::ShowDiagram)),
        Action::new("scratchpad", translatable!("Anagram scratchpad"), &["<Control>j"], Player::open_scratchpad),
        Action::new("pencil", translatable!("Pencil or pen"), &["<Control>period"], Player::toggle_pencil),
        Action::new("check-letter", translatable!("Check the letter"), &["<Control>l"], |player| player.run(Command::Check(Scope::Letter))),
        Action::new("check-entry", translatable!("Check the entry"), &["<Control>k"], |player| player.run(Command::Check(Scope::Entry))),
        Action::new("check-grid", translatable!("Check the grid"), &["<Control>g"], |player| player.run(Command::Check(Scope::Grid))),
        Action::new("reveal-letter", translatable!("Reveal the letter"), &["<Control><Shift>l"], |player| player.run(Command::Reveal(Scope::Letter))),
        Action::new("reveal-entry", translatable!("Reveal the entry"), &["<Control><Shift>k"], |player| player.run(Command::Reveal(Scope::Entry))),
        Action::new("reveal-grid", translatable!("Reveal the grid"), &["<Control><Shift>g"], Player::reveal_grid),
        Action::new("clear-mistakes", translatable!("Clear wrong letters"), &[], |player| player.run(Command::ClearMistakes)),
        Action::new("rewind", translatable!("Rewind to my first mistake"), &["<Control>r"], |player| player.run(Command::Rewind)),
        Action::new("restart", translatable!("Restart"), &[], |player| player.run(Command::Restart)),
        Action::new("what-if", translatable!("Begin a what-if"), &["<Control>i"], |player| player.run(Command::BeginWhatIf)),
        Action::new("keep-what-if", translatable!("Keep the what-if"), &["<Control>Return"], |player| player.run(Command::KeepWhatIf)),
        Action::new("drop-what-if", translatable!("Drop the what-if"), &["<Control><Shift>i"], |player| player.run(Command::DropWhatIf)),
        Action::new("pause", translatable!("Pause or resume"), &["<Control>t", "Pause"], |player| player.set_paused(!player.imp().is_paused.get())),
        Action::new("replay", translatable!("Replay the solve"), &[], Player::replay),
        Action::new("next-puzzle", translatable!("Next puzzle"), &[], |player| player.request(WindowRequest::OpenNext)),
        Action::new("unlock", translatable!("Unlock the solution"), &[], Player::unlock),
        Action::new("about-puzzle", translatable!("Notes and credits"), &["<Alt>Return"], |player| about::present(player, player.session())),
        Action::new("edit-puzzle", translatable!("Edit this puzzle"), &[], Player::edit),
    ],
};

impl Player {
    pub(super) fn make_actions(&self) -> Vec<gio::Action> {
        let mut actions = ACTIONS.bind(self);
        actions
            .extend(["check-as-you-type", "show-timer"].map(|key| settings().create_action(key)));
        actions
    }

    pub(super) fn enable_actions(&self) {
        let (imp, session) = (self.imp(), self.session());
        let is_solved = session.finish() == Finish::Solved;
        // A solution that was verified by its checksum can still be unlocked, from the Reveal menu.
        (imp.tools).set_solved(is_solved && session.solution() != Solution::Locked);
        let actions = imp.actions.get().into_iter().flatten();
        for action in actions.filter_map(|action| action.downcast_ref::<gio::SimpleAction>()) {
            action.set_enabled(match action.name().as_str() {
                "next-clue" | "previous-clue" | "restart" | "about-puzzle" => true,
                "what-if" => !is_solved && !session.is_in_what_if(),
                "keep-what-if" | "drop-what-if" => session.is_in_what_if(),
                "place-block" | "show-diagram" => session.hides_diagram(),
                "scratchpad" => !is_solved && !session.hides_diagram(),
                "pause" => session.is_timed() || imp.is_paused.get(),
                "replay" => self.document().stack().can_undo(),
                // A test solve leads back to the editor, and to no other puzzle.
                "next-puzzle" => !session.is_timed() && !self.document().is_test_solve(),
                "unlock" => session.solution() == Solution::Locked,
                "edit-puzzle" => self.document().path().is_some(),
                _ => !is_solved,
            });
        }
    }

    fn replay(&self) {
        self.return_to_grid();
        self.imp().replay.start(self.document().stack().depth());
    }

    fn edit(&self) {
        if let Some(path) = self.document().path() {
            self.request(WindowRequest::OpenFile(
                path,
                crate::document::Purpose::Edit,
            ));
        }
    }

    /// Undo takes the letters back, but not the sight of them.
    fn reveal_grid(&self) {
        let command = Command::Reveal(Scope::Grid);
        if self.session().solution() != Solution::Known {
            return self.run(command);
        }
        glib::spawn_future_local(clone!(
            #[weak(rename_to = player)]
            self,
            async move {
                let (heading, body) = (
                    tr!("Reveal the Whole Grid?"),
                    tr!("This shows every answer and ends the solve."),
                );
                let choices = [(tr!("_Reveal"), adw::ResponseAppearance::Destructive)];
                if prompts::decide(&player, &heading, &body, &choices)
                    .await
                    .is_some()
                {
                    player.run(command);
                }
            }
        ));
    }

    fn unlock(&self) {
        glib::spawn_future_local(clone!(
            #[weak(rename_to = player)]
            self,
            async move {
                let mut request = tr!("Enter the four-digit key from the puzzle’s publisher.");
                while let Some(key) = player.ask_for_key(&request).await {
                    if player.session().unlock(&key) {
                        return player.toast(&tr!("The solution is unlocked"));
                    }
                    request = tr!("That key does not unlock this puzzle.");
                }
            }
        ));
    }

    async fn ask_for_key(&self, request: &str) -> Option<String> {
        let field = gtk::Entry::builder()
            .input_purpose(gtk::InputPurpose::Digits)
            .activates_default(true)
            .xalign(0.5)
            .build();
        set_accessible_name(&field, &tr!("Key"));
        let dialog = adw::MessageDialog::new(
            self.window().as_ref(),
            Some(&tr!("Unlock Solution")),
            Some(request),
        );
        dialog.set_extra_child(Some(&field));
        GtkWindowExt::set_focus(&dialog, Some(&field));
        prompts::answer(
            dialog,
            &[(tr!("_Unlock"), adw::ResponseAppearance::Suggested)],
        )
        .await?;
        Some(field.text().into())
    }
}
