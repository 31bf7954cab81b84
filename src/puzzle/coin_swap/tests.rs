use std::collections::BTreeMap;

use super::*;

fn picture(game: &CoinSwap) -> String {
    let symbols = game.squares().iter().map(|s| s.map_or("_", Coin::symbol));
    symbols.collect()
}

/// Every game that can be played from the opening, finished or not.
fn every_game() -> Vec<CoinSwap> {
    let mut games = vec![CoinSwap::default()];
    let mut next = 0;
    while let Some(game) = games.get(next).cloned() {
        let pairs = (0..5).flat_map(|from| (0..5).map(move |to| (from, to)));
        games.extend(pairs.filter_map(|(from, to)| game.play(from, to).ok()));
        next += 1;
    }
    games
}

/// The rules said another way: as rewriting the picture.
fn rewritings(picture: &str) -> Vec<String> {
    [("X_", "_X"), ("_O", "O_"), ("XO_", "_OX"), ("_XO", "OX_")]
        .into_iter()
        .filter(|(before, _)| picture.contains(before))
        .map(|(before, after)| picture.replace(before, after))
        .collect()
}

#[test]
fn all_23_positions_allow_exactly_the_moves_of_the_rules() {
    let positions: BTreeMap<_, _> = every_game().into_iter().map(|g| (picture(&g), g)).collect();
    assert_eq!(positions.len(), 23);
    for (before, game) in &positions {
        let tries = (0..7).flat_map(|from| (0..7).map(move |to| (from, to)));
        let played = tries.filter_map(|(from, to)| game.play(from, to).ok());
        let mut reached: Vec<_> = played.map(|game| picture(&game)).collect();
        let mut expected = rewritings(before);
        reached.sort();
        expected.sort();
        assert_eq!(reached, expected, "from {before}");
        assert_eq!(game.legal_moves().len(), expected.len(), "from {before}");
        assert_eq!(game.is_won(), before == "OO_XX");
    }
    let dead = positions.iter().filter(|(_, game)| game.is_dead_end());
    let dead: Vec<_> = dead.map(|(picture, _)| picture.as_str()).collect();
    assert_eq!(dead, ["O_XXO", "XOO_X", "XXOO_", "_XXOO"]);
}

#[test]
fn there_are_two_wins_of_eight_moves() {
    let wins = every_game().into_iter().filter(CoinSwap::is_won);
    let lengths: Vec<_> = wins.map(|game| game.moves().len()).collect();
    assert_eq!(lengths, [8, 8]);
}

#[test]
fn the_first_broken_rule_is_named() {
    let game = CoinSwap::default().play(1, 2).unwrap();
    assert_eq!(picture(&game), "X_XOO");
    for (from, to, cause) in [
        (1, 5, MoveError::OffBoard),
        (usize::MAX, 1, MoveError::OffBoard),
        (1, 0, MoveError::EmptySource),
        (2, 0, MoveError::WrongDirection),
        (2, 2, MoveError::WrongDirection),
        (0, 4, MoveError::Taken),
        (4, 1, MoveError::TooFar),
    ] {
        assert_eq!(game.play(from, to), Err(cause), "{from} to {to}");
    }
    assert_eq!(CoinSwap::default().advance(0), Err(MoveError::NoOpponent));
}

#[test]
fn hints_win_every_size_in_the_known_number_of_moves() {
    for pairs in CoinSwap::PAIRS {
        let mut game = CoinSwap::new(pairs).unwrap();
        while let Some(Hint::Play(step)) = game.hint() {
            game = game.advance(step.from).unwrap();
        }
        assert!(game.is_won());
        assert_eq!(game.moves().len(), pairs * (pairs + 2));
    }
    assert!(CoinSwap::new(1).is_none() && CoinSwap::new(9).is_none());
}

#[test]
fn a_hint_in_a_lost_game_counts_back_to_the_mistake() {
    let games = every_game();
    let wins: Vec<_> = games.iter().filter(|game| game.is_won()).collect();
    for game in games.iter().filter(|game| !game.is_won()) {
        let good_moves = wins.iter().map(|win| {
            let together = win.moves().iter().zip(game.moves());
            together.take_while(|(a, b)| a == b).count()
        });
        match game.moves().len() - good_moves.max().unwrap() {
            0 => assert!(matches!(game.hint(), Some(Hint::Play(_)))),
            mistakes => assert_eq!(game.hint(), Some(Hint::Undo(mistakes))),
        }
    }
}

#[test]
fn a_saved_game_comes_back_and_a_damaged_one_does_not() {
    let game = CoinSwap::default().play(1, 2).unwrap();
    let saved = serde_json::to_string(&game).unwrap();
    let back: CoinSwap = serde_json::from_str(&saved).unwrap();
    assert_eq!((back.id(), &back), (game.id(), &game));
    for damaged in [
        saved.replace("null", "\"X\""),
        saved.replace("\"to\":2", "\"to\":5"),
    ] {
        assert!(serde_json::from_str::<CoinSwap>(&damaged).is_err());
    }
}
