//! The tool calls that a script of code mode makes. It is parsed and never run.
//!
//! A script is understood if it makes its calls one after another, unconditionally and with constant arguments. What
//! follows its last call may print their results in any way.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};
use tree_sitter::{Node, Parser};

const DEEPEST: usize = 50;
/// The bytes that a script may copy out of its constants, for each byte of its own.
const MOST_COPIES: usize = 16;
/// The functions that only format or print their arguments.
const PRINTERS: [&str; 4] = ["JSON.stringify", "String", "console.log", "text"];
/// The names by which code can reach a tool.
const WAYS_TO_TOOLS: [&str; 8] = ["Function", "constructor", "eval", "globalThis", "import", "self", "this", "tools"];

/// Each call's tool and argument, or `None` if the script is not understood.
pub fn calls_of(script: &str) -> Option<Vec<(String, Value)>> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_javascript::LANGUAGE.into()).expect("the grammar fits the library");
    let tree = parser.parse(script, None)?;
    if tree.root_node().has_error() {
        return None;
    }
    let budget = MOST_COPIES * script.len();
    let mut walk = Walk { script, constants: FxHashMap::default(), calls: Vec::new(), budget };
    let statements = parts(tree.root_node());
    let printing = statements.iter().rev().take_while(|it| !walk.reaches_tools(**it, 0)).count();
    for statement in &statements[..statements.len() - printing] {
        walk.statement(*statement)?;
    }
    Some(walk.calls)
}

fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| child.kind() != "comment").collect()
}

/// The value of an expression that is understood. It is `None` if only running the script would tell it.
type Constant = Option<Value>;

struct Walk<'s> {
    script: &'s str,
    constants: FxHashMap<&'s str, Constant>,
    calls: Vec<(String, Value)>,
    budget: usize,
}

impl<'s> Walk<'s> {
    fn text(&self, node: Node<'_>) -> &'s str {
        &self.script[node.byte_range()]
    }

    fn reaches_tools(&self, node: Node<'_>, depth: usize) -> bool {
        let is_escaped_name = node.kind() == "identifier" && self.text(node).contains('\\');
        depth > DEEPEST
            || is_escaped_name
            || WAYS_TO_TOOLS.contains(&self.text(node))
            || parts(node).into_iter().any(|part| self.reaches_tools(part, depth + 1))
    }

    fn statement(&mut self, node: Node<'_>) -> Option<()> {
        match node.kind() {
            "expression_statement" => _ = self.values(node, 0)?,
            "return_statement" if node.next_named_sibling().is_none() => _ = self.values(node, 0)?,
            "lexical_declaration" | "variable_declaration" => {
                for declarator in parts(node) {
                    let value = self.value(declarator.child_by_field_name("value")?, 0)?;
                    let target = declarator.child_by_field_name("name")?;
                    if self.reaches_tools(target, 0) {
                        return None;
                    } else if target.kind() == "identifier" {
                        self.constants.insert(self.text(target), value);
                    } else {
                        for part in parts(target) {
                            self.constants.insert(self.text(part), None);
                        }
                    }
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn values(&mut self, node: Node<'_>, depth: usize) -> Option<Vec<Constant>> {
        parts(node).into_iter().map(|part| self.value(part, depth + 1)).collect()
    }

    fn value(&mut self, node: Node<'_>, depth: usize) -> Option<Constant> {
        let field = |name: &str| node.child_by_field_name(name);
        Some(match node.kind() {
            _ if depth > DEEPEST => return None,
            "number" | "true" | "false" | "null" => serde_json::from_str(self.text(node)).ok(),
            "string" | "template_string" => self.string(node, depth)?.map(Value::from),
            "identifier" | "shorthand_property_identifier" => {
                let constant = self.constants.get(self.text(node))?.clone();
                self.budget = self.budget.checked_sub(constant.as_ref().map_or(0, |it| it.to_string().len()))?;
                constant
            }
            "parenthesized_expression" => self.values(node, depth)?.pop()?,
            "array" => self.values(node, depth)?.into_iter().collect::<Option<Vec<_>>>().map(Value::from),
            "object" => self.object(node, depth)?.map(Value::from),
            "member_expression" => self.value(field("object")?, depth + 1).map(|_| None)?,
            "binary_expression" if self.text(field("operator")?) == "+" => match &self.values(node, depth)?[..] {
                [Some(Value::String(left)), Some(Value::String(right))] => Some(format!("{left}{right}").into()),
                _ => None,
            },
            "await_expression" => self.awaited(*parts(node).first()?, depth + 1).map(|()| None)?,
            "call_expression" => match (self.text(field("function")?), field("arguments")?) {
                ("String.raw", text) if text.kind() == "template_string" && !self.text(text).contains("${") => {
                    Some(self.text(text).strip_prefix('`')?.strip_suffix('`')?.into())
                }
                (function, arguments) if PRINTERS.contains(&function) => self.values(arguments, depth).map(|_| None)?,
                _ => return None,
            },
            _ => return None,
        })
    }

    /// A call that is not awaited may be cancelled when the script ends.
    fn awaited(&mut self, call: Node<'_>, depth: usize) -> Option<()> {
        let function = self.text(call.child_by_field_name("function")?);
        let arguments = call.child_by_field_name("arguments").filter(|it| it.kind() == "arguments")?;
        match (function, &parts(arguments)[..]) {
            _ if depth > DEEPEST => None,
            ("Promise.all", [list]) if list.kind() == "array" => {
                parts(*list).into_iter().try_for_each(|call| self.awaited(call, depth + 1))
            }
            (_, [argument]) => {
                let tool = function.strip_prefix("tools.")?.to_owned();
                let argument = self.value(*argument, depth + 1)??;
                self.calls.push((tool, argument));
                Some(())
            }
            _ => None,
        }
    }

    fn object(&mut self, node: Node<'_>, depth: usize) -> Option<Option<Map<String, Value>>> {
        let mut fields = Vec::new();
        for part in parts(node) {
            let key = part.child_by_field_name("key").unwrap_or(part);
            let key = match key.kind() {
                "property_identifier" | "shorthand_property_identifier" => self.text(key).to_owned(),
                "string" => self.string(key, depth)??,
                _ => return None,
            };
            let value = self.value(part.child_by_field_name("value").unwrap_or(part), depth + 1)?;
            fields.push(value.map(|value| (key, value)));
        }
        Some(fields.into_iter().collect())
    }

    fn string(&mut self, node: Node<'_>, depth: usize) -> Option<Option<String>> {
        let mut pieces = Vec::new();
        for part in parts(node) {
            pieces.push(match (part.kind(), self.text(part)) {
                ("string_fragment", text) => Some(text.to_owned()),
                ("escape_sequence", text @ ("\\'" | "\\`" | "\\$")) => Some(text[1..].to_owned()),
                // The other common escapes are those of JSON.
                ("escape_sequence", text) => serde_json::from_str(&format!("\"{text}\"")).ok(),
                ("template_substitution", _) => {
                    self.values(part, depth)?.pop()?.and_then(|it| Some(it.as_str()?.to_owned()))
                }
                _ => return None,
            });
        }
        Some(pieces.into_iter().collect())
    }
}
