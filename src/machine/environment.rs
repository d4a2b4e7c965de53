//! The variables that commands inherit.

use std::collections::BTreeMap;

/// Each command is checked for a dozen variables that are nearly never set, so names are filed by their first byte.
pub(super) struct Environment {
    by_initial: Box<[Vec<(String, String)>]>,
}

impl Environment {
    pub fn new(variables: BTreeMap<String, String>) -> Self {
        let mut by_initial = vec![Vec::new(); 256].into_boxed_slice();
        for (name, value) in variables {
            if let Some(alike) = by_initial.get_mut(initial(&name)) {
                alike.push((name, value));
            }
        }
        Self { by_initial }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let alike = self.by_initial.get(initial(name))?;
        alike.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }

    /// Sorted by name.
    pub fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let initials = if prefix.is_empty() { 0..=255 } else { initial(prefix)..=initial(prefix) };
        (self.by_initial.get(initials).unwrap_or_default().iter().flatten())
            .filter(move |(name, _)| name.starts_with(prefix))
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

fn initial(name: &str) -> usize {
    name.bytes().next().unwrap_or_default().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variable_is_found_by_its_name_and_by_any_start_of_it() {
        let names = ["A", "AB", "AC", "B", "É"];
        let environment = Environment::new(names.map(|name| (name.to_owned(), name.to_lowercase())).into());
        let starting = |prefix| environment.starting_with(prefix).map(|(name, _)| name).collect::<Vec<_>>();

        assert_eq!(["AB", "É", "ABC", ""].map(|name| environment.get(name)), [Some("ab"), Some("é"), None, None]);
        assert_eq!([starting("A"), starting("AB"), starting("C")], [vec!["A", "AB", "AC"], vec!["AB"], vec![]]);
        assert_eq!(starting(""), names);
    }
}
