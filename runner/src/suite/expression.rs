//! lit's boolean expressions over feature names.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock, RwLock};

use regex::Regex;
use serde::Deserialize;

use super::features::FeatureSet;

pub const MAX_DEPTH: usize = 64;

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Expression(Arc<Parsed>);

#[derive(Debug)]
struct Parsed {
    text: String,
    tree: Node,
}

#[derive(Debug)]
enum Node {
    Name(String),
    Pattern(Regex),
    Not(Box<Node>),
    All(Vec<Node>),
    Any(Vec<Node>),
}

impl Expression {
    pub fn holds(&self, features: &impl FeatureSet) -> bool {
        self.0.tree.holds(features)
    }

    /// The plain feature names that it mentions.
    pub fn names(&self) -> Vec<&str> {
        let (mut names, mut pending) = (Vec::new(), vec![&self.0.tree]);
        while let Some(node) = pending.pop() {
            match node {
                Node::Name(name) => names.push(name.as_str()),
                Node::Pattern(_) => {}
                Node::Not(inner) => pending.push(inner),
                Node::All(parts) | Node::Any(parts) => pending.extend(parts.iter().rev()),
            }
        }
        names
    }

    /// Whether its value can differ between a GPU and the emulator.
    pub fn depends_on_device(&self) -> bool {
        self.names().iter().any(|name| ["gpu", "emulator"].contains(name))
    }
}

impl Node {
    fn holds(&self, features: &impl FeatureSet) -> bool {
        match self {
            Node::Name(name) => name == "true" || features.has(name),
            Node::Pattern(pattern) => features.any(&|name| pattern.is_match(name)),
            Node::Not(inner) => !inner.holds(features),
            Node::All(parts) => parts.iter().all(|part| part.holds(features)),
            Node::Any(parts) => parts.iter().any(|part| part.holds(features)),
        }
    }
}

impl FromStr for Expression {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A suite repeats a few expressions thousands of times, and a pattern is slow to compile.
        static SEEN: LazyLock<RwLock<HashMap<String, Expression>>> = LazyLock::new(RwLock::default);
        let text = text.trim();
        if let Some(known) = SEEN.read().unwrap().get(text) {
            return Ok(known.clone());
        }
        let mut parser = Parser { rest: text, depth: 0 };
        let tree = parser.any()?;
        if !parser.rest.trim().is_empty() {
            return Err(parser.expected("`&&`, `||` or a comma"));
        }
        let expression = Expression(Arc::new(Parsed { text: text.into(), tree }));
        SEEN.write().unwrap().insert(text.into(), expression.clone());
        Ok(expression)
    }
}

impl TryFrom<String> for Expression {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.text)
    }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl Parser<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).inspect(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => format!("expected {what} at the end"),
            rest => format!("expected {what} at `{rest:.30}`"),
        }
    }

    fn any(&mut self) -> Result<Node, String> {
        self.joined("||", Self::all).map(Node::Any)
    }

    fn all(&mut self) -> Result<Node, String> {
        self.joined("&&", Self::operand).map(Node::All)
    }

    fn joined(&mut self, operator: &str, part: fn(&mut Self) -> Result<Node, String>) -> Result<Vec<Node>, String> {
        let mut parts = vec![part(self)?];
        while self.take(operator) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    fn operand(&mut self) -> Result<Node, String> {
        if self.depth > MAX_DEPTH {
            return Err(format!("the expression is nested more than {MAX_DEPTH} deep"));
        }
        self.depth += 1;
        let node = if self.take("!") {
            Node::Not(Box::new(self.operand()?))
        } else if self.take("(") {
            let inner = self.any()?;
            if !self.take(")") {
                return Err(self.expected("`)`"));
            }
            inner
        } else {
            self.feature()?
        };
        self.depth -= 1;
        Ok(node)
    }

    /// A name, in which `{{...}}` stands for a regular expression.
    fn feature(&mut self) -> Result<Node, String> {
        let (start, mut pattern) = (self.rest, String::new());
        loop {
            let after = self.rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-+=._<>".contains(c));
            pattern += &regex::escape(&self.rest[..self.rest.len() - after.len()]);
            self.rest = after;
            let Some(inside) = after.strip_prefix("{{") else { break };
            let (part, rest) = inside.split_once("}}").ok_or("`{{` has no `}}`")?;
            pattern += &format!("(?:{part})");
            self.rest = rest;
        }
        match &start[..start.len() - self.rest.len()] {
            "" => Err(self.expected("a feature name")),
            name if name.contains("{{") => Regex::new(&format!("^{pattern}$"))
                .map(Node::Pattern)
                .map_err(|_| format!("`{name:.60}` holds an invalid regular expression")),
            name => Ok(Node::Name(name.into())),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn holds(text: &str) -> bool {
        text.parse::<Expression>().unwrap().holds(&vec!["c++17", "gcc-12", "yes"])
    }

    #[test]
    fn and_binds_tighter_than_or() {
        assert!(holds("yes || no && no"));
        assert!(!holds("(yes || no) && no"));
        assert!(!holds("!yes && no"));
    }

    #[test]
    fn a_name_may_hold_angle_brackets_as_under_lit() {
        assert!("has-<cuda>&&!gcc>=5".parse::<Expression>().unwrap().holds(&vec!["has-<cuda>"]));
    }

    #[test]
    fn a_pattern_matches_a_whole_name() {
        assert!(holds("c++{{1[147]}}"));
        assert!(holds("{{clang|gcc}}-12"));
        assert!(!holds("gcc-{{1}}"));
    }

    #[test]
    fn errors_name_the_cause() {
        let error = |text: &str| text.parse::<Expression>().unwrap_err();
        assert_eq!(error("gcc &&"), "expected a feature name at the end");
        assert_eq!(error("gcc clang"), "expected `&&`, `||` or a comma at `clang`");
        assert_eq!(error("(gcc"), "expected `)` at the end");
        assert!(error("{{(}}").contains("invalid regular expression"));
        assert!(error(&"(".repeat(100_000)).contains("nested more than"));
    }

    /// An expression's text, with the value that it must have.
    fn expressions() -> impl Strategy<Value = (String, bool)> {
        let leaf = any::<bool>().prop_map(|value| (if value { "yes" } else { "no" }.to_string(), value));
        leaf.prop_recursive(5, 32, 2, |inner| {
            prop_oneof![
                inner.clone().prop_map(|(text, value)| (format!("!{text}"), !value)),
                (inner.clone(), inner.clone()).prop_map(|(a, b)| (format!("({} &&{})", a.0, b.0), a.1 && b.1)),
                (inner.clone(), inner).prop_map(|(a, b)| (format!("( {}||\t{} )", a.0, b.0), a.1 || b.1)),
            ]
        })
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn evaluates_as_boolean_logic((text, value) in expressions()) {
            prop_assert_eq!(holds(&text), value);
        }

        #[test]
        fn a_dangling_operator_is_always_refused(text in "[a-c!&|(){}. é]{0,20}") {
            prop_assert!((text + " &&").parse::<Expression>().is_err());
        }
    }
}
