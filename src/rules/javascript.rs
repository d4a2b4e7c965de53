//! Rewrites a JavaScript regular expression (no `u` flag) in the syntax of the Rust engines.
//!
//! The two look alike and differ in silence: `\w` and `\b` are ASCII in JavaScript, `\<` and `a{` are plain text, and
//! `[[]` or `[a&&b]` are ordinary classes. So nothing is passed through: every character is written out as a code point.

use super::PatternError;

const DIGIT: &str = "0-9";
const WORD: &str = "0-9A-Za-z_";
const SPACE: &str = r"\t-\r \xA0\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}";
const EVERY_CHARACTER: &str = r"\x00-\x{10FFFF}";

pub(super) struct Translation {
    pub text: String,
    /// It has a look-around or a back-reference, which no linear-time engine can run.
    pub backtracks: bool,
    /// ASCII text that every match holds, in some case. It may be empty.
    pub required: String,
}

/// Finds the longest stretch of plain text that lies outside every group and is not repeated.
#[derive(Default)]
struct Required {
    longest: String,
    current: String,
    has_alternatives: bool,
}

impl Required {
    /// Takes the next unescaped character outside every group, or `None` for anything else.
    fn add(&mut self, character: Option<char>) {
        self.has_alternatives |= character == Some('|');
        match character.filter(|character| character.is_ascii() && !r"^$|.[()\".contains(*character)) {
            Some(plain) => self.current.push(plain),
            None if self.current.len() > self.longest.len() => self.longest = std::mem::take(&mut self.current),
            None => self.current.clear(),
        }
    }

    fn repeat_last(&mut self) {
        self.current.pop();
        self.add(None);
    }

    fn finish(mut self) -> String {
        self.add(None);
        if self.has_alternatives { String::new() } else { self.longest }
    }
}

pub(super) fn translate(source: &str) -> Result<Translation, PatternError> {
    let linear = Translator::new(source, false).run()?;
    if linear.backtracks { Translator::new(source, true).run() } else { Ok(linear) }
}

enum Item {
    Character(char),
    Class(String),
}

impl Item {
    fn text(self) -> String {
        match self {
            Item::Character(character) => format!(r"\x{{{:X}}}", u32::from(character)),
            Item::Class(class) => class,
        }
    }
}

struct Translator<'a> {
    rest: &'a str,
    /// The name of each capturing group so far, empty if it has none.
    groups: Vec<&'a str>,
    backtracks: bool,
}

impl<'a> Translator<'a> {
    fn new(source: &'a str, backtracks: bool) -> Self {
        Self { rest: source, groups: Vec::new(), backtracks }
    }

    fn run(mut self) -> Result<Translation, PatternError> {
        let (mut text, mut depth, mut repeatable) = (String::new(), 0_usize, false);
        let mut required = Required::default();
        loop {
            if let Some(quantifier) = self.quantifier() {
                if !std::mem::take(&mut repeatable) {
                    return Err(PatternError::NothingToRepeat(quantifier.to_owned()));
                }
                required.repeat_last();
                text += quantifier;
                text += if self.eat("?") { "?" } else { "" };
                continue;
            }
            let Some(character) = self.next() else { break };
            required.add((depth == 0).then_some(character));
            repeatable = !matches!(character, '^' | '$' | '|' | '(');
            text += &match character {
                '^' | '$' | '|' => character.to_string(),
                '.' => r"[^\n\r\x{2028}\x{2029}]".to_owned(),
                '[' => self.class()?,
                '(' => {
                    depth += 1;
                    self.group()?
                }
                ')' => {
                    depth = depth.checked_sub(1).ok_or(PatternError::Unopened)?;
                    ")".to_owned()
                }
                '\\' if self.rest.starts_with(['b', 'B']) => {
                    repeatable = false;
                    self.boundary()
                }
                '\\' => match self.reference()? {
                    // A group that did not take part matches the empty text in JavaScript.
                    Some(group) => format!(r"(?:(?({group})\k<{group}>|))"),
                    None => self.escape()?.text(),
                },
                literal => Item::Character(literal).text(),
            };
        }
        if depth > 0 {
            return Err(PatternError::Unclosed('('));
        }
        Ok(Translation { text, backtracks: self.backtracks, required: required.finish() })
    }

    fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let first = characters.next();
        self.rest = characters.as_str();
        first
    }

    fn eat(&mut self, expected: &str) -> bool {
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, length: usize) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest;
        Some(taken)
    }

    fn quantifier(&mut self) -> Option<&'a str> {
        if self.rest.starts_with(['*', '+', '?']) {
            return self.take(1);
        }
        let (counts, _) = self.rest.strip_prefix('{')?.split_once('}')?;
        let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
        let counted = !least.is_empty() && least.bytes().chain(most.bytes()).all(|byte| byte.is_ascii_digit());
        if counted { self.take(counts.len() + 2) } else { None }
    }

    fn group(&mut self) -> Result<String, PatternError> {
        for (opening, looks_around) in
            [("?:", false), ("?i:", false), ("?-i:", false), ("?=", true), ("?!", true), ("?<=", true), ("?<!", true)]
        {
            if self.eat(opening) {
                self.backtracks |= looks_around;
                return Ok(format!("({opening}"));
            }
        }
        let name = if self.eat("?") { self.name().ok_or(PatternError::UnknownGroup)? } else { "" };
        self.groups.push(name);
        Ok("(".to_owned())
    }

    fn name(&mut self) -> Option<&'a str> {
        let (name, rest) = self.rest.strip_prefix('<')?.split_once('>')?;
        self.rest = rest;
        (!name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '$'))).then_some(name)
    }

    fn boundary(&mut self) -> String {
        let at_boundary = self.next() == Some('b');
        match (self.backtracks, at_boundary) {
            (false, true) => r"(?-u:\b)".to_owned(),
            (false, false) => r"(?-u:\B)".to_owned(),
            (true, true) => format!("(?:(?<=[{WORD}])(?![{WORD}])|(?<![{WORD}])(?=[{WORD}]))"),
            (true, false) => format!("(?:(?<=[{WORD}])(?=[{WORD}])|(?<![{WORD}])(?![{WORD}]))"),
        }
    }

    /// The number of the group that a back-reference names, if one follows the backslash.
    fn reference(&mut self) -> Result<Option<usize>, PatternError> {
        let group = if self.rest.starts_with("k<") {
            self.next();
            self.name().and_then(|name| self.groups.iter().position(|group| *group == name)).map(|index| index + 1)
        } else if self.rest.starts_with(|c| matches!(c, '1'..='9')) {
            let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
            self.take(digits).and_then(|number| number.parse().ok()).filter(|number| *number <= self.groups.len())
        } else {
            return Ok(None);
        };
        self.backtracks = true;
        group.map(Some).ok_or(PatternError::NoSuchGroup)
    }

    fn escape(&mut self) -> Result<Item, PatternError> {
        let escaped = self.next().ok_or(PatternError::TrailingBackslash)?;
        let class = |members| {
            let negation = if escaped.is_ascii_uppercase() { "^" } else { "" };
            Ok(Item::Class(format!("[{negation}{members}]")))
        };
        let code = match escaped {
            'd' | 'D' => return class(DIGIT),
            'w' | 'W' => return class(WORD),
            's' | 'S' => return class(SPACE),
            'b' => Some(8),
            't' => Some(9),
            'n' => Some(10),
            'v' => Some(11),
            'f' => Some(12),
            'r' => Some(13),
            '0'..='7' => escaped.to_digit(8).map(|first| self.octal(first)),
            'c' if self.rest.starts_with(|c: char| c.is_ascii_alphabetic()) => self.next().map(|c| u32::from(c) % 32),
            'x' => self.hexadecimal(2),
            'u' => self.hexadecimal(4),
            _ => None,
        };
        code.map_or(Some(escaped), char::from_u32).map(Item::Character).ok_or(PatternError::Surrogate)
    }

    fn octal(&mut self, mut code: u32) -> u32 {
        for _ in 0..2 {
            let Some(digit) = self.rest.chars().next().and_then(|c| c.to_digit(8)).filter(|_| code < 32) else { break };
            self.next();
            code = code * 8 + digit;
        }
        code
    }

    fn hexadecimal(&mut self, length: usize) -> Option<u32> {
        self.rest.get(..length).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        u32::from_str_radix(self.take(length)?, 16).ok()
    }

    fn class(&mut self) -> Result<String, PatternError> {
        let negated = self.eat("^");
        let mut members = String::new();
        while !self.eat("]") {
            let first = self.member()?;
            if self.rest.starts_with("-]") || !self.eat("-") {
                members += &first.text();
                continue;
            }
            let last = self.member()?;
            let dash = match (&first, &last) {
                (Item::Character(from), Item::Character(to)) if from > to => {
                    return Err(PatternError::BackwardRange(*from, *to));
                }
                (Item::Character(_), Item::Character(_)) => "-",
                _ => r"\x2D",
            };
            members += &format!("{}{dash}{}", first.text(), last.text());
        }
        Ok(match (negated, members.is_empty()) {
            (true, true) => format!("[{EVERY_CHARACTER}]"),
            (false, true) => format!("[^{EVERY_CHARACTER}]"),
            (true, false) => format!("[^{members}]"),
            (false, false) => format!("[{members}]"),
        })
    }

    fn member(&mut self) -> Result<Item, PatternError> {
        match self.next().ok_or(PatternError::Unclosed('['))? {
            '\\' => self.escape(),
            literal => Ok(Item::Character(literal)),
        }
    }
}
