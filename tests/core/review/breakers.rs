use dsh_auto_approval::review::{Breaker, Refusals};
use dsh_auto_approval::store::Key;

/// Plays refusals (`x`), other opinions (`.`) and new turns (`|`), and gives each breaker with its place.
fn play(events: &str) -> Vec<(usize, Breaker)> {
    let mut refusals = Refusals::default();
    let mut tripped = Vec::new();
    for (place, event) in events.chars().enumerate() {
        match event {
            'x' => tripped.extend(refuse(&mut refusals, "push").map(|breaker| (place, breaker))),
            '.' => refusals.pass(),
            _ => refusals.start_turn(),
        }
    }
    tripped
}

fn refuse(refusals: &mut Refusals, action: &str) -> Option<Breaker> {
    refusals.refuse(Key::of(action), action.into(), "No.".into())
}

#[test]
fn three_refusals_in_a_row_in_one_turn_end_it() {
    assert_eq!(play("xxx|x"), [(2, Breaker::InARow)]);
    assert_eq!(play("xx.xx|xx"), []);
}

#[test]
fn ten_refusals_of_the_last_fifty_end_the_turn_and_start_a_new_count() {
    let nine = "x|".repeat(9);
    assert_eq!(play(&format!("{nine}{}x|x", ".".repeat(40))), [(58, Breaker::TooOften)]);
    assert_eq!(play(&format!("{nine}{}x", ".".repeat(41))), []);
}

#[test]
fn an_approval_covers_one_retry_of_one_action() {
    let mut refusals = Refusals::default();
    assert_eq!(refusals.approve(None), None);
    refuse(&mut refusals, "push");
    refuse(&mut refusals, "publish");
    assert!(!refusals.take_approval(&Key::of("publish")));
    assert_eq!(refusals.approve(None).unwrap().summary, "publish");
    assert!(!refusals.take_approval(&Key::of("push")));
    assert!(refusals.take_approval(&Key::of("publish")));
    assert!(!refusals.take_approval(&Key::of("publish")));
    // Typing it twice must not reach back to an older refusal.
    assert_eq!(refusals.approve(None), None);
    assert_eq!(refusals.approve(Some(1)).unwrap().summary, "push");
}
