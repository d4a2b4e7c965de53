use std::fs;

use crate::cli::run;
use crate::world::World;

const SETTINGS: &str = "{HOME}/.dsh/settings.yaml";
const PATCH: &str = "{HOME}/.dsh/profiles/web/cordis.patch.yml";
const COMMAND: [&str; 2] = ["remove-preset", "web"];

fn text(world: &World, file: &str) -> String {
    fs::read_to_string(world.fill(file)).unwrap()
}

#[test]
fn only_the_default_changes_in_every_spelling() {
    for spelling in [
        "# auto-approval\nauto-approval:\n  mode: global\npermission:\n  defaultPreset: NAME # auto-approval\n",
        "{ \"auto-approval\": {}, permission: { defaultPreset: 'NAME' } }",
        "\u{feff}other:\r\n  defaultPreset: auto-approval\r\npermission:\r\n  defaultPreset:\r\n    \"NAME\"\r\n",
    ] {
        let world = World::new();
        world.file("{OUT}/real.yaml", &spelling.replace("NAME", "auto-approval")).file(PATCH, "[]\n");
        world.link(SETTINGS, "{OUT}/real.yaml");
        run(&world, &COMMAND, "").says(0, &world, &["settings.yaml no longer names"]);
        assert_eq!(text(&world, "{OUT}/real.yaml"), spelling.replace("NAME", "workspace-write"));
        run(&world, &COMMAND, "").says(0, &world, &["Nothing"]);
    }
}

#[test]
fn a_saved_table_loses_our_preset_and_keeps_the_rest() {
    let before = "- id: auto-approval\n  config:\n    trustedAreas: [!!js process.env.AREA]\n- id: permission\n  config:\n    presets:\n";
    let ours = "      auto-approval:\n        sandbox: workspace-write\n        description: one\n          two\n";
    let after = "      # Mine\n      workspace-write: { sandbox: workspace-write, approval: ask }\n    defaultPreset: ";
    for (default, wanted) in [("auto-approval", "workspace-write"), ("read-only", "read-only")] {
        let (world, saved) = (World::new(), [before, ours, after, default].concat());
        let other_profile = PATCH.replace("web", "tui");
        world.file(PATCH, &saved).file(&other_profile, &saved);
        run(&world, &COMMAND, "").says(0, &world, &["cordis.patch.yml no longer names"]);
        assert_eq!(text(&world, PATCH), [before, after, wanted].concat());
        assert_eq!(text(&world, &other_profile), saved);
    }
}

#[test]
fn what_cannot_be_edited_safely_is_named_and_no_file_changes() {
    let settings = "permission:\n  defaultPreset: auto-approval\n";
    for (patch, said) in [
        ("[{ id: permission, config: { presets: { auto-approval: {}, mine: {} } } }]", "delete `auto-approval`"),
        (
            "[{ id: permission, config: { presets: { mine: {} }, defaultPreset: auto-approval } }]",
            "set `defaultPreset`",
        ),
        ("- id: [", "is not valid YAML"),
    ] {
        let world = World::new();
        world.file(SETTINGS, settings).file(PATCH, patch);
        run(&world, &COMMAND, "").says(2, &world, &[PATCH, said]);
        assert_eq!([text(&world, SETTINGS), text(&world, PATCH)], [settings, patch]);
    }
    let world = World::new();
    run(&world, &COMMAND, "").says(2, &world, &["is not a profile's folder"]);
}
