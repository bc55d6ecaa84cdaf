//! The help's BBCode, as Markdown.

const ENGINE: &str = "https://docs.godotengine.org/en/stable/classes/class_";

/// `classes` have pages beside this one. Any other is the engine's.
pub fn link_to(class: &str, classes: &[&str]) -> String {
    if classes.contains(&class) {
        format!("{class}.md")
    } else {
        format!("{ENGINE}{}.html", class.to_lowercase())
    }
}

pub fn markdown(help: &str, classes: &[&str]) -> String {
    let lines: Vec<_> = help.lines().filter(|line| !line.trim().is_empty()).collect();
    // The engine indents the text by its place in the XML, and code keeps what is beyond that.
    let indent = lines.first().map_or(0, |line| line.len() - line.trim_start_matches('\t').len());
    let help = lines
        .iter()
        .map(|line| line.strip_prefix(&"\t".repeat(indent)).unwrap_or(line))
        .collect::<Vec<_>>()
        .join("\n");
    let (mut text, mut rest) = (String::new(), help.as_str());
    while let Some((before, tag, after)) = rest
        .split_once('[')
        .and_then(|(before, rest)| rest.split_once(']').map(|(tag, after)| (before, tag, after)))
    {
        text += &before.replace('\n', " ");
        rest = after;
        match tag.split_once(' ').unwrap_or((tag, "")) {
            ("br", _) => text += "\n",
            ("b" | "/b", _) => text += "**",
            ("i" | "/i", _) => text += "*",
            (name @ ("code" | "codeblock"), _) => {
                let code;
                (code, rest) = after.split_once(&format!("[/{name}]")).unwrap_or((after, ""));
                text += &if name == "code" {
                    format!("`{code}`")
                } else {
                    format!("\n\n```gdscript\n{}\n```\n\n", code.trim_matches('\n'))
                };
            }
            (kind @ ("member" | "method" | "signal" | "constant"), name) => {
                let shown = if kind == "method" { format!("`{name}()`") } else { format!("`{name}`") };
                text += &match name.split_once('.') {
                    None => format!("[{shown}](#{})", name.to_lowercase()),
                    Some((class, member)) if classes.contains(&class) => {
                        format!("[{shown}]({class}.md#{})", member.to_lowercase())
                    }
                    Some((class, _)) => format!("[{shown}]({})", link_to(class, classes)),
                };
            }
            (class, "") if class.starts_with(char::is_uppercase) => {
                text += &format!("[{class}]({})", link_to(class, classes))
            }
            _ => text += &format!("\\[{tag}]"),
        }
    }
    text += &rest.replace('\n', " ");
    while text.contains("\n\n\n") {
        text = text.replace("\n\n\n", "\n\n");
    }
    text.trim().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_become_links() {
        let text = markdown(
            "\n\t\tSee [member a], [method Ours.b] and\n\t\t[Node3D], but not [0, 1].\n\t",
            &["Ours"],
        );
        assert_eq!(
            text,
            format!(
                "See [`a`](#a), [`Ours.b()`](Ours.md#b) and [Node3D]({ENGINE}node3d.html), but not \\[0, 1]."
            )
        );
    }

    #[test]
    fn code_stays_as_it_is() {
        let text = markdown(
            "\tUse [code]a[B][/code].[br][br][codeblock lang=gdscript]if a[B]:\n\t\tpass\n\t[/codeblock]",
            &[],
        );
        assert_eq!(text, "Use `a[B]`.\n\n```gdscript\nif a[B]:\n\tpass\n```");
    }
}
