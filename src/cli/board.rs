//! `puzzlestack board`: the word board as text.

use std::io;

use super::dialogue::{Dialogue, position};
use super::status::{Outcome, Status};
use crate::puzzle::{Direction, Pos, Puzzle, WordBoard};
use crate::stack::{ChangeType, PuzzleStack, StackType};

const MENU: &str = "\
Commands:
  i  initialise the board
  a  add a word, as in: a STACK 3 5 h (row 3, column 5, horizontal; v for vertical)
  u  undo
  r  redo
  q  quit";

#[derive(clap::Args)]
pub struct Arguments {
    /// The board's rows and columns, each from 1 to 100
    #[arg(long, value_name = "ROWSxCOLS", default_value = "20x20", value_parser = blank_board)]
    size: WordBoard,
}

fn blank_board(size: &str) -> Result<WordBoard, &'static str> {
    let board = size.split_once(['x', 'X', '×']).and_then(|(rows, cols)| {
        WordBoard::new(rows.trim().parse().ok()?, cols.trim().parse().ok()?)
    });
    board.ok_or("give rows and columns from 1 to 100, as in 15x20")
}

pub fn run(arguments: Arguments) -> Outcome {
    let stack = PuzzleStack::new(StackType::Edit, Some(arguments.size.into()));
    let current = || {
        stack
            .puzzle()
            .and_then(Puzzle::into_word_board)
            .unwrap_or_default()
    };
    let mut dialogue = Dialogue::new();
    dialogue.say(MENU)?;
    while let Some(line) = dialogue.ask("Command (i, a, u, r, q):")? {
        let mut fields = line.split_whitespace().map(str::to_owned);
        let Some(command) = fields.next() else {
            continue;
        };
        let mut fields: Vec<_> = fields.collect();
        match (command.to_lowercase().as_str(), fields.is_empty()) {
            ("q" | "quit", true) => break,
            ("i", true) => stack.push_change(ChangeType::Puzzle, current().initialised())?,
            ("u" | "undo", true) => {
                if !stack.undo()? {
                    dialogue.say("*** There is nothing to undo.")?;
                }
            }
            ("r" | "redo", true) => {
                if !stack.redo()? {
                    dialogue.say("*** There is nothing to redo.")?;
                }
            }
            ("a" | "add", _) => {
                if !ask_for_the_rest(&mut dialogue, &mut fields)? {
                    break;
                }
                match add(&current(), &fields) {
                    Ok(board) => stack.push_change(ChangeType::Grid, board)?,
                    Err(cause) => dialogue.say(format_args!("*** {cause}."))?,
                }
            }
            _ => {
                dialogue.say("*** That is not a command. Type i, a, u, r or q.")?;
                continue;
            }
        }
        dialogue.say(picture(&current()))?;
    }
    Ok(Status::Done)
}

/// Asks for whichever of the four fields the command left out. False if the input runs out.
fn ask_for_the_rest(dialogue: &mut Dialogue, fields: &mut Vec<String>) -> io::Result<bool> {
    let prompts = ["Word:", "Row:", "Column:", "Horizontal or vertical (h, v):"];
    while let Some(prompt) = prompts.get(fields.len()) {
        let Some(answer) = dialogue.ask(prompt)? else {
            return Ok(false);
        };
        // An answer may run on into the next ones, as in `3 5 h`, but `ice cream` is one answer.
        if answer
            .split_whitespace()
            .any(|field| position(field).is_some())
        {
            fields.extend(answer.split_whitespace().map(str::to_owned));
        } else {
            fields.push(answer);
        }
    }
    Ok(true)
}

fn add(board: &WordBoard, fields: &[String]) -> Result<WordBoard, Box<dyn std::error::Error>> {
    let [text, row, col, direction] = fields else {
        return Err("Give one word, then its row, its column, and h or v".into());
    };
    board.read_word(text)?;
    let start = position(row).zip(position(col));
    let (row, col) = start.ok_or("The row and the column must be whole numbers")?;
    let direction = match direction.to_lowercase().as_str() {
        "h" | "horizontal" | "across" => Direction::Across,
        "v" | "vertical" | "down" => Direction::Down,
        _ => return Err("The direction must be h or v".into()),
    };
    Ok(board.place(text, Pos::new(row, col), direction)?)
}

fn picture(board: &WordBoard) -> String {
    let squares = board.squares();
    let [margin, width] = [board.rows(), board.cols()].map(|side| side.to_string().len());
    let mut text = " ".repeat(margin);
    text.extend((1..=board.cols()).map(|col| format!(" {col:>width$}")));
    for row in 0..board.rows() {
        text += &format!("\n{:>margin$}", row + 1);
        for col in 0..board.cols() {
            // Padded by hand, since a letter with a separate accent is more than one `char`.
            text += &" ".repeat(width);
            text += squares.letter(Pos::new(row, col)).unwrap_or(".");
        }
    }
    text
}
