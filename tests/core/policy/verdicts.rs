use dsh_auto_approval::findings::{Assessment, Cause, Finding, Kind, Origin};
use dsh_auto_approval::policy::{Asker, Case, PRESET, Terms, Verdict, Why, Wishes, decide};
use dsh_auto_approval::rules::{Configured, Granted, Grants, Handed, Patience};
use dsh_auto_approval::settings::Settings;
use dsh_auto_approval::store::{Decider, Key, List, ListEntry, Parts, Source};
use serde_json::{Value, json};

use super::{assessment, command, finding};
use crate::paths::real;

const KINDS: [Kind; 7] =
    [Kind::Opaque, Kind::Outside, Kind::Publish, Kind::Destroy, Kind::Secret, Kind::System, Kind::Protected];

/// An escalation of `tool run` in our tier, with a fence at hand, after a call that named `/zone` was rejected.
#[derive(Clone)]
struct Given {
    settings: Value,
    preset: &'static str,
    asker: Asker,
    assessment: Assessment,
    fence: bool,
    repeated: bool,
    granted: Option<Granted>,
    listed: Option<(List, Source)>,
    incomplete: bool,
    handed: Vec<Handed>,
}

fn given(kinds: &[Kind]) -> Given {
    Given {
        settings: json!({}),
        preset: PRESET,
        asker: Asker::Escalation("full".into()),
        assessment: assessment([command("tool run")], kinds.iter().map(|kind| finding(*kind, 0)).collect::<Vec<_>>()),
        fence: true,
        repeated: false,
        granted: None,
        listed: None,
        incomplete: false,
        handed: Vec::new(),
    }
}

impl Given {
    fn verdict(&self) -> Verdict {
        let (settings, faults) = Settings::read(&self.settings, "/home/user", false);
        assert!(faults.is_empty(), "{faults:?}");
        let mut grants = Grants::default();
        self.granted.iter().for_each(|granted| grants.add(granted.clone(), "granted", None));
        let listed = self.listed.map(|(list, source)| ListEntry {
            id: 1,
            list,
            project: None,
            key: key(),
            summary: "listed".into(),
            source,
            created: 0,
            parts: Parts::default(),
        });
        let Self { preset, ref asker, ref assessment, fence, repeated, incomplete, .. } = *self;
        let configured = &Configured::new(&settings, &real("/home/user"));
        decide(
            &Case {
                preset,
                asker,
                assessment,
                permission: Some(&key()),
                fence,
                repeated,
                withheld: &[real("/zone")],
                handed: &|| self.handed.clone(),
            },
            &Wishes {
                settings: &settings,
                configured,
                patience: &Patience::default(),
                grants: Some(&grants),
                listed: listed.as_ref(),
                incomplete,
            },
        )
    }

    /// The verdicts when nobody, an escalation, a promotion, a plugin and an unknown tool ask.
    fn by_asker(&self) -> [Verdict; 5] {
        [Asker::Nobody, self.asker.clone(), Asker::Promotion, Asker::Plugin(key()), Asker::Unknown]
            .map(|asker| Self { asker, ..self.clone() }.verdict())
    }
}

fn key() -> Key {
    Key::of("call")
}

fn allowed(by: Decider, rule: Option<&str>) -> Verdict {
    Verdict::Allow { terms: Terms::AsRequested, by, rule: rule.map(Into::into) }
}

fn fenced(by: Decider, withheld: &[&str]) -> Verdict {
    let withheld = withheld.iter().map(|area| real(area)).collect();
    Verdict::Allow { terms: Terms::Fenced { withheld }, by, rule: None }
}

/// What each asker gets when nothing lifts a finding.
fn prompts() -> [Verdict; 5] {
    [Why::Findings, Why::Findings, Why::Findings, Why::Plugin, Why::UnknownTool].map(Verdict::Ask)
}

#[test]
fn only_an_escalation_names_a_mode() {
    assert_eq!([given(&[]).asker.mode(), Asker::Promotion.mode()], [Some("full"), None]);
}

#[test]
fn scope_comes_first_and_then_whether_everything_could_be_read() {
    for (mode, wanted) in [("off", [false; 3]), ("gated", [true, false, false]), ("global", [true, true, false])] {
        let verdicts = [PRESET, "other", "auto"].map(|preset| {
            Given { settings: json!({ "mode": mode }), preset, incomplete: true, ..given(&[]) }.verdict()
        });
        let verdict = |in_scope| if in_scope { Verdict::Ask(Why::Inactive) } else { Verdict::OutOfScope };
        assert_eq!(verdicts, wanted.map(verdict), "{mode}");
    }
}

