//! The XML that `INFO` answers with.

use quick_xml::events::Event;

/// Beyond this, reading a document could overflow the stack.
const DEEPEST: usize = 64;

/// Each leaf has its path of elements. Leaves that follow each other share the elements that their paths begin with, and
/// what follows a `#` in a name only tells two namesakes apart.
pub fn write(root: &str, leaves: impl IntoIterator<Item = (String, String)>) -> String {
    let (mut xml, mut open) =
        (String::from("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"), Vec::<String>::new());
    let line =
        |xml: &mut String, depth: usize, text: String| xml.extend(["   ".repeat(depth), text, "\n".into()]);
    let tag = |name: &str| name.split('#').next().unwrap_or_default().to_owned();
    let close_to = |xml: &mut String, open: &mut Vec<String>, depth: usize| {
        while let Some(name) = (open.len() > depth).then(|| open.pop()).flatten() {
            line(xml, open.len(), format!("</{}>", tag(&name)));
        }
    };
    for (path, text) in leaves {
        let mut names = Vec::from_iter([root].into_iter().chain(path.split('/')));
        let leaf = names.pop().unwrap_or_default();
        let shared = open.iter().zip(&names).take_while(|(open, name)| open == name).count();
        close_to(&mut xml, &mut open, shared);
        for name in &names[shared..] {
            line(&mut xml, open.len(), format!("<{}>", tag(name)));
            open.push((*name).into());
        }
        // XML 1.0 has no way to write these.
        let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}");
        line(&mut xml, open.len(), format!("<{leaf}>{}</{leaf}>", quick_xml::escape::escape(text)));
    }
    close_to(&mut xml, &mut open, 0);
    xml
}

pub(crate) fn is_shallow(xml: &str) -> bool {
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(xml), 0usize);
    while depth <= DEEPEST {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) | Err(_) => return true,
            Ok(_) => {}
        }
    }
    false
}
