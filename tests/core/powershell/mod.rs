//! The PowerShell front end. Only `real` runs anything, and only commands that it generates.

mod language;
mod tables;
mod windows;

use dsh_auto_approval::call::Dialect;

use crate::world::World;

#[track_caller]
fn expect(rows: &[(&str, &str)]) {
    World::furnished().expect(Dialect::PowerShell, rows);
}
