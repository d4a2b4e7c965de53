mod api;
mod fence_runner;
mod patterns;
mod settings;
mod review;
mod store;
mod typings;
mod tables;
#[cfg(target_os = "linux")]
mod tables_for_real;
mod world;
mod effects;
mod git;
