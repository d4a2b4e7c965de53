//! The syntax tree of a bash script. It borrows from the script's text.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// Which shells read a text in the way that bash does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Portability {
    /// bash, any POSIX `sh`, and zsh.
    Everywhere,
    Posix,
    BashOnly,
    /// Even versions of bash differ.
    Nowhere,
}

#[derive(Debug)]
pub struct Script<'a> {
    pub body: Node<'a>,
    pub portability: Portability,
}

#[derive(Debug)]
pub enum Node<'a> {
    Simple(Simple<'a>),
    Sequence(Vec<Node<'a>>),
    /// Commands joined by `&&` and `||`.
    Chain(Box<Node<'a>>, Vec<(Connector, Node<'a>)>),
    Pipeline(Vec<Node<'a>>),
    Not(Box<Node<'a>>),
    Background(Box<Node<'a>>),
    Subshell(Box<Node<'a>>),
    /// Pairs of condition and body, then the `else` part.
    If(Vec<(Node<'a>, Node<'a>)>, Option<Box<Node<'a>>>),
    /// `until` is a loop whose condition is negated, and `for ((;;))` one whose condition is arithmetic.
    While(Box<Loop<'a>>),
    For(Box<For<'a>>),
    Case(Word<'a>, Vec<Arm<'a>>),
    /// The body is kept as text, because a function outlives the `eval` that defines it.
    Function {
        name: &'a str,
        body: &'a str,
    },
    Arithmetic(Vec<Part<'a>>, Range<usize>),
    /// The tests of a `[[ ]]`, without the operators that join them.
    Conditional(Vec<Test<'a>>, Range<usize>),
    Redirected(Box<Node<'a>>, Vec<Redirect<'a>>, Range<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connector {
    And,
    Or,
}

#[derive(Debug, Default)]
pub struct Simple<'a> {
    pub assignments: Vec<Assignment<'a>>,
    pub arguments: Vec<Argument<'a>>,
    pub redirects: Vec<Redirect<'a>>,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub enum Argument<'a> {
    Word(Word<'a>),
    /// `NAME=value` after `export`, `local` and their like, where it is not split into fields.
    Assignment(Box<Assignment<'a>>),
}

#[derive(Debug)]
pub struct Assignment<'a> {
    pub name: &'a str,
    pub subscript: Option<Vec<Part<'a>>>,
    pub appends: bool,
    pub value: Assigned<'a>,
}

#[derive(Debug)]
pub enum Assigned<'a> {
    Scalar(Word<'a>),
    Array(Vec<Word<'a>>),
}

#[derive(Debug)]
pub struct Loop<'a> {
    pub condition: Node<'a>,
    pub body: Node<'a>,
    /// Runs after each round, even one that `continue` cut short.
    pub step: Option<Node<'a>>,
}

#[derive(Debug)]
pub struct For<'a> {
    pub name: &'a str,
    /// Without `in`, the loop goes over the positional parameters.
    pub items: Option<Vec<Word<'a>>>,
    pub body: Node<'a>,
}

#[derive(Debug)]
pub struct Arm<'a> {
    pub patterns: Vec<Word<'a>>,
    pub body: Node<'a>,
    /// Ends in `;&` or `;;&`, so a later arm may run too.
    pub falls_through: bool,
}

#[derive(Debug)]
pub struct Test<'a> {
    pub operator: &'a str,
    pub operands: Vec<Word<'a>>,
}

#[derive(Debug)]
pub struct Redirect<'a> {
    pub descriptor: Option<u32>,
    pub target: Target<'a>,
}

#[derive(Debug)]
pub enum Target<'a> {
    Read(Word<'a>),
    Write(Word<'a>),
    Append(Word<'a>),
    ReadWrite(Word<'a>),
    /// `<&`
    CopyInput(Word<'a>),
    /// `>&`, which writes to a file unless the word is a descriptor.
    CopyOutput(Word<'a>),
    HereString(Word<'a>),
    /// Filled in when the parser reaches the end of the line.
    HereDocument(Rc<OnceCell<HereDocument<'a>>>),
}

#[derive(Debug)]
pub struct HereDocument<'a> {
    pub text: Cow<'a, str>,
    pub expands: bool,
}

#[derive(Debug)]
pub struct Word<'a> {
    pub source: &'a str,
    pub parts: Vec<Part<'a>>,
}

impl<'a> Word<'a> {
    /// Whether it looks like an assignment with a tilde in its value, which bash expands in some places only.
    pub fn has_assigned_tilde(&self) -> bool {
        let after_name = self.source.get(super::parse::name_length(self.source)..).unwrap_or_default();
        after_name.starts_with(['=', '+', '[']) && (after_name.contains("=~") || after_name.contains(":~"))
    }

    /// The word's text, if none of it is quoted or substituted.
    pub fn bare(&self) -> Option<&'a str> {
        match self.parts.as_slice() {
            [Part::Bare(text)] => Some(text),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub enum Part<'a> {
    /// Unquoted text, in which braces, tildes and wildcards are active.
    Bare(&'a str),
    Quoted(Cow<'a, str>),
    /// Text whose value is not followed, such as `$'...'` with bytes that depend on the locale.
    Unknown,
    DoubleQuoted(Vec<Part<'a>>),
    Parameter(Box<Parameter<'a>>),
    /// `$(...)`, with the text between the parentheses.
    Command(Box<Node<'a>>, &'a str),
    /// Text between backquotes, unescaped. bash parses it only when it runs.
    Backquoted(String),
    Arithmetic(Vec<Part<'a>>),
    /// `<(...)` or `>(...)`.
    Process {
        body: Box<Node<'a>>,
        is_written: bool,
    },
}

#[derive(Debug)]
pub struct Parameter<'a> {
    pub name: &'a str,
    pub subscript: Option<Subscript<'a>>,
    /// `${!name}`: the value names the variable that is meant.
    pub is_indirect: bool,
    pub operation: Operation<'a>,
}

#[derive(Debug)]
pub enum Subscript<'a> {
    /// `[@]`
    Each,
    /// `[*]`
    Joined,
    Index(Vec<Part<'a>>),
}

#[derive(Debug)]
pub enum Operation<'a> {
    Value,
    Length,
    /// `${!name[@]}`
    Keys,
    /// `-`, `=`, `+` or `?`. With a colon, an empty value counts as unset.
    Fallback {
        operator: u8,
        colon: bool,
        word: Vec<Part<'a>>,
    },
    /// `#`, `##`, `%` or `%%`.
    Trim {
        suffix: bool,
        longest: bool,
        pattern: Vec<Part<'a>>,
    },
    Replace {
        all: bool,
        pattern: Vec<Part<'a>>,
        replacement: Vec<Part<'a>>,
    },
    /// `:offset:length`, both arithmetic.
    Slice(Vec<Part<'a>>),
    /// A change of case or quoting, whose result is not followed.
    Transform,
    /// `${name@P}`, which evaluates the value and so can run commands.
    Evaluate,
}
