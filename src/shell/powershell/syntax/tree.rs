//! The syntax tree. Runs of operators and members are flat lists, so its depth is bounded by the parser's limit.

use std::ops::Range;
use std::rc::Rc;

pub type Block = Vec<Statement>;

#[derive(Debug, PartialEq)]
pub enum Statement {
    /// Pipelines joined by `&&` and `||`.
    Chain(Vec<Pipeline>),
    Assign(Box<Assignment>),
    /// The parts of an `if` or a `try`, in the order in which they may run. A condition's output is dropped.
    Branches(Vec<Part>),
    /// `for`, `while` and `do`.
    Loop {
        start: Block,
        repeated: Vec<Part>,
    },
    ForEach {
        variable: Variable,
        items: Box<Statement>,
        body: Block,
    },
    Switch {
        subject: Box<Statement>,
        clauses: Vec<(Expression, Block)>,
    },
    Function {
        name: String,
        script: Rc<Script>,
        span: Range<usize>,
    },
    /// `return`, `exit`, `throw`, `break` and `continue`.
    Leave(Block),
}

#[derive(Debug, PartialEq)]
pub enum Part {
    Condition(Block),
    Body(Block),
    /// A `catch`, where `$_` is the error.
    Handler(Block),
}

#[derive(Debug, PartialEq)]
pub struct Assignment {
    pub target: Expression,
    /// The `+` of `+=`.
    pub operator: Option<Operator>,
    pub value: Statement,
    pub span: Range<usize>,
}

pub type Pipeline = Vec<Stage>;

#[derive(Debug, PartialEq)]
pub struct Stage {
    pub action: Action,
    /// Each file that output is sent to, and whether it is appended to. Merging streams (`2>&1`) names none.
    pub redirects: Vec<(Expression, bool)>,
    /// Whether errors or messages are merged into the output.
    pub merges: bool,
    pub span: Range<usize>,
}

#[derive(Debug, PartialEq)]
pub enum Action {
    Evaluate(Expression),
    Invoke { name: Expression, arguments: Vec<Argument> },
}

#[derive(Debug, PartialEq)]
pub enum Argument {
    /// `-Name`, without its dash.
    Parameter(String),
    /// `-Name:value`.
    Joined {
        name: String,
        value: Expression,
        spaced: bool,
    },
    /// `--`.
    EndOfParameters,
    /// `@name`.
    Splat(Variable),
    Value(Expression),
    /// Values separated by commas, and their text as typed.
    List {
        items: Vec<Expression>,
        text: String,
    },
}

#[derive(Debug, PartialEq)]
pub enum Expression {
    /// A number, as typed.
    Number(String),
    Text {
        pieces: Vec<Piece>,
        quoted: bool,
    },
    Variable(Variable),
    List(Vec<Expression>),
    Table(Vec<(Expression, Statement)>),
    Script(Rc<Script>),
    /// `( )`
    Group(Box<Statement>),
    /// `$( )`
    Subexpression(Block),
    /// `@( )`
    Array(Block),
    /// A type's name, in lower case and without `System.`.
    Type(String),
    Cast(String, Box<Expression>),
    Unary(Operator, Box<Expression>),
    /// `++` or `--`.
    Step(Box<Expression>),
    /// Operands and the operators between them, with no regard to precedence.
    Operation(Box<Expression>, Vec<(Operator, Expression)>),
    Access(Box<Expression>, Vec<Accessor>),
}

impl Expression {
    pub fn bare(text: &str) -> Self {
        Self::Text { pieces: vec![Piece::Literal(text.to_owned())], quoted: false }
    }

    /// The text of a string in which nothing expands.
    pub fn literal(&self) -> Option<&str> {
        match self {
            Self::Text { pieces, .. } => match pieces.as_slice() {
                [] => Some(""),
                [Piece::Literal(text)] => Some(text),
                _ => None,
            },
            _ => None,
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Piece {
    Literal(String),
    Expansion(Expression),
    /// An escape that PowerShell 7 knows and 5.1 does not.
    VersionDependent,
}

#[derive(Debug, PartialEq)]
pub enum Accessor {
    Index(Expression),
    Member { name: Expression, is_static: bool, arguments: Option<Vec<Expression>> },
}

/// Operators, as far as the analysis tells them apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    /// `-as`, which runs a constructor of the type on its right.
    Convert,
    /// `-replace`, `-split`, `-join` and `-f`, which give text whatever their operands.
    Textual,
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// The scope or drive before the colon, in lower case.
    pub qualifier: Option<String>,
    pub name: String,
}

#[derive(Debug, Default, PartialEq)]
pub struct Script {
    pub parameters: Vec<Parameter>,
    pub body: Block,
}

#[derive(Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub type_name: Option<String>,
    pub default: Option<Expression>,
}
