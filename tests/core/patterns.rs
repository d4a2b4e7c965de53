//! Patterns and prefixes, before they meet a call.

use dsh_auto_approval::rules::{GaveUp, Pattern, PatternError, PrefixError, check_pattern, check_prefix};

#[test]
fn a_pattern_means_what_it_means_in_javascript() {
    // Each row holds for `new RegExp(pattern, 'i')` in Node.
    for (source, matching, other) in [
        (r"^GIT\s+push\b", "git   push --force", "git pushy"),
        (r"^removes?!", "REMOVE!", "remov!"),
        (r"^abc{0}d", "abd", "abcd"),
        (r"production|db", "db", "prod"),
        (r"^(production)?x", "x", "y"),
        (r"^a(?!production)", "ab", "aproduction"),
        (r"^ab[c|]d", "ab|d", "abd"),
        (r"^\w+$", "a_1", "é"),
        (r"^\d$", "7", "٣"),
        (r"\bdb\b", "édb", "mydb"),
        (r"^a.b$", "a-b", "a\rb"),
        (r"^a[^]b$", "a\nb", "ab"),
        (r"^a[]|b", "b", "a]"),
        (r"^[[a]$", "[", "b"),
        (r"^[a&&b]$", "&", "c"),
        (r"^[\w-.]+$", "a-b.c", "a,b"),
        (r"^[a-]$", "-", "b"),
        (r"^[^\S\n]$", " ", "\n"),
        (r"\<x\>", "<x>", "x"),
        (r"\/etc\/\A\z\h", "/etc/azh", "/etc/"),
        (r"^a{$", "a{", "a"),
        (r"^a{,2}$", "a{,2}", "aa"),
        (r"^a{2,3}?$", "aaa", "aaaa"),
        (r"^\x41\u4e2d\040\cI\x4$", "a中 \tx4", "a中a"),
        (r"^\p{L}$", "p{L}", "a"),
        (r"^删除 #x$", "删除 #x", "删除"),
        (r"^git push(?!.*--force)", "git push origin", "git push origin --FORCE"),
        (r"(?<!no-)\bverify\b", "--verify", "--no-verify"),
        (r"(?<=rm\s+)-r", "rm   -r", "ls -r"),
        (r"^(\w+) \1$", "ab AB", "ab ac"),
        (r#"^(?<q>['"]).*\k<q>$"#, "'a'", "'a\""),
        (r"^(a)?b\1$", "b", "ab"),
    ] {
        let pattern = Pattern::compile(source).unwrap_or_else(|error| panic!("{source}: {error}"));
        assert_eq!((pattern.is_match(matching), pattern.is_match(other)), (Ok(true), Ok(false)), "{source}");
    }
}

#[test]
fn a_bad_pattern_is_refused_with_its_cause() {
    for (source, cause) in [
        (" ", PatternError::Empty),
        ("*.log", PatternError::NothingToRepeat("*".into())),
        ("c++x", PatternError::NothingToRepeat("+".into())),
        ("(rm", PatternError::Unclosed('(')),
        ("[rm", PatternError::Unclosed('[')),
        ("rm)", PatternError::Unopened),
        ("(?i)rm", PatternError::UnknownGroup),
        ("(?>rm)", PatternError::UnknownGroup),
        (r"(a)\2", PatternError::NoSuchGroup),
        ("[z-a]", PatternError::BackwardRange('z', 'a')),
        ("C:\\", PatternError::TrailingBackslash),
        (r"\ud83d", PatternError::Surrogate),
        (&"a".repeat(2001), PatternError::TooLong),
    ] {
        assert_eq!(check_pattern(source), Err(cause), "{source}");
    }
    for source in ["(a{1000}){1000}", &format!("{}a{}", "(".repeat(900), ")".repeat(900))] {
        assert!(matches!(check_pattern(source), Err(PatternError::Unsupported(_))), "{source}");
    }
}

#[test]
fn a_pattern_that_backtracks_badly_answers_or_gives_up() {
    let text = format!("{}!", "a".repeat(3999));
    let answer = |source| Pattern::compile(source).unwrap().is_match(&text);
    assert_eq!(answer("^(a+)+$"), Ok(false));
    assert_eq!(answer(r"\b(a|aa)*\b$"), Ok(false));
    assert_eq!(answer(r"^(a+)+\1$"), Err(GaveUp));
    assert_eq!(answer("^((?=a)a|aa)+$"), Err(GaveUp));
    assert_eq!(answer("^(?!.*b).*!$"), Ok(true));
}

#[test]
fn one_match_that_would_outlast_the_budget_is_not_waited_for() {
    // On a text with no period, hundreds of states are alive at each byte.
    let pattern = Pattern::compile("q[qx]{400}[^qx]").unwrap();
    let letter = |at: u64| if at.pow(3).count_ones().is_multiple_of(2) { 'x' } else { 'q' };
    assert_eq!(pattern.is_match(&String::from_iter((0..200_000).map(letter))), Err(GaveUp));
}

#[test]
fn a_prefix_that_would_cover_anything_is_refused() {
    for source in [
        "bash",
        "bash -c",
        "sh -lc",
        "/usr/bin/python3.12",
        "python -u -m",
        "python -W ignore",
        "Node.exe -e",
        "git",
        "git -C .",
        "git -c a=b",
        "git config",
        "npx",
        "npx -y",
        "npm exec",
        "uv run",
        "uv run python",
        "pnpm dlx",
        "docker",
        "docker run --rm",
        "cmd /c",
        "pwsh -NoProfile -Command",
        "find .",
        "cargo +nightly",
        ".",
    ] {
        assert!(matches!(check_prefix(source), Err(PrefixError::CoversAnything(_))), "{source}");
    }
    for source in ["env", "env A=1", "timeout 60", "xargs", "sudo apt", "Invoke-Expression"] {
        assert!(matches!(check_prefix(source), Err(PrefixError::Wrapper(_))), "{source}");
    }
    assert_eq!(check_prefix("  "), Err(PrefixError::Empty));
    assert_eq!(check_prefix("npm 'test"), Err(PrefixError::UnclosedQuote));
    assert_eq!(check_prefix("npm test && ls"), Err(PrefixError::NotLiteral('&')));
    assert_eq!(check_prefix("npm run *"), Err(PrefixError::NotLiteral('*')));
    assert_eq!(check_prefix("CI=1 npm test"), Err(PrefixError::Assignment("CI=1".into())));
}

#[test]
fn a_prefix_that_names_what_runs_is_accepted() {
    for source in [
        "git status",
        "git -C /srv/app fetch",
        "npm test",
        "npm run build",
        "python -m pytest",
        "python manage.py test",
        "node --test",
        "node --version",
        "bash scripts/test.sh",
        "uv run pytest",
        "npx tsc",
        "docker ps",
        "make",
        "Get-ChildItem",
        r"'C:\Program Files\tool.exe' build",
        "go test",
    ] {
        assert_eq!(check_prefix(source), Ok(()), "{source}");
    }
}
