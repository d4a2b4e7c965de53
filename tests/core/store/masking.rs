use dsh_auto_approval::store::{List, LoggedFinding, Mask, Outcome, Record};
use proptest::prelude::*;

use super::{blank_store, files, permission, record};

fn masked(command: &str) -> String {
    Mask::of(command).command()
}

/// Each must lose `hunter2`, and keep its last word.
const HIDING: &[&str] = &[
    "A=hunter2 make",
    "export A='one hunter2 two'; make",
    "export A=one\\ hunter2; make",
    "A+=hunter2 make",
    "A=$'it\\'s hunter2' make",
    "A=(one hunter2); make",
    "A[1]=hunter2; make",
    "A=${B:-one hunter2} make",
    "A=$(echo hunter2) make",
    "A=\"$(date) hunter2\" make",
    "A=`echo hunter2` make",
    "env 'A=one hunter2' make",
    "docker run -e A=hunter2 image",
    "docker run -eA=hunter2 image",
    "docker run --env=A=hunter2 image",
    "docker run --env=\"A=one hunter2\" image",
    "kubectl create secret generic x --from-literal=a=hunter2 -n prod",
    "mvn -Ddb.url=hunter2 test",
    "bash -c 'cd x && A=hunter2 make' name",
    "bash -c \"A=\\\"one hunter2\\\" make\" name",
    "(A=hunter2 make) && ls",
    "cat > a <<EOF\nhunter2\nEOF\nls",
    "cat <<-'END OF' > a\n\tEOF\n\tit's hunter2\n\tEND OF\nls",
    "cat <<\\EOF\n EOF\nhunter2\nEOF\nls",
    "diff <(cat <<A) <(cat <<B)\none\nA\nhunter2\nB\nls",
    "git commit -m \"$(cat <<'EOF'\nit's \"hunter2\nEOF\n)\" --quiet",
    "tee a <<< 'one hunter2' > /dev/null",
    "tee a <<<hunter2 > /dev/null",
    "echo 'one hunter2' > .env",
    "> a printf '%s' hunter2; ls",
    "{ echo hunter2; echo two; } > .env",
    "(echo hunter2; echo two) | tee .env",
    "echo hunter2 | docker login --password-stdin",
    "# it's a comment\nA='one hunter2' make",
    "curl https://me:hunter2@example.test/ -s",
    "psql postgres://me:p@hunter2@db/app -l",
    "curl 'https://example.test/?page=2&access_token=hunter2&q=1' -s",
    "curl -H 'Authorization: Basic hunter2' -s",
    "curl -H \"X-Api-Key: hunter2\" -s",
    "curl -d '{\"password\": \"one hunter2\"}' -s",
    "curl -d \"{\\\"apiKey\\\":\\\"hunter2\\\"}\" -s",
    "curl -u me:hunter2 -s",
    "curl -su me:hunter2 -L",
    "curl --user=me:hunter2 -s",
    "tool --password hunter2 run",
    "tool --client-secret='one hunter2' run",
    "mysql -uroot -phunter2 app",
    "sshpass -p hunter2 ssh host",
    "docker login -u me -p hunter2 registry",
    "redis-cli -a hunter2 ping",
    "redis-cli AUTH hunter2; make",
    "twine upload -u me -p hunter2 dist/a",
    "http -a me:hunter2 example.test",
    "smbclient -U me%hunter2 //host/share",
    "lftp -u me,hunter2 host",
    "sqlplus me/hunter2@db @report.sql",
    "sqlplus -S me/hunter2 @report.sql",
    "sqlplus 'me/\"p@hunter2\"@//db:1521/app' @report.sql",
    "sqlplus \"sys/hunter2@db as sysdba\" @report.sql",
    "docker exec db /opt/oracle/bin/sqlplus c##me/hunter2 @report.sql",
    "C:\\oracle\\bin\\sqlplus.exe me/hunter2@db -S",
    "sql me/hunter2@db @report.sql",
    "rman target sys/hunter2@db catalog rc/hunter2@other nocatalog",
    "expdp me/hunter2@db -help",
    "exp me/hunter2 -help",
    "tool -e 'connect me/hunter2@db' run",
    "flyway --url jdbc:oracle:thin:me/hunter2@db:1521:app migrate",
    "goose mysql 'me:hunter2@tcp(db:3306)/app' up",
    "goose mysql me:hunter2@/app up",
    "mysqlsh me:hunter2@10.0.0.5:3306 --sql",
    "mysqlsh me:'one hunter2'@db --sql",
    "psql postgres://me:a/hunter2@db/app -l",
    "psql postgres://me:'hunter2'@db/app -l",
    "mysqlcheck -phunter2 app",
    "mariadb-dump -uroot -phunter2 app",
    "mongorestore -u me -p hunter2 dump",
    "osql -U sa -P hunter2 -n",
    "isql app me hunter2 -v",
    "beeline -n me -p hunter2 --silent",
    "vsql -w hunter2 app",
    "db2 connect to app user me using hunter2; make",
    "db2 \"CONNECT TO app USER me USING hunter2\" -v",
    "tool \"create user me identified by hunter2\" run",
    "redis-benchmark -a hunter2 -q",
    "etcdctl --user me:hunter2 get",
    "neo4j-admin dbms set-initial-password hunter2 --verbose",
    "rabbitmqctl add_user me hunter2 -q",
    "ldapwhoami -w hunter2 -x",
    "plink -pw hunter2 me@host",
    "xfreerdp /u:me /p:hunter2 /v:host",
    "rdesktop -p hunter2 host",
    "ncftpput -u me -p hunter2 host",
    "lftp -c 'open -u me,hunter2 host' -d",
    "curl me:hunter2@example.test/file -s",
    "curl -x me:hunter2@proxy:3128 -s",
    "curl -U me:hunter2 -s",
    "smbclient //host/share hunter2 -N",
    "smbclient --user me%hunter2 //host/share",
    "smbget -U me%hunter2 -R",
    "mount_smbfs //me:hunter2@host/share /mnt",
    "net use Z: \\\\host\\share hunter2 /user:me",
    "net user me hunter2 /add",
    "net rpc info -U me%hunter2 -d",
    "schtasks /create /ru me /rp hunter2 /f",
    "skopeo copy --src-creds me:hunter2 a b",
    "podman pull --creds=me:hunter2 image",
    "dotnet nuget push a.nupkg -k hunter2 --skip-duplicate",
    "nuget setapikey hunter2 -NonInteractive",
    "poetry publish -u me -p hunter2 --build",
    "poetry config http-basic.mine me hunter2 --local",
    "poetry config pypi-token.pypi hunter2 --local",
    "composer config http-basic.example.test me hunter2 -g",
    "mc alias set store https://example.test me hunter2 --json",
    "cf auth me hunter2 -v",
    "swaks -au me -ap hunter2 -tls",
    "sendemail -xu me -xp hunter2 -v",
    "imapsync --password1 hunter2 --password2=hunter2 --dry",
    "cargo login hunter2; make",
    "mysqladmin password hunter2; make",
    "npm config set //registry.test/:_authToken hunter2 -g",
    "aws configure set aws_secret_access_key hunter2 --debug",
    "gh secret set A --body hunter2 --repo",
    "psql -c \"ALTER USER me WITH PASSWORD 'hunter2'\" app",
    "mysql -e \"CREATE USER me IDENTIFIED BY 'hunter2'\" app",
    "deploy ghp_hunter2aaaaaaaaaaaaaaa now",
    "deploy a1b2c3d4hunter2XYZabcdefg now",
    "$env:A = 'one hunter2'; make",
    "$env:A='one hunter2'; make",
    "$a= \"one `\" hunter2\"; make",
    "$a ='one' + 'hunter2'; make",
    "[string]$a = @{ b = 'hunter2' }; make",
    "$a = @'\nit's hunter2\n'@\nmake",
    "@\"\r\nhunter2\r\n\"@ | Set-Content a.txt",
    "'hunter2' | Out-File a.txt",
    "Set-Content a.txt 'one hunter2'; make",
    "Set-Content -Value hunter2 -Path a.txt; make",
    "[IO.File]::WriteAllText('a.txt', 'one hunter2'); make",
    "[Environment]::SetEnvironmentVariable('A', 'hunter2', 'User'); make",
    "ConvertTo-SecureString 'hunter2' -AsPlainText -Force",
    "setx A hunter2; make",
    "cd 'C:\\a\\'; Set-Location \"C:\\b\\\"; $a = 'one hunter2'; make",
];

