mod fence_runner;
mod patterns;
mod settings;
mod review;
mod store;
mod typings;
mod tables;
mod world;
