//! The approver, taken through the host's events as the adapter would. No command is run.

mod asks;
mod command;
mod denying;
mod desk;
mod grants;
mod learning;
mod lifting;
mod order;
mod reviewer;
mod rules;
mod turns;
