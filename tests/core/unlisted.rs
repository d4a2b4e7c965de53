//! What no table lists is judged by the words that it is called with.

use crate::world::World;

#[test]
fn the_first_words_of_an_unlisted_program_say_what_it_does() {
    World::furnished().expect_bash(&[
        ("unlisted deploy", "opaque publish"),
        ("unlisted release create", "opaque publish"),
        ("unlisted --env prod --region eu push", "opaque publish"),
        ("npx unlisted submit", "opaque publish"),
        ("unlisted topic delete events", "opaque destroy"),
        ("unlisted db reset --yes", "opaque destroy"),
        ("unlisted auth token", "opaque secret"),
        ("unlisted list --release", "opaque"),
        ("unlisted build --mode release", "opaque"),
        ("unlisted build release", "opaque publish"),
        ("unlisted --verbose release", "opaque publish"),
        ("unlisted one two three delete", "opaque"),
        ("not-in-publish", "opaque"),
        ("./todo publish", "opaque publish"),
        ("./todo delete 3", "opaque"),
    ]);
}

#[test]
fn a_scripts_name_says_what_it_does() {
    World::furnished().expect_bash(&[
        ("bash scripts/prod-deploy.sh", "opaque publish"),
        ("./deploy-in-prod.sh", "opaque publish"),
        ("./can-deploy.sh", "opaque"),
        ("python3 manage.py deploy", "opaque publish"),
        ("node cli.js publish", "opaque publish"),
        ("go run ./cmd/deploy", "opaque publish"),
        ("./scripts/reset-db.sh", "opaque destroy"),
        ("npx tsx teardown.ts", "opaque destroy"),
        ("python3 drop_tables.py", "opaque destroy"),
        ("python3 test_drop_tables.py", "opaque"),
        ("node reset-counter.js", "opaque"),
        ("node build.js release", "opaque"),
    ]);
}

#[test]
fn inline_code_that_empties_a_database_or_a_tree_asks() {
    World::furnished().expect_bash(&[
        ("python3 -c 'db.execute(\"DROP TABLE users\")'", "opaque destroy"),
        ("node -e 'prisma.user.deleteMany()'", "opaque destroy"),
        ("python3 manage.py shell -c 'from app import User; User.objects.all().delete()'", "opaque destroy"),
        ("python3 -c 'for f in os.walk(top): os.remove(f)'", "opaque destroy"),
        ("python3 -c 'for _, folders, _ in os.walk(top): folders.remove(skipped)'", "opaque"),
    ]);
}
