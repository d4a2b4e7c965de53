//! `types.d.ts` declares the Rust types that cross to TypeScript. `UPDATE_TYPES=1 cargo test typings` rewrites it.

use std::collections::BTreeMap;

use dsh_auto_approval::api::{Exchange, Request, Served};
use dsh_auto_approval::approver::{Afterword, Ask, CallFacts, CommandReply, Gate, Outcome, Plan, Reply};
use dsh_auto_approval::review::Completion;
use ts_rs::{Config, TS, TypeVisitor};

const HEADER: &str = "// Generated from the Rust types by tests/core/typings.rs. Do not edit.\n";

/// The declarations of every type visited and of those that it mentions, by name.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let (name, declaration) = (T::ident(&self.0), T::docs().unwrap_or_default() + "export " + &T::decl(&self.0));
        match self.1.insert(name.clone(), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two types are named {name}"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn types_d_ts_matches_the_rust_types() {
    let mut declarations = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    macro_rules! declare {
        ($($root:ty),*) => { $(declarations.visit::<$root>();)* };
    }
    declare!(Afterword, Ask, CallFacts, CommandReply, Gate, Outcome, Plan, Reply);
    declare!(Completion);
    declare!(Exchange, Request, Served);

    let wanted = declarations.1.values().fold(HEADER.to_owned(), |text, declaration| text + "\n" + declaration + "\n");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/types.d.ts");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(path, &wanted).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == wanted, "run: UPDATE_TYPES=1 cargo test typings");
}
