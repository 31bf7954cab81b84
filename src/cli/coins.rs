//! `puzzlestack coins`: coin swap as text.

use super::dialogue::{Dialogue, position};
use super::status::{Outcome, Status};
use crate::puzzle::coin_swap::Coin;
use crate::puzzle::{CoinSwap, Puzzle};
use crate::stack::{ChangeType, PuzzleStack, StackType};

const INTRODUCTION: &str = "\
Coin swap: make the X coins and the O coins change ends.
X goes only right, and O only left. A coin slides into the empty square
beside it, or jumps over one opponent to reach that square.

Type a move as two positions, such as 2 3.
Type u to undo, r to redo, h for a hint, or x to exit.";

#[derive(clap::Args)]
pub struct Arguments {
    /// Coins a side, from 2 to 8
    #[arg(long, value_name = "N", default_value = "2", value_parser = opening)]
    pairs: CoinSwap,
}

fn opening(pairs: &str) -> Result<CoinSwap, &'static str> {
    pairs
        .parse()
        .ok()
        .and_then(CoinSwap::new)
        .ok_or("give a number from 2 to 8")
}

pub fn run(arguments: Arguments) -> Outcome {
    let stack = PuzzleStack::new(StackType::Play, Some(arguments.pairs.into()));
    let current = || {
        stack
            .puzzle()
            .and_then(Puzzle::into_coin_swap)
            .unwrap_or_default()
    };
    let turn = || stack.depth() + 1;
    let mut dialogue = Dialogue::new();
    dialogue.say(INTRODUCTION)?;
    dialogue.say(picture(&current(), turn()))?;
    while let Some(line) =
        dialogue.ask(format_args!("{}. Enter source and destination:", turn()))?
    {
        match line.to_lowercase().as_str() {
            "" => continue,
            "x" => break,
            "u" if stack.undo()? => dialogue.say("* Move undone *")?,
            "u" => dialogue.say("*** You cannot undo: this is the start of the game.")?,
            "r" if stack.redo()? => dialogue.say("* Move redone *")?,
            "r" => dialogue.say("*** There is nothing to redo.")?,
            "h" => {
                if let Some(hint) = current().hint() {
                    dialogue.say(format_args!("{}.", hint.describe()))?;
                }
                continue;
            }
            _ => match play(&current(), &line) {
                Ok(game) => stack.push_change(ChangeType::Guess, game)?,
                Err(cause) => {
                    dialogue.say(format_args!("*** {cause}. Try again."))?;
                    continue;
                }
            },
        }
        let game = current();
        dialogue.say(picture(&game, turn()))?;
        if game.is_won() {
            dialogue.say("Congratulations, the coins have changed ends!")?;
            break;
        } else if game.is_dead_end() {
            dialogue.say("Dead end: no coin can move. Type u to undo.")?;
        }
    }
    Ok(Status::Done)
}

fn play(game: &CoinSwap, line: &str) -> Result<CoinSwap, Box<dyn std::error::Error>> {
    let fields = line.split([' ', ',']).filter(|field| !field.is_empty());
    match fields.map(position).collect::<Vec<_>>()[..] {
        [Some(from), Some(to)] => Ok(game.play(from, to)?),
        _ => Err("Type two positions with a space between them, or u, r, h or x".into()),
    }
}

fn picture(game: &CoinSwap, turn: usize) -> String {
    let width = game.squares().len().to_string().len();
    let numbers: String = (1..=game.squares().len())
        .map(|n| format!(" {n:>width$}"))
        .collect();
    let coins: String = (game.squares().iter())
        .map(|square| format!(" {:>width$}", square.map_or(" ", Coin::symbol)))
        .collect();
    let list: Vec<_> = (1..=turn).rev().map(|depth| depth.to_string()).collect();
    format!("\n  {numbers}\n  {coins}    List: {}\n", list.join("->"))
}
