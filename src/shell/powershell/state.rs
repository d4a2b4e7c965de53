//! What the shell remembers between statements, with a journal for statements that may not run.

use std::collections::{BTreeMap, BTreeSet};

use super::value::Value;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// By its name in lower case. Scopes are not told apart: leaving one counts as a branch that may not have run.
    Variable(String),
    Environment(String),
    /// The script that a function's name stands for.
    Function(String),
    /// The current location as PowerShell spells it, links and all, but with `/`.
    Location,
    LocationStack,
}

#[derive(Default)]
pub struct State {
    values: BTreeMap<Slot, Value>,
    /// Each write, with the value that it replaced.
    journal: Vec<(Slot, Option<Value>)>,
    /// Slots that can change behind our back, and so never hold a known value again.
    untracked: BTreeSet<Slot>,
}

impl State {
    pub fn get(&self, slot: &Slot) -> Option<&Value> {
        self.values.get(slot)
    }

    pub fn set(&mut self, slot: Slot, value: Value) {
        let value = if self.untracked.contains(&slot) { Value::Object } else { value };
        let old = self.values.insert(slot.clone(), value);
        self.journal.push((slot, old));
    }

    pub fn stop_tracking(&mut self, slot: Slot) {
        self.set(slot.clone(), Value::Object);
        self.untracked.insert(slot);
    }

    /// Replaces the variables for which `change` gives a new value.
    pub fn revise_variables(&mut self, change: impl Fn(&Value) -> Option<Value>) {
        let variables = self.values.iter().filter(|(slot, _)| matches!(slot, Slot::Variable(_)));
        let changes: Vec<_> = variables.filter_map(|(slot, value)| Some((slot.clone(), change(value)?))).collect();
        changes.into_iter().for_each(|(slot, value)| self.set(slot, value));
    }

    pub fn environment(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.values.iter().filter_map(|(slot, value)| match slot {
            Slot::Environment(name) => Some((name.as_str(), value)),
            _ => None,
        })
    }

    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.values.keys().filter_map(|slot| if let Slot::Function(name) = slot { Some(name.as_str()) } else { None })
    }

    /// A point in the journal.
    pub fn mark(&self) -> usize {
        self.journal.len()
    }

    pub fn written_since(&self, mark: usize) -> impl Iterator<Item = &Slot> {
        self.journal.iter().skip(mark).map(|(slot, _)| slot)
    }

    /// Widens each slot to cover every value that it has held since `mark`.
    pub fn widen(&mut self, mark: usize) {
        let mut widened: BTreeMap<Slot, Value> = BTreeMap::new();
        for (slot, old) in self.journal.iter().skip(mark) {
            let old = old.clone().unwrap_or(Value::Nothing);
            let earlier = widened.remove(slot).unwrap_or_else(|| old.clone());
            widened.insert(slot.clone(), earlier.or(old));
        }
        for (slot, earlier) in widened {
            self.values.entry(slot).and_modify(|now| *now = earlier.or(now.clone()));
        }
    }

    /// Whether any slot differs from what it was at `mark`.
    pub fn changed_since(&self, mark: usize) -> bool {
        let mut seen = BTreeSet::new();
        self.journal.iter().skip(mark).any(|(slot, old)| seen.insert(slot) && old.as_ref() != self.values.get(slot))
    }
}
