//! What an awk program reads, writes and runs. Only its tokens are read, which is enough to find every redirect.

use super::Reach;
use super::scanner::Scanner;

pub fn reach(program: &str) -> Vec<Reach<'_>> {
    let Some(tokens) = tokens(program) else { return vec![Reach::Unknown] };
    let mut found = Vec::new();
    let mut depth = 0_usize;
    // The depth of parentheses at which the statement's `print` stands.
    let mut print_depth = None;
    let mut in_getline = false;
    for (index, token) in tokens.iter().enumerate() {
        let following = tokens.get(index + 1..).unwrap_or_default();
        match token {
            Token::Name("print" | "printf") => print_depth = Some(depth),
            Token::Name("getline") => in_getline = true,
            Token::End => (print_depth, in_getline) = (None, false),
            Token::Symbol('(') => depth += 1,
            Token::Symbol(')') => depth = depth.saturating_sub(1),
            Token::Symbol('>') if print_depth.is_some_and(|at| depth <= at) => {
                found.push(file(following).map_or(Reach::Unknown, Reach::Writes));
            }
            Token::Symbol('<') if in_getline => found.push(file(following).map_or(Reach::Unknown, Reach::Reads)),
            Token::Name("system") | Token::Symbol('|') => {
                found.push(Reach::Unknown);
                match (index.checked_sub(1).and_then(|before| tokens.get(before)), following) {
                    (
                        _,
                        [Token::Symbol('('), Token::Text(command), Token::Symbol(')'), ..] | [Token::Text(command), ..],
                    )
                    | (Some(Token::Text(command)), [Token::Name("getline"), ..]) => found.push(Reach::Runs(command)),
                    _ => {}
                }
            }
            // These choose further input files, load code or call a function by a computed name.
            Token::Name("ARGV" | "SYMTAB" | "extension") | Token::Symbol('@') => found.push(Reach::Unknown),
            _ => {}
        }
    }
    found
}

/// The file that a redirect names, if it is one string and not one of gawk's network addresses.
fn file<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    match tokens {
        [Token::Text(path), Token::End | Token::Symbol(')'), ..] => {
            (!path.contains('\\') && !path.starts_with("/inet")).then_some(path)
        }
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token<'a> {
    Name(&'a str),
    /// A string, with its escapes as written.
    Text(&'a str),
    /// A number or a regular expression.
    Constant,
    /// `++` or `--`
    Step,
    Symbol(char),
    /// `&&` or `||`
    Logic,
    /// The end of a statement.
    End,
}

fn tokens(program: &str) -> Option<Vec<Token<'_>>> {
    let mut text = Scanner { rest: program };
    let mut tokens = Vec::new();
    // For each open parenthesis, whether it holds the condition of a statement.
    let mut conditions = Vec::new();
    let mut after_condition = false;
    loop {
        text.skip_blanks();
        let previous = tokens.last().copied().unwrap_or(Token::End);
        let Some(first) = text.peek() else { return Some(tokens) };
        if first.is_ascii_alphabetic() || first == '_' {
            tokens.push(Token::Name(text.take_while(|next| next.is_ascii_alphanumeric() || next == '_')));
            continue;
        }
        text.take();
        tokens.push(match first {
            '0'..='9' | '.' => {
                // `1e3system(...)` and `0xfsystem(...)` are split in different places by different awks.
                let tail = text.take_while(|next| next.is_ascii_alphanumeric() || next == '.');
                (tail.bytes().filter(u8::is_ascii_alphabetic).count() < 2).then_some(Token::Constant)?
            }
            '"' => Token::Text(string(&mut text)?),
            '/' if starts_regular_expression(previous, after_condition)? => {
                text.skip_regular_expression('/', true)?;
                Token::Constant
            }
            '#' => {
                text.take_line();
                continue;
            }
            '\\' if text.eat("\n") => continue,
            '\n' if matches!(previous, Token::Logic | Token::Symbol(',' | '?' | ':' | '(' | '>' | '<')) => continue,
            '\n' if !conditions.is_empty() => continue,
            '\n' | ';' | '{' | '}' => Token::End,
            '&' if text.eat("&") => Token::Logic,
            '|' if text.eat("|") => Token::Logic,
            '+' if text.eat("+") => Token::Step,
            '-' if text.eat("-") => Token::Step,
            '>' if text.eat(">") => Token::Symbol('>'),
            '(' => {
                conditions.push(matches!(previous, Token::Name("if" | "while" | "for")));
                Token::Symbol('(')
            }
            ')' => {
                after_condition = conditions.pop()?;
                Token::Symbol(')')
            }
            _ if "+-*/%^=!<>|&?:~,$[]@".contains(first) => Token::Symbol(first),
            _ => return None,
        });
    }
}

/// Whether a slash after this token starts a regular expression or divides. `None` where awks differ.
fn starts_regular_expression(previous: Token, after_condition: bool) -> Option<bool> {
    match previous {
        Token::Name("print" | "printf" | "return" | "else" | "do" | "exit") => Some(true),
        Token::Name("length" | "getline" | "case" | "in") | Token::Step | Token::Symbol('$') => None,
        Token::Symbol(')') if after_condition => None,
        Token::Name(_) | Token::Text(_) | Token::Constant | Token::Symbol(')' | ']') => Some(false),
        Token::Symbol(_) | Token::Logic | Token::End => Some(true),
    }
}

fn string<'a>(text: &mut Scanner<'a>) -> Option<&'a str> {
    let start = text.rest;
    loop {
        match text.take()? {
            '"' => return start.get(..start.len() - text.rest.len() - 1),
            '\n' => return None,
            '\\' => drop(text.take()?),
            _ => {}
        }
    }
}
