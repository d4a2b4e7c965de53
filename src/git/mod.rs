//! What git would find on the disk, read without running it.

mod repository;

pub use repository::Repository;
