use std::fs;
use std::os::unix::net::UnixListener;

use dsh_auto_approval::paths::{Child, Disk, Entry, Last, MemoryDisk, MeteredDisk, PlannedLink, Platform, RealDisk};

use super::{Volume, real};
use crate::world::World;

/// `folder` holds the program `file`, of three bytes, the folder `folder`, and `link`, which leads to `file`.
fn answers_as_a_disk_should(disk: &dyn Disk, folder: &str) {
    let at = |name: &str| format!("{folder}/{name}");
    let program = Entry::File { shared: false, executable: true };
    assert_eq!(
        ["file", "folder", "link", "none", "file/below"].map(|name| disk.entry(&at(name))),
        [program, Entry::Folder, Entry::Link("file".into()), Entry::Missing, Entry::Missing]
    );

    let mut children = disk.list(folder, 3).unwrap();
    children.sort_by(|one, other| one.name.cmp(&other.name));
    let child = |name: &str| Child { name: name.into(), is_folder: name == "folder", is_link: name == "link" };
    assert_eq!(children, ["file", "folder", "link"].map(child));
    assert_eq!(disk.list(folder, 2), None);
    assert_eq!(["file", "none"].map(|name| disk.list(&at(name), 9)), [Some(Vec::new()), Some(Vec::new())]);

    assert_eq!(disk.read(&at("file"), 3).unwrap(), b"#!x");
    assert_eq!([disk.read(&at("file"), 2), disk.read(&at("folder"), 1 << 20)], [None, None]);
    assert_eq!(["file", "none"].map(|name| disk.true_name(&at(name))), [Some("file".into()), None]);
    assert_eq!([disk.substituted_drive(&at("link")), disk.substituted_drive("C:/")], [None, None]);
    assert_eq!(disk.entry_without_links(&at("link")), None);
}

#[test]
fn every_disk_answers_alike() {
    let world = World::new();
    world.file("{WS}/file", "#!x").folder("{WS}/folder").link("{WS}/link", "file");
    answers_as_a_disk_should(&RealDisk, &world.fill("{WS}"));
    answers_as_a_disk_should(&MeteredDisk::new(Box::new(RealDisk)), &world.fill("{WS}"));
    let memory = MemoryDisk::default().file("/ws/file", "#!x").folder("/ws/folder").link("/ws/link", "file");
    answers_as_a_disk_should(&memory, "/ws");
}

#[test]
fn what_cannot_be_examined_is_not_taken_for_missing() {
    let world = World::new();
    world.file("{WS}/one", "").hard_link("{WS}/two", "{WS}/one").link("{WS}/loop", "loop");
    UnixListener::bind(world.fill("{WS}/socket")).unwrap();
    assert_eq!(
        ["{WS}/one", "{WS}/socket", "{WS}/loop/below"].map(|path| RealDisk.entry(&world.fill(path))),
        [Entry::File { shared: true, executable: false }, Entry::Special, Entry::Special]
    );
    assert_eq!(RealDisk.list(&world.fill("{WS}/loop"), 9), None);
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_text_leaves_the_listing_partial() {
    let world = World::new();
    let name: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(b"\xff");
    fs::write(std::path::Path::new(&world.file("{WS}/file", "").fill("{WS}")).join(name), "").unwrap();
    let listing = RealDisk.list_some(&world.fill("{WS}"), 9);
    assert_eq!((listing.children.len(), listing.is_whole), (1, false));
}

#[test]
fn the_short_cut_for_deep_folders_changes_no_result() {
    let world = World::new();
    world.file("{WS}/a/b/file", "").link("{WS}/far", "{OUT}").folder("{OUT}/b");
    let volume = Volume::new(Platform::CURRENT, RealDisk);
    for path in ["{WS}/a/b", "{WS}/a/b/", "{WS}/a//b", "{WS}/a/./b", "{WS}/a/b/..", "{WS}/far/b", "{WS}/a/b/file"] {
        let path = world.fill(path);
        let found = volume.resolver().absolute(&path).unwrap();
        assert_eq!(found.path.as_str(), fs::canonicalize(&path).unwrap().to_str().unwrap());
        assert_eq!(found.entry, RealDisk.entry(found.path.as_str()), "{path}");
    }

    let folder = world.fill("{WS}/a/b");
    let planned = [PlannedLink { at: real(&world.fill("{WS}/a")), target: "far".into() }];
    let places = volume.resolver().candidates(None, &folder, Last::Follow, &planned).unwrap();
    assert_eq!(places.last().unwrap().path.as_str(), world.fill("{OUT}/b"));
}

#[test]
#[cfg(target_os = "linux")]
fn linux_confirms_a_path_in_one_step_but_not_in_proc() {
    let world = World::new();
    world.file("{WS}/a/file", "").link("{WS}/link", "a").link("{WS}/dangling", "none");
    let look = |path| RealDisk.entry_without_links(&world.fill(path));
    let file = Entry::File { shared: false, executable: false };
    assert_eq!(
        ["{WS}/a", "{WS}/a/file", "{WS}/a/file/below", "{WS}/none/below"].map(look),
        [Entry::Folder, file, Entry::Missing, Entry::Missing].map(Some)
    );
    assert_eq!(
        ["{WS}/link", "{WS}/link/file", "{WS}/link/none", "{WS}/dangling/x"].map(look),
        [None, None, None, None]
    );
    let own = Volume::new(Platform::Linux, RealDisk).resolver().absolute(&format!("/proc/{}/task", std::process::id()));
    assert_eq!(own.unwrap().entry, Entry::Special);
}