#[test]
fn the_deny_list_rejects_only_when_enforced_and_asked() {
    let denied = Given { listed: Some((List::Deny, Source::Learned)), ..given(&[]) };
    assert_eq!(denied.by_asker().to_vec(), vec![Verdict::Ask(Why::DenyListed); 5]);
    let [first_try, asked @ ..] = Given { settings: json!({ "denyList": { "enforce": true } }), ..denied }.by_asker();
    assert_eq!((first_try, asked.to_vec()), (Verdict::Ask(Why::DenyListed), vec![Verdict::Reject; 4]));
}

#[test]
fn a_protected_finding_is_the_reason_whatever_else_is_wrong() {
    let mut wanted = prompts();
    wanted[4] = Verdict::Ask(Why::Findings);
    assert_eq!(given(&[Kind::Opaque, Kind::Protected]).by_asker(), wanted);
}

#[test]
fn the_fence_withholds_rejected_areas_only_from_opaque_calls() {
    for (kinds, withheld) in [(&[][..], &[][..]), (&[Kind::Opaque], &["/zone"])] {
        let [first_try, escalation, _, plugin, unknown] = given(kinds).by_asker();
        assert_eq!([first_try, escalation], [Decider::FirstTry, Decider::Fence].map(|by| fenced(by, withheld)));
        assert_eq!([plugin, unknown], [Why::Plugin, Why::UnknownTool].map(Verdict::Ask));
    }
}

#[test]
fn a_first_try_is_fenced_only_in_our_tier_and_when_wanted() {
    for (settings, preset) in [(json!({ "firstTry": false }), PRESET), (json!({ "mode": "global" }), "other")] {
        assert_eq!(
            Given { settings, preset, asker: Asker::Nobody, ..given(&[]) }.verdict(),
            Verdict::Ask(Why::NoFence)
        );
    }
}

#[test]
fn an_inspection_leaves_the_fence_only_if_it_does_nothing_else() {
    let inspecting = |kinds, written| {
        let mut given = given(kinds);
        (given.assessment.inspects, given.assessment.written) = (true, written);
        given.verdict()
    };
    assert_eq!(inspecting(&[], vec![]), allowed(Decider::Inspection, None));
    assert_eq!(inspecting(&[], vec![real("/work/a")]), fenced(Decider::Fence, &[]));
    assert_eq!(inspecting(&[Kind::Opaque], vec![]), fenced(Decider::Fence, &["/zone"]));
}

#[test]
fn a_prompt_says_why_the_fence_did_not_answer() {
    let verdict = |kinds, fence, repeated| Given { fence, repeated, ..given(kinds) }.verdict();
    assert_eq!(verdict(&[], false, false), allowed(Decider::Harmless, None));
    assert_eq!(verdict(&[], true, true), Verdict::Ask(Why::Repeated));
    assert_eq!(verdict(&[Kind::Opaque], true, true), Verdict::Ask(Why::Repeated));
    assert_eq!(verdict(&[Kind::Opaque], false, true), Verdict::Ask(Why::NoFence));
    assert_eq!(verdict(&[Kind::Opaque], false, false), Verdict::Ask(Why::NoFence));
    assert_eq!(verdict(&[Kind::Opaque, Kind::Outside], true, true), Verdict::Ask(Why::Findings));
    let mut explained = Given { repeated: true, ..given(&[Kind::Opaque]) };
    explained.assessment.findings[0].cause = Cause::Repeated;
    assert_eq!(explained.verdict(), Verdict::Ask(Why::Findings));
}

#[test]
fn each_lifter_lifts_its_own_kinds_and_no_others() {
    let lifted = |change: fn(&mut Given)| -> Vec<Kind> {
        let passes = |kind: &Kind| {
            let mut given = Given { fence: false, ..given(&[*kind]) };
            change(&mut given);
            !matches!(given.verdict(), Verdict::Ask(_))
        };
        KINDS.into_iter().filter(passes).collect()
    };
    assert_eq!(lifted(|_| {}), []);
    assert_eq!(lifted(|it| it.fence = true), [Kind::Opaque]);
    assert_eq!(lifted(|it| it.listed = Some((List::Allow, Source::Learned))), [Kind::Outside]);
    assert_eq!(lifted(|it| it.settings = json!({ "harmlessPatterns": ["^tool"] })), KINDS[..2]);
    assert_eq!(lifted(|it| it.settings = json!({ "reviewer": { "mode": "grant" } })), KINDS[..3]);
    assert_eq!(lifted(|it| it.listed = Some((List::Allow, Source::Written))), KINDS[..6]);
    assert_eq!(lifted(|it| it.granted = Some(Granted::Permission(key()))), KINDS[..6]);
}

