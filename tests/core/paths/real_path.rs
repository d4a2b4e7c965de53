use dsh_auto_approval::paths::Platform;

use super::real;

#[test]
fn a_path_is_taken_apart_no_further_than_its_root() {
    for (path, name, components, ancestors) in [
        ("/", "", "", "/"),
        ("/ab/cd/ef", "ef", "ab cd ef", "/ab/cd/ef /ab/cd /ab /"),
        ("C:/", "", "", "C:/"),
        ("C:/ab/cd", "cd", "ab cd", "C:/ab/cd C:/ab C:/"),
        ("//nas/team", "", "", "//nas/team"),
        ("//nas/team/ab", "ab", "ab", "//nas/team/ab //nas/team"),
    ] {
        let path = real(path);
        assert_eq!(path.name(), name);
        assert_eq!(path.components().collect::<Vec<_>>().join(" "), components);
        let above: Vec<String> = path.ancestors().take(9).map(|place| place.as_str().to_owned()).collect();
        assert_eq!(above.join(" "), ancestors);
    }
}

#[test]
fn folders_hold_paths_by_whole_components_and_only_windows_ignores_case() {
    for (path, folder, rest) in [
        ("/zone/a/b", "/zone", Some("a/b")),
        ("/zone", "/zone", Some("")),
        ("/zone", "/", Some("zone")),
        ("/zone2/a", "/zone", None),
        ("/zone", "/zone/a", None),
        ("/ZONE/a", "/zone", None),
        ("/else/a", "/zone", None),
        ("/中", "/a", None),
        ("C:/ZONE/a", "C:/zone", Some("a")),
        ("C:/zone", "C:/", Some("zone")),
        ("D:/zone/a", "C:/zone", None),
        ("//nas/team/a", "//nas/team", Some("a")),
    ] {
        assert_eq!(real(path).below(&real(folder)), rest, "{path} in {folder}");
        assert_eq!(real(path).is_under(&real(folder)), rest.is_some(), "{path} in {folder}");
    }
}

#[test]
fn paths_are_joined_with_one_slash_and_shown_as_their_platform_writes_them() {
    assert_eq!(["/", "/a", "C:/"].map(|path| real(path).join("x")), ["/x", "/a/x", "C:/x"]);
    assert_eq!(["/a/b", "C:/a", "//nas/team/a"].map(|path| real(path).to_string()), ["/a/b", r"C:\a", r"\\nas\team\a"]);
}

#[test]
fn each_platform_has_its_separators_and_absolute_forms() {
    let paths = ["/a", "a", r"C:\a", "c:/a", "C:a", r"\\nas\team"];
    for (platform, separators, absolute) in [
        (Platform::Linux, [true, false, false], [true, false, false, false, false, false]),
        (Platform::MacOs, [true, false, false], [true, false, false, false, false, false]),
        (Platform::Windows, [true, true, false], [false, false, true, true, false, true]),
    ] {
        assert_eq!(['/', '\\', 'a'].map(|character| platform.is_separator(character)), separators);
        assert_eq!(paths.map(|path| platform.is_absolute(path)), absolute);
    }
}
