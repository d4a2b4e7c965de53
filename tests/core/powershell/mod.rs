//! The PowerShell front end. Only `real` runs anything, and only commands that it generates.

#[cfg(unix)]
mod fuzz;
#[cfg(unix)]
mod language;
#[cfg(unix)]
mod real;
#[cfg(unix)]
mod tables;
mod windows;

#[cfg(unix)]
#[track_caller]
fn expect(rows: &[(&str, &str)]) {
    crate::world::World::furnished().expect(dsh_auto_approval::call::Dialect::PowerShell, rows);
}
