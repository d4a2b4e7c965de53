use dsh_auto_approval::paths::{Disk, Entry, Last, Listing, MemoryDisk, MeteredDisk, PlannedLink, Platform, Resolved};

use super::{Volume, real};

fn linked(platform: Platform) -> Volume<MemoryDisk> {
    let disk = (MemoryDisk::default().file("/out/deep/File", "").folder("/work/src"))
        .link("/work/far", "/out/deep")
        .link("/work/near", "src")
        .link("/work/twice", "far")
        .link("/work/dangling", "../out/new")
        .link("/work/loop", "loop")
        .link("/proc/self", "/work")
        .link("/dev/fd", "/work")
        .link("/dev/stdout", "/work");
    Volume::new(platform, disk)
}

#[test]
fn links_are_followed_before_dots_are() {
    linked(Platform::Linux).expect(
        "/work",
        Last::Follow,
        &[
            (".//src/./new/", "/work/src/new"),
            ("../../..", "/"),
            ("far/File", "/out/deep/File"),
            ("far/..", "/out"),
            ("near/new", "/work/src/new"),
            ("twice///new", "/out/deep/new"),
            ("dangling", "/out/new"),
            ("missing/../far", "/out/deep"),
            ("/work/src/../far/new", "/out/deep/new"),
            ("loop", ""),
        ],
    );
}

#[test]
fn the_last_link_is_kept_on_request_unless_a_slash_follows() {
    let rows = [("far", "/work/far"), ("far/", "/out/deep"), ("far/.", "/out/deep"), ("twice/x", "/out/deep/x")];
    linked(Platform::Linux).expect("/work", Last::Keep, &rows);
}

#[test]
fn the_result_says_what_is_there_and_which_links_led_to_it() {
    let volume = linked(Platform::Linux);
    let entry = Entry::File { shared: false, executable: true };
    let wanted = Resolved { path: real("/out/deep/File"), entry, via: vec![real("/work/twice"), real("/work/far")] };
    assert_eq!(volume.resolver().absolute("/work/twice/File").unwrap(), wanted);
    assert_eq!(volume.resolver().absolute("/work/twice").unwrap().child("File", wanted.entry.clone()), wanted);
    assert_eq!(volume.resolver().absolute("/").unwrap().child("out", Entry::Folder).path, real("/out"));
    assert_eq!(volume.resolver().absolute("/work/dangling").unwrap().entry, Entry::Missing);
}

#[test]
fn what_differs_from_process_to_process_is_never_followed() {
    let volume = linked(Platform::Linux);
    volume.expect(
        "/work",
        Last::Follow,
        &[
            ("/proc/self/src", "/proc/self/src"),
            ("/proc/self/..", ""),
            ("/proc/../work", "/work"),
            ("/dev/fd/3", "/dev/fd/3"),
            ("/dev/fd/3/x", ""),
            ("/dev/fd/..", ""),
            ("/dev/stdout", "/dev/stdout"),
            ("/dev/stdout/x", ""),
        ],
    );
    assert_eq!(volume.resolver().absolute("/proc/self").unwrap().entry, Entry::Special);
}

#[test]
fn the_limits_are_40_links_and_4096_bytes() {
    let chain = (1..=41).fold(MemoryDisk::default(), |disk, at| disk.link(&format!("/{at}"), &format!("/{}", at - 1)));
    let volume = Volume::new(Platform::Linux, chain);
    let long = |bytes: usize| "/".repeat(bytes - 1) + "a";
    let rows = [("40", "/0"), ("41", ""), (&long(4096), "/a"), (&long(4097), ""), ("a\0b", "")];
    volume.expect("/", Last::Follow, &rows);
    assert!(volume.resolver().absolute("relative").is_err());
}

#[test]
fn names_take_their_stored_case_except_on_linux() {
    linked(Platform::MacOs).expect("/", Last::Follow, &[("OUT/Deep/file", "/out/deep/File"), ("OUT/New", "/out/New")]);
    linked(Platform::Linux).expect("/", Last::Follow, &[("OUT/Deep/file", "/OUT/Deep/file")]);
}

#[test]
fn a_planned_link_adds_a_place_and_takes_none_away() {
    let planned = [PlannedLink { at: real("/work/new"), target: "far".into() }];
    for (platform, path, last, places) in [
        (Platform::Linux, "/work/new/x", Last::Follow, "/work/new/x /out/deep/x"),
        (Platform::Linux, "/work/new/..", Last::Keep, "/work /out"),
        (Platform::Linux, "/work/new", Last::Keep, "/work/new"),
        (Platform::Linux, "/work/NEW", Last::Follow, "/work/NEW"),
        (Platform::MacOs, "/work/NEW", Last::Follow, "/work/NEW /out/deep"),
        (Platform::MacOs, "/work/old", Last::Follow, "/work/old"),
    ] {
        let found = linked(platform).resolver().candidates(None, path, last, &planned).unwrap();
        assert_eq!(found.iter().map(|it| it.path.as_str()).collect::<Vec<_>>().join(" "), places, "{path}");
    }
}

/// Finds a device in one step, and folders name by name. So a result shows which way was taken.
struct Confirming;

impl Disk for Confirming {
    fn entry_without_links(&self, _: &str) -> Option<Entry> {
        Some(Entry::Special)
    }
    fn entry(&self, _: &str) -> Entry {
        Entry::Folder
    }
    fn list_some(&self, _: &str, _: usize) -> Listing {
        Listing::default()
    }
    fn read(&self, _: &str, _: u64) -> Option<Vec<u8>> {
        None
    }
    fn true_name(&self, _: &str) -> Option<String> {
        None
    }
    fn substituted_drive(&self, _: &str) -> Option<String> {
        None
    }
}

#[test]
fn only_a_deep_and_plainly_spelled_path_is_confirmed_in_one_step() {
    let volume = Volume::new(Platform::Linux, MeteredDisk::new(Box::new(Confirming)));
    let is_confirmed =
        |path| volume.resolver().resolve(Some(&real("/")), path, Last::Follow).unwrap().entry == Entry::Special;
    assert_eq!(["/a/b/c", "/a/b/c/d", "a/b/c/d", "/a/b/c/"].map(is_confirmed), [true; 4]);
    assert_eq!(["/ab/cd", "a/b/c", "/a//b/c", "/a/./c", "/a/../c", "/dev/a/b"].map(is_confirmed), [false; 6]);
}
