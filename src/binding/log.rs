//! Carries `tracing` events to the host's logger.

use std::fmt::{Debug, Write};
use std::sync::mpsc::{Receiver, Sender, channel};

use napi::bindgen_prelude::{Env, FnArgs, FunctionRef, Result};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Dispatch, Event, Level, Metadata, Subscriber};

pub type Logger = FunctionRef<FnArgs<(String, String)>, ()>;

type Line = (Level, String);

pub struct Log {
    logger: Logger,
    dispatch: Dispatch,
    lines: Receiver<Line>,
}

impl Log {
    pub fn new(logger: Logger) -> Self {
        let (sender, lines) = channel();
        Self { logger, dispatch: Dispatch::new(Collector(sender)), lines }
    }

    /// Runs `action`, and then logs what it traced. JavaScript is not entered meanwhile, since it could call back.
    pub fn during<T>(&self, env: &Env, action: impl FnOnce() -> T) -> Result<T> {
        let result = tracing::dispatcher::with_default(&self.dispatch, action);
        for (level, message) in self.lines.try_iter() {
            self.logger.borrow_back(env)?.call((level.as_str().to_ascii_lowercase(), message).into())?;
        }
        Ok(result)
    }
}

struct Collector(Sender<Line>);

impl Subscriber for Collector {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.is_event() && *metadata.level() <= Level::INFO
    }

    fn event(&self, event: &Event) {
        let mut text = String::new();
        event.record(&mut |field: &Field, value: &dyn Debug| {
            let _ = match field.name() {
                "message" => write!(text, "{value:?}"),
                name => write!(text, " {name}={value:?}"),
            };
        });
        // The receiver goes only when the plugin does.
        let _ = self.0.send((*event.metadata().level(), text));
    }

    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record) {}

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn enter(&self, _: &Id) {}

    fn exit(&self, _: &Id) {}
}
