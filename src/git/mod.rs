//! What git would find on the disk, read without running it.

mod config;
mod helpers;
mod index;
mod repository;
mod site;

pub use config::{Config, Setting, expand_home, holds_secret_setting};
pub use helpers::{Survey, is_plain_setting, names_a_helper};
pub use repository::Repository;
pub use site::Sites;
