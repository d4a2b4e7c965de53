use dsh_auto_approval::paths::{Disk, MemoryDisk, Platform, expand, is_pattern, matches};

use super::real;

fn expanded(pattern: &str, platform: Platform, loose: bool) -> Option<String> {
    let files = ["/w/a.c", "/w/B.C", "/w/.hid", "/w/d/x", "/w/d/.y", "/w/e/X", "/w/s*/z", "/u/é"];
    let disk = files.iter().fold(MemoryDisk::default(), |disk, path| disk.file(path, ""));
    let names = |folder: &str, limit| Some(disk.list(folder, limit)?.into_iter().map(|child| child.name).collect());
    expand(pattern, Some(&real("/w")), platform, loose, names).map(|found| found.join(" "))
}

#[test]
fn a_backslash_makes_a_wildcard_plain() {
    assert_eq!(["a*", "a?", "[ab]", r"\\*"].map(is_pattern), [true; 4]);
    assert_eq!(["", "a]", r"a\*", r"\[a\?"].map(is_pattern), [false; 4]);
    assert_eq!([matches("a*", "a/b", false), matches("a*", "A", false), matches("a*", "A", true)], [true, false, true]);
}

#[test]
fn patterns_expand_as_in_bash() {
    for (pattern, wanted) in [
        ("*", "B.C a.c d e s*"),
        ("*.c", "a.c"),
        ("/w/[ad]*", "/w/a.c /w/d"),
        (".*", ". .. .hid"),
        (r"\.h*", ".hid"),
        ("*/x", "d/x"),
        ("*/.y", "d/.y"),
        ("[de]/../new", ""),
        ("[de]/..", "d/.. e/.."),
        (r"s\*/?", "s*/z"),
        ("missing/a", "missing/a"),
        ("none*", ""),
        ("/u/*", "/u/é"),
    ] {
        assert_eq!(expanded(pattern, Platform::Linux, false).unwrap(), wanted, "{pattern}");
    }
    assert_eq!(["/u/?", "/u/[a]"].map(|pattern| expanded(pattern, Platform::Linux, false)), [None, None]);
}

#[test]
fn case_is_ignored_by_powershell_and_in_the_plain_names_of_macos() {
    assert_eq!(expanded("*/x", Platform::MacOs, false).unwrap(), "d/x e/X");
    assert_eq!(expanded("*.c", Platform::MacOs, false).unwrap(), "a.c");
    assert_eq!(expanded("*.c", Platform::Linux, true).unwrap(), "B.C a.c");
    assert_eq!(expanded("d/*", Platform::Linux, true).unwrap(), "d/.y d/x");
    assert_eq!(expanded(".*", Platform::Linux, true).unwrap(), ".hid");
}

#[test]
fn an_expansion_gives_up_after_ten_thousand_folders_and_entries() {
    let among = |count| expand("/x*", None, Platform::Linux, false, |_, _| Some(vec![String::new(); count]));
    assert_eq!([among(9_999), among(10_000)], [Some(Vec::new()), None]);
}