const BROKEN: &[&str] = &[
    "A='one hunter2",
    "if true; then A=hunter2 make )))",
    "cat <<EOF\nhunter2",
    "echo \"unclosed; A=hunter2 make",
    "tee a <<< \"one hunter2",
    "$a = @\"\nhunter2",
    "ssh-add - -----BEGIN PRIVATE KEY-----\nhunter2",
    "$($($($($($($($($(A=hunter2",
];

#[test]
fn secrets_contents_and_values_are_hidden_and_the_rest_stays() {
    let failures = HIDING.iter().map(|command| (command, masked(command))).filter(|(command, shown)| {
        let last_word = command.rsplit([' ', '\n']).next().unwrap();
        shown.contains("hunter2") || !shown.ends_with(last_word) || masked(shown).contains("chars› chars›")
    });
    assert_eq!(Vec::from_iter(failures), []);
}

#[test]
fn commands_that_do_not_parse_are_masked_too() {
    assert_eq!(Vec::from_iter(BROKEN.iter().map(|it| masked(it)).filter(|it| it.contains("hunter2"))), [""; 0]);
}

#[test]
fn what_is_hidden_is_stored_as_its_length_and_keeps_it() {
    for (command, shown) in [
        ("LANG=中文 make", "LANG=‹2 chars› make"),
        ("cat > a <<EOF\none\ntwo\nEOF", "cat > a <<EOF\n‹7 chars›\nEOF"),
        ("curl -H 'Authorization: Bearer abc' x", "curl -H 'Authorization: ‹10 chars›' x"),
        ("sqlplus me/secret@db", "sqlplus me/‹6 chars›@db"),
        ("mysqlsh me:secret@db", "mysqlsh me:‹6 chars›@db"),
        ("bash -c 'A=12 make install'", "bash -c 'A=‹2 chars› make install'"),
    ] {
        assert_eq!(masked(command), shown);
        assert_eq!(masked(shown), shown);
    }
}

