//! What only a real Windows disk can show.

use std::fs;
use std::os::windows::fs::OpenOptionsExt;

use dsh_auto_approval::paths::{Disk, Entry, Last, Platform, RealDisk};

use super::Volume;

/// A scratch folder with `Long Folder Name\Notes.txt` in it, and its real path.
fn scratch() -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("Long Folder Name")).unwrap();
    fs::write(folder.path().join(r"Long Folder Name\Notes.txt"), "text").unwrap();
    let real = Volume::new(Platform::Windows, RealDisk).resolver().absolute(folder.path().to_str().unwrap());
    (folder, real.unwrap().path.as_str().to_owned())
}

#[test]
fn the_disk_tells_files_folders_and_missing_names_apart() {
    let (_folder, root) = scratch();
    let at = |name: &str| format!("{root}/Long Folder Name/{name}");
    assert_eq!(
        ["", "Notes.txt", "none", "none/below", "Notes.txt/below"].map(|name| RealDisk.entry(&at(name))),
        [
            Entry::Folder,
            Entry::File { shared: false, executable: true },
            Entry::Missing,
            Entry::Missing,
            Entry::Missing
        ]
    );
    assert_eq!(["", "none"].map(|name| RealDisk.list(&at(name), 9).map(|it| it.len())), [Some(1), Some(0)]);
    assert_eq!(["Notes.txt", ""].map(|name| RealDisk.read(&at(name), 4)), [Some(b"text".to_vec()), None]);
}

#[test]
fn every_spelling_leads_to_the_stored_name() {
    let (_folder, root) = scratch();
    let notes = format!("{root}/Long Folder Name/Notes.txt");
    let verbatim = format!(r"\\?\{}", notes.replace('/', r"\"));
    let spellings =
        [r"long folder name\NOTES.TXT", "Long Folder Name/notes.txt::$DATA", &notes.to_lowercase(), &verbatim];
    Volume::new(Platform::Windows, RealDisk).expect(&root, Last::Follow, &spellings.map(|path| (path, &*notes)));
}

#[test]
fn hard_links_are_counted_while_another_program_holds_the_file() {
    let (folder, root) = scratch();
    let [alone, linked] = ["alone", "linked"].map(|name| format!("{root}/{name}"));
    for file in [&alone, &linked] {
        fs::write(file, "").unwrap();
    }
    fs::hard_link(&linked, folder.path().join("second")).unwrap();
    for (file, shared) in [(&alone, false), (&linked, true)] {
        let _held = fs::OpenOptions::new().write(true).share_mode(0).open(file).unwrap();
        assert_eq!(RealDisk.entry(file), Entry::File { shared, executable: true }, "{file}");
    }
}
