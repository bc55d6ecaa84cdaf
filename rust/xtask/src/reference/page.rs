//! One class's page.

use anyhow::{Result, ensure};
use roxmltree::{Document, Node};

use super::markup::{link_to, markdown};

pub const INDEX: &str = "\
# Class reference

This is the help that F1 shows in the editor. `cargo xtask reference` writes it from the doc comments.

| Class | What it is |
|---|---|
";
const SECTIONS: [(&str, &str); 4] =
    [("member", "Properties"), ("method", "Methods"), ("signal", "Signals"), ("constant", "Constants")];

pub struct Page {
    pub brief: String,
    pub text: String,
}

impl Page {
    pub fn parse(xml: &str, classes: &[&str]) -> Result<Self> {
        let document = Document::parse(xml)?;
        let class = document.root_element();
        let help =
            |node: Option<Node>| markdown(node.and_then(|node| node.text()).unwrap_or_default(), classes);
        let (brief, base) = (help(child(class, "brief_description")), value(class, "inherits"));
        let mut text = format!(
            "# {}\n\nInherits [{base}]({}).\n\n{brief}\n\n{}\n",
            value(class, "name"),
            link_to(base, classes),
            help(child(class, "description"))
        );
        for (tag, title) in SECTIONS {
            // Those that override are the base class's, with another default.
            let entries =
                class.descendants().filter(|node| node.has_tag_name(tag) && !node.has_attribute("overrides"));
            for (number, entry) in entries.enumerate() {
                let (name, help) = (value(entry, "name"), help(child(entry, "description").or(Some(entry))));
                ensure!(!help.is_empty(), "{name} has no description");
                if number == 0 {
                    text += &format!("\n## {title}\n");
                }
                text += &format!("\n### {name}\n\n`{}`\n\n{help}\n", declaration(entry));
            }
        }
        Ok(Self { brief, text })
    }
}

fn declaration(entry: Node) -> String {
    let typed = |node: Node| {
        let default = node.attribute("default").map(|default| format!(" = {default}")).unwrap_or_default();
        format!("{}: {}{default}", value(node, "name"), type_of(node))
    };
    let parameters =
        entry.children().filter(|node| node.has_tag_name("param")).map(typed).collect::<Vec<_>>().join(", ");
    let name = value(entry, "name");
    match entry.tag_name().name() {
        "member" => format!("var {}", typed(entry)),
        "method" => {
            format!("func {name}({parameters}) -> {}", child(entry, "return").map_or("void".into(), type_of))
        }
        "signal" => format!("signal {name}({parameters})"),
        _ => format!("const {name} = {}", value(entry, "value")),
    }
}

/// As GDScript writes it.
fn type_of(node: Node) -> String {
    let name = value(node, "type");
    name.strip_suffix("[]").map_or(name.into(), |element| format!("Array[{element}]"))
}

fn child<'a, 'b>(node: Node<'a, 'b>, tag: &str) -> Option<Node<'a, 'b>> {
    node.children().find(|child| child.has_tag_name(tag))
}

fn value<'a>(node: Node<'a, '_>, attribute: &str) -> &'a str {
    node.attribute(attribute).unwrap_or_default()
}