#[test]
fn ordinary_commands_stay_readable() {
    for command in [
        "git log --format=%H --since=yesterday -p main | head -5 2>&1",
        "git checkout 3f786850e387550fdab836ed7e6dc881de23001b -- src/auth/token.rs",
        "mkdir -p build && docker run -p 80:80 -u root nginx",
        "echo done >&2 || echo failed 2>/dev/null",
        "grep -rn \"token=\" src",
        "cargo test auth::tests::key_rotation TestUploadRetriesOn503",
        "dd if=/dev/zero of=/dev/sda",
        "root=$(git rev-parse --show-toplevel) && [ $root = /a ]",
        "git clone git@example.test:me/app.git ssh://git@example.test/app",
        "$files = Get-ChildItem -Recurse C:\\app",
        "npm i @scope/pkg@1.0 pkg@latest alias@npm:pkg@1.0 npm:pkg@next github:owner/repo@v1 jsr:@std/fs@1",
        "gh extension install owner/repo@v1 && go get example.test/owner/repo@main",
        "mise use cargo:ripgrep@latest pipx:black@24.1 && gradle get org.acme:lib:1.0@aar",
        "docker pull registry.test:5000/app:v1@sha256:abc node:22@sha256:abc",
        "scp me@host:img/a@2x.png host:logo@2x.png . && git show stash@{0} HEAD:a@2x.png",
        "curl http://localhost:3000/@me http://[::1]:80/a@b && open mailto:me@example.test",
        "gcloud projects add-iam-policy-binding app --member serviceAccount:ci@example.test",
        "sqlplus / as sysdba @scripts/report.sql && sqlplus /nolog && sqlplus me@db @a/b.sql out/dir",
        "git add sql src/main.rs db/exp docs/a.md",
        "mysql -u me -p app && smbclient //host/share -N && net use Z: \\\\host\\share /persistent:yes",
        "dotnet build /p:Release && net user me /delete && isql -v app",
        "powershell -ExecutionPolicy Bypass -File build.ps1",
    ] {
        assert_eq!(masked(command), command);
    }
}

