use dsh_auto_approval::fence::{NoFence, Runner};

const BWRAP: &str = "bwrap --ro-bind / / --dev /dev --proc /proc --die-with-parent";
const PROFILE: &str = r#"(version 1) (allow default) (deny file-write*) (allow file-write* (literal "/dev/null"))"#;

fn words(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}

fn seatbelt(profile: &str) -> Vec<String> {
    ["sandbox-exec", "-p", profile, "--", "true"].map(String::from).into()
}

#[test]
fn roots_go_before_the_runners_separator_whatever_the_command_holds() {
    let confined = words(&format!("{BWRAP} --tmpfs /tmp --bind /ws /ws -- git log -- --"));
    let widened = words(&format!("{BWRAP} --tmpfs /tmp --bind /ws /ws --bind /a /a --bind /b /b -- git log -- --"));
    assert_eq!(Runner::Bubblewrap.widen(&confined, 4, &["/a", "/b"]), Some(widened));

    let confined = words("/x/landlock-run --ro / --rw /dev/null --rw /tmp --rw /ws -- true");
    let widened = words("/x/landlock-run --ro / --rw /dev/null --rw /tmp --rw /ws --rw /a -- true");
    assert_eq!(Runner::Landlock.widen(&confined, 1, &["/a"]), Some(widened));
}

#[test]
fn a_path_stays_text_in_the_seatbelt_profile() {
    let profile = format!(r#"{PROFILE} (allow file-write* (subpath "/ws") (subpath "/private/tmp"))"#);
    let widened = Runner::Seatbelt.widen(&seatbelt(&profile), 1, &["/区 域", r#"/a\") (subpath "/"#]);
    let added = r#"(allow file-write* (subpath "/区 域")) (allow file-write* (subpath "/a\\\") (subpath \"/"))"#;
    assert_eq!(widened, Some(seatbelt(&format!("{profile} {added}"))));
}

#[test]
fn read_only_and_unknown_runners_are_not_widened() {
    for confined in [
        words(&format!("{BWRAP} -- true")),
        words("/x/landlock-run --ro / --rw /dev/null -- true"),
        seatbelt(PROFILE),
        words("firejail --ro-bind / / --bind /ws /ws -- true"),
        words("node.exe runner.js --workspace C:\\ws --mode workspace-write -- true"),
        words(&format!("{BWRAP} --bind /ws /ws true")),
        words("true"),
        Vec::new(),
    ] {
        assert!(matches!(Runner::recognise(&confined, 1), Err(NoFence::UnknownRunner(_))), "{confined:?}");
    }
    assert_eq!(Runner::Landlock.widen(&words(&format!("{BWRAP} --bind /ws /ws -- true")), 1, &["/a"]), None);
}

/// Runs the self-test under the real bubblewrap, after `tamper` has had its way with the widened command line.
#[cfg(target_os = "linux")]
fn self_test(tamper: impl Fn(&mut Vec<String>)) -> Result<Runner, NoFence> {
    let mut test = dsh_auto_approval::fence::SelfTest::prepare("/no/such/folder")?;
    let workspace = test.workspace().to_owned();
    let confined = [words(&format!("{BWRAP} --tmpfs /tmp --bind {workspace} {workspace} --")), test.command()].concat();
    let mut argv = test.widen(&confined)?;
    tamper(&mut argv);
    let run = std::process::Command::new(&argv[0]).args(&argv[1..]).output().expect("bubblewrap is installed");
    let verdict = test.judge(&String::from_utf8_lossy(&run.stderr));
    drop(test);
    assert!(!std::path::Path::new(&workspace).exists());
    verdict
}

#[cfg(target_os = "linux")]
#[test]
fn the_self_test_passes_a_working_fence_and_no_other() {
    assert_eq!(self_test(|_| {}), Ok(Runner::Bubblewrap));
    assert_eq!(self_test(|argv| argv[1] = "--bind".into()), Err(NoFence::Leaks(Runner::Bubblewrap)));

    let unwidened = self_test(|argv| {
        let added = argv.iter().rposition(|word| word == "--bind").unwrap();
        argv.drain(added..added + 3);
    });
    assert!(matches!(unwidened, Err(NoFence::NotWidened(_, said)) if said.contains("Read-only file system")));

    let broken = self_test(|argv| argv.insert(1, "--no-such-flag".into()));
    assert!(matches!(broken, Err(NoFence::DidNotRun(_, said)) if said.contains("--no-such-flag")));
}