#[test]
fn each_rule_answers_only_its_own_askers() {
    let expect = |given: Given, verdict: Verdict, askers: &[usize]| {
        let mut wanted = prompts();
        askers.iter().for_each(|asker| wanted[*asker] = verdict.clone());
        assert_eq!(given.by_asker(), wanted);
    };
    let outside = || given(&[Kind::Outside]);
    for (granted, askers) in [
        (Granted::Permission(key()), &[1, 2][..]),
        (Granted::Permission(Key::of("other")), &[]),
        (Granted::Mode("full".into()), &[1]),
        (Granted::Mode("other".into()), &[]),
        (Granted::Ask(key()), &[3]),
    ] {
        expect(Given { granted: Some(granted), ..outside() }, allowed(Decider::Grant, Some("granted")), askers);
    }
    let listed = Some((List::Allow, Source::Written));
    expect(Given { listed, ..outside() }, allowed(Decider::AllowList, Some("listed")), &[1, 2]);
    for (settings, verdict, askers) in [
        (json!({ "harmlessPatterns": ["^tool"] }), allowed(Decider::Pattern, Some("^tool")), &[1][..]),
        (json!({ "harmlessPatterns": ["^tool"], "reviewer": { "mode": "narrow" } }), Verdict::Review, &[1]),
        (json!({ "reviewer": { "mode": "narrow" } }), Verdict::Review, &[]),
        (json!({ "reviewer": { "mode": "manage" } }), Verdict::Review, &[1, 2]),
    ] {
        expect(Given { settings, ..outside() }, verdict, askers);
    }
}

#[test]
fn every_step_with_a_finding_needs_a_pattern_and_each_is_named_once() {
    let verdict = |steps: [&str; 3]| {
        let assessment = assessment(steps.map(command), [0, 1, 2].map(|step| finding(Kind::Outside, step)));
        Given { settings: json!({ "harmlessPatterns": ["^one", "^two"] }), assessment, ..given(&[]) }.verdict()
    };
    assert_eq!(verdict(["one", "two", "one"]), allowed(Decider::Pattern, Some("^one, ^two")));
    assert_eq!(verdict(["one", "two", "three"]), Verdict::Ask(Why::Findings));
}

#[test]
fn a_prefix_speaks_only_of_its_program_and_the_places_it_spells() {
    let prefix = "tool --to=/srv/site/ /";
    let passes = |finding: Finding| {
        let settings = json!({ "commandPrefixes": [{ "tool": "shell", "prefix": prefix }] });
        let assessment = assessment([command(prefix)], [finding]);
        Given { settings, assessment, ..given(&[]) }.verdict() == allowed(Decider::Prefix, Some(prefix))
    };
    let outside = || finding(Kind::Outside, 0);
    let places = ["/srv/site", "/srv/site/a", "/srv/site2", "/srv"];
    assert_eq!(places.map(|path| passes(Finding { path: Some(real(path)), ..outside() })), [true, true, false, false]);
    assert!(passes(outside()));
    assert!(!passes(Finding { origin: Origin::Redirect, ..outside() }));
    assert!(!passes(Finding { step: None, ..outside() }));
    for cause in [Cause::UnknownWord, Cause::UncertainPath, Cause::HardLink] {
        assert!(!passes(Finding { cause, ..outside() }), "{cause:?}");
    }
}

#[test]
fn a_prefix_must_spell_each_place_that_its_own_opaque_command_is_handed() {
    let settings = json!({ "commandPrefixes": [{ "tool": "shell", "prefix": "tool run /spelled" }] });
    let verdict = |kind, handed: &[(usize, &str)]| {
        let handed =
            handed.iter().map(|&(step, place)| Handed { step, word: None, place: Some(real(place)) }).collect();
        let assessment = assessment(["before", "tool run /spelled", "after"].map(command), [finding(kind, 1)]);
        Given { settings: settings.clone(), assessment, handed, fence: false, ..given(&[]) }.verdict()
    };
    let is_allowed = |verdict| matches!(verdict, Verdict::Allow { terms: Terms::AsRequested, .. });

    assert!(is_allowed(verdict(Kind::Opaque, &[(0, "/other"), (1, "/spelled/below"), (2, "/other")])));
    assert!(is_allowed(verdict(Kind::Outside, &[(1, "/other")])));
    let refused = verdict(Kind::Opaque, &[(0, "/spelled"), (1, "/spelled"), (1, "/other"), (2, "/spelled")]);
    assert!(matches!(refused, Verdict::Ask(Why::Unspelled { place: Some(place), .. }) if place == "/other"));
}
