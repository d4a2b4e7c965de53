use dsh_auto_approval::paths::{Disk, Entry, MemoryDisk, MeteredDisk};

const LIMIT: usize = 100_000;

fn metered() -> MeteredDisk {
    let disk = (0..10).fold(MemoryDisk::default(), |disk, name| disk.file(&format!("/a/{name}"), &"x".repeat(3072)));
    MeteredDisk::new(Box::new(disk.link("X:/", "D:/Zone")))
}

/// The fewest units with which `look` stays within the limit.
fn cost<T>(look: impl Fn(&MeteredDisk) -> T) -> Option<usize> {
    let disk = metered();
    (0..99).find(|left| disk.within_limit(|| (disk.spend(LIMIT - left), look(&disk))).is_some())
}

#[test]
fn a_look_costs_more_for_depth_children_and_bytes() {
    assert_eq!(cost(|disk| disk.entry("/a")), Some(1));
    assert_eq!(cost(|disk| disk.entry(&"/folder".repeat(36))), Some(4));
    assert_eq!(cost(|disk| disk.list("/a", 99)), Some(10));
    assert_eq!(cost(|disk| disk.list("/a", 6)), Some(8));
    assert_eq!(cost(|disk| disk.read("/a/0", 9999)), Some(8));
}

#[test]
fn an_overdrawn_disk_tells_nothing() {
    let disk = metered();
    let answers = || (disk.entry("/a"), disk.true_name("/A"), disk.substituted_drive("X:/"));
    assert_eq!(disk.within_limit(answers), Some((Entry::Folder, Some("a".into()), Some("D:/Zone".into()))));
    disk.within_limit(|| {
        assert!(!disk.spend(LIMIT + 1));
        assert_eq!(answers(), (Entry::Special, None, None));
        assert_eq!((disk.list("/a", 99), disk.read("/a/0", 9999)), (None, None));
    });
}