#[test]
fn no_byte_of_a_hidden_value_reaches_the_disk() {
    let command = "DIR=/srv/hun'ter2' TOOL='swordfish --go' bash <<EOF\nrm -rf $DIR/x; correcthorse\nEOF";
    let finding = |subject: &str, path: &str| LoggedFinding {
        subject: subject.into(),
        path: Some(path.into()),
        ..LoggedFinding::default()
    };
    let (home, store) = blank_store();
    store.lists.add(List::Allow, None, &permission(command)).unwrap();
    store.lists.answer("/a", &permission(command), List::Deny, 3).unwrap();
    store.log.append(Record {
        findings: vec![finding("swordfish", "/srv/hunter2/x"), finding("bash", "/work/correcthorse")],
        reason: Some("runs `correcthorse`.".into()),
        review: Some("It deletes /srv/hunter2.".into()),
        permission: Some(permission("swordfish --go")),
        ..record("s", Outcome::Person, command)
    });
    let findings = store.log.record(1).unwrap().unwrap().findings;
    assert_eq!(findings, [finding("‹9 chars›", "‹12 chars›/x"), finding("bash", "/work/‹12 chars›")]);
    for (path, bytes) in files(home.path()) {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!["hunter2", "swordfish", "correcthorse"].iter().any(|secret| text.contains(secret)), "{path:?}");
    }
}

#[test]
fn a_huge_command_is_stored_short() {
    for unit in ["a ", "A=1 ", "\"$(", "<<a\n", "key:", "echo ", "a://", "‹", "--a=", "a:", "a://a:a/", "sqlplus a/"]
    {
        assert!(masked(&unit.repeat(50_000)).chars().count() < 4100);
    }
}

proptest! {
    #[test]
    fn any_text_can_be_masked(command in r#"([-<>@'"`$(){}=:/\\|&; \n中‹a]|<<|key|echo|-p|://|sqlplus |thin:|net |//){0,40}"#) {
        let mask = Mask::of(&command);
        prop_assert_eq!(mask.command().is_empty(), command.is_empty());
        prop_assert_eq!(mask.related(&command).is_empty(), command.is_empty());
    }
}

#[test]
fn a_token_with_a_known_prefix_is_hidden_wherever_it_stands() {
    let places = [
        "tool @",
        "tool -t@",
        "tool bot-@ bot_@ v1.@",
        "curl https://example.test/hook/@/send?next=a%3D@",
        "python3 -c 'send(\"one\\n@\")'",
        "sed -i s/old/@/ a.yml",
        "git clone https://@@example.test/app # @",
        "psql -c \"insert into t values ('密钥@')\"",
    ];
    for prefix in ["ghp_", "sk-", "hf_", "AKIA", "xoxb-", "gsk_", "LTAI"] {
        for place in places {
            let shown = masked(
                &place.replace("@@", "@\0").replace('@', &format!("{prefix}PlainLettersOnly")).replace('\0', "@"),
            );
            assert!(!shown.contains("Letters"), "{shown}");
        }
    }
    assert_eq!(masked("git switch task-list-for-the-next-release"), "git switch task-list-for-the-next-release");
}
