mod fence_runner;
mod patterns;
mod settings;
mod store;
mod typings;
