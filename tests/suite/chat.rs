//! Reading the moves in a language model's reply.

use labyrinth::maze::Direction;
use labyrinth::narration::{AnswerError, Chat, ViewMode};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const LIMIT: usize = 10;
/// The ways to mark an answer. An earlier one wins over a later one.
const MARKS: [(&str, &str); 3] = [("<answer>", "</answer>"), (r"\boxed{", "}"), ("[", "]")];

fn letters(reply: &str) -> Result<String, AnswerError> {
    let moves = Chat::new(ViewMode::Map, LIMIT).read(reply)?;
    Ok(moves.iter().map(|direction| &direction.name()[..1]).collect())
}

#[test]
fn moves_are_found_as_models_write_them() {
    for (reply, expected) in [
        ("R2 down", "RRD"),
        ("**Right.**", "R"),
        ("<ANSWER>\n up, up \n</Answer>", "UU"),
        ("<answer>U</answer> No, wait. <answer>D</answer> [L]", "D"),
        ("<answer>U</answer> and a stray </answer>", "U"),
        ("<answer>U</answer> or, cut off, <answer>D", "U"),
        ("I use <answer> tags: <answer>\"L\"</answer>", "L"),
        (r"<answer>\boxed{R}</answer>", "R"),
        (r"\[ \boxed{\text{R2}\, \text{D}} \] {L}", "RRD"),
        (r"\boxed{U} or, cut off, \boxed{D", "U"),
        (r#"From [1, 1]: {"moves": ["up", "left"]}"#, "UL"),
    ] {
        assert_eq!(letters(reply).as_deref(), Ok(expected), "{reply}");
    }
}

#[test]
fn nothing_is_guessed() {
    for reply in [
        "",
        "...",
        "I would not go up.",
        "<answer></answer> [U]",
        "<answer>left or right</answer>",
        "<answer>R2.5</answer>",
        r"\boxed{R \uparrow}",
    ] {
        assert_eq!(letters(reply), Err(AnswerError::Unreadable), "{reply}");
    }
    assert_eq!(letters("[R99999999999999999999999]"), Err(AnswerError::TooMany(LIMIT)));
}

/// A reader that went back over the text for each mark would take hours here.
#[test]
fn a_megabyte_of_marks_that_never_match_is_read() {
    for mark in ["<answer>", "</answer>", r"\boxed{", "{", "}", "[", "]"] {
        let reply = format!("no {}", mark.repeat((1 << 20) / mark.len()));
        assert_eq!(letters(&reply), Err(AnswerError::Unreadable), "{mark}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn the_last_answer_of_the_strongest_kind_is_played(
        moves in vec(select(Direction::ALL), 1..=LIMIT),
        kind in 0..MARKS.len(),
        separator in select(&[" ", ", ", "\n"][..]),
        prose in "[a-zé→ .\n]{0,40}",
    ) {
        let mark = |(open, close): (&str, &str), words: &str| format!("{open}{words}{close}");
        let decoys = |first: usize| -> String {
            MARKS[first..].iter().map(|&marks| mark(marks, "U11")).collect()
        };
        let words: Vec<_> = moves.iter().map(|direction| direction.name()).collect();
        let answer = mark(MARKS[kind], &words.join(separator));
        let reply = [decoys(kind), answer, decoys(kind + 1)].join(&prose);
        prop_assert_eq!(Chat::new(ViewMode::Map, LIMIT).read(&reply), Ok(moves));
    }

    #[test]
    fn any_text_gives_an_error_or_moves_within_the_limit(
        reply in r"(<answer>|</answer>|\\boxed\{|[\[\]{}UDLR0-9 ]|up|\PC){0,12}",
    ) {
        if let Ok(moves) = letters(&reply) {
            prop_assert!((1..=LIMIT).contains(&moves.len()));
        }
    }
}
