use dsh_auto_approval::paths::windows::{
    NULL_DEVICE, depends_on_drive, has_wildcard, keeps_root, root_length, substitute,
};
use dsh_auto_approval::paths::{Disk, Entry, Last, Listing, MemoryDisk, Platform, RealDisk};

use super::Volume;

#[track_caller]
fn expect(rows: &[(&str, &str)]) {
    let disk = (MemoryDisk::default().folder("C:/Work/src").folder("C:/Program Files").folder("D:/Zone"))
        .short_name("C:/PROGRA~1", "C:/Program Files")
        .file("C:/Work/real~1", "")
        .link("C:/Work/junction", r"D:\Zone")
        .link("X:/", r"D:\Zone");
    Volume::new(Platform::Windows, disk).expect("C:/Work", Last::Follow, rows);
}

#[test]
fn a_path_starts_at_a_drive_a_root_or_the_base() {
    expect(&[
        (r"d:\zone\a", "D:/Zone/a"),
        (r"SRC\\.\a", "C:/Work/src/a"),
        (r"\a", "C:/a"),
        ("c:a", "C:/Work/a"),
        ("d:a", ""),
        (r"1:\a", ""),
        (r"x:\a", "D:/Zone/a"),
        ("/c/Work", ""),
        ("/1/a", "C:/1/a"),
        (r"\\?\D:\Zone", "D:/Zone"),
        (r"\\.\D:\Zone", "D:/Zone"),
        (r"\\?\Volume1\a", ""),
        (r"\\?\ab\c", ""),
    ]);
}

#[test]
fn dots_are_dropped_as_text_before_junctions_are_followed() {
    expect(&[
        (r"junction\a", "D:/Zone/a"),
        (r"junction\..\a", "C:/Work/a"),
        (r"..\a", "C:/a"),
        (r"..\..\..\a", "C:/a"),
        (r"\\?\C:\Work\..\a", ""),
        (r"\\?\C:\Work\.\a", ""),
    ]);
}

#[test]
fn only_a_plain_share_that_the_user_named_is_visited() {
    expect(&[
        (r"\\nas\TEAM\a", "//nas/team/a"),
        (r"\\?\UNC\nas\team\a", "//nas/team/a"),
        (r"\\nas\team\..\other", "//nas/team/other"),
        (r"\\nas\other\a", ""),
        (r"\\nas", ""),
    ]);
    let volume = Volume::new(Platform::Windows, MemoryDisk::default());
    let is_visited = |share: &str| {
        volume.shares.admit(share);
        volume.resolver().absolute(share).is_ok()
    };
    assert_eq!(["//pc/ab", "//pc/team$"].map(is_visited), [true; 2]);
    assert_eq!(["//pc/c$", "//pc/ADMIN$", "//pc/..", "//pc/a:b", "//./pipe", "//?/x"].map(is_visited), [false; 6]);
}

#[test]
fn names_that_programs_read_differently_are_refused() {
    let refused = ["a.", "a ", "con", "AUX.txt", "prn .txt", "com1", "LPT².log", r"src\nul", r"a:b\c", "new~1.txt"];
    expect(&refused.map(|path| (path, "")));
    for name in ["com", "com12", "comx", "console", "*.", "a~", "a~b", "longname~1", "a~1.html"] {
        expect(&[(name, &format!("C:/Work/{name}"))]);
    }
}

#[test]
fn second_names_lead_to_the_first() {
    expect(&[
        ("NUL", NULL_DEVICE),
        (r"\\.\nul", NULL_DEVICE),
        ("a.txt::$DATA", "C:/Work/a.txt"),
        (r"\progra~1\a", "C:/Program Files/a"),
        ("real~1", "C:/Work/real~1"),
    ]);
    Volume::new(Platform::Linux, MemoryDisk::default()).expect("/", Last::Follow, &[("new~1", "/new~1")]);
}

#[test]
fn a_drive_may_stand_for_a_local_folder_or_another_drive() {
    let reported = [r"\\?\C:\Work", r"\\?\C:\", r"\\?\X:\", r"\\?\UNC\nas\team\docs"];
    assert_eq!(reported.map(|it| substitute("X:/", it)), [Some(r"C:\Work"), Some(r"C:\"), None, None]);
}

/// Reports one stored name, or none, for everything.
struct Misnaming(MemoryDisk, Option<&'static str>);

impl Disk for Misnaming {
    fn entry(&self, path: &str) -> Entry {
        self.0.entry(path)
    }
    fn list_some(&self, folder: &str, limit: usize) -> Listing {
        self.0.list_some(folder, limit)
    }
    fn read(&self, path: &str, limit: u64) -> Option<Vec<u8>> {
        self.0.read(path, limit)
    }
    fn true_name(&self, _: &str) -> Option<String> {
        self.1.map(String::from)
    }
    fn substituted_drive(&self, _: &str) -> Option<String> {
        None
    }
}

#[test]
fn a_name_is_refused_if_the_disk_cannot_say_what_it_stands_for() {
    let volume = |name| {
        let disk = MemoryDisk::default().folder("C:/Documents").folder("C:/.git").short_name("C:/GIT~1", "C:/.git");
        Volume::new(Platform::Windows, Misnaming(disk, name))
    };
    volume(None).expect("C:/", Last::Follow, &[("Documents", "C:/Documents"), (r"GIT~1\config", "")]);
    volume(Some("Elsewhere")).expect("C:/", Last::Follow, &[(r"Documents\a", "")]);
}

#[test]
fn the_question_mark_of_a_prefix_is_no_wildcard() {
    assert_eq!(["*", "a?", r"\\?\C:\*", "//?/C:/a?"].map(has_wildcard), [true; 4]);
    assert_eq!(["a[b]", r"\\?\C:\a", "//?/C:/a"].map(has_wildcard), [false; 3]);
    assert_eq!(["C:/a/b", "//nas/team", "//nas/team/a/b"].map(root_length), [3, 10, 10]);
}

/// Windows counts them with code of its own, and the other tests of the real disk are for Unix.
#[test]
fn a_hard_link_is_seen_on_every_platform() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("one");
    let is_shared = || matches!(RealDisk.entry(file.to_str().unwrap()), Entry::File { shared: true, .. });
    std::fs::write(&file, "").unwrap();
    assert!(!is_shared());
    std::fs::hard_link(&file, folder.path().join("two")).unwrap();
    assert!(is_shared());
}

#[test]
fn a_path_shows_whether_its_drive_is_the_real_one_or_is_left_open() {
    let volume = Volume::new(Platform::Windows, MemoryDisk::default().folder("D:/Zone").link("X:/", r"D:\Zone"));
    let keeps = |path| keeps_root(None, path, &volume.resolver().absolute(path).unwrap().path);
    assert_eq!([r"d:\Zone\a", r"X:\a"].map(keeps), [true, false]);
    assert_eq!([r"\a", "C:a", r"C:\a", "a"].map(depends_on_drive), [true, true, false, false]);
}
