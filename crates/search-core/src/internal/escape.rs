//! Escaping users' text for XML and DOT, so that it is never read as markup.

use std::fmt::{self, Write};

/// The lines of `text`, without the characters that XML forbids or that a terminal would obey.
pub fn printable(text: impl fmt::Display) -> String {
    let safe = |symbol: char| match symbol {
        '\n' => symbol,
        '\t' => ' ',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if symbol.is_control() => char::REPLACEMENT_CHARACTER,
        _ => symbol,
    };
    text.to_string().replace("\r\n", "\n").trim_end_matches('\n').chars().map(safe).collect()
}

/// Prints as the content of an XML element or attribute.
#[derive(Clone, Copy, Debug)]
pub struct Xml<T>(pub T);

impl<T: fmt::Display> fmt::Display for Xml<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(&self.0).chars().try_for_each(|symbol| match symbol {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ => f.write_char(symbol),
        })
    }
}

/// Prints as a DOT label, quotes included.
#[derive(Clone, Copy, Debug)]
pub struct Dot<T>(pub T);

impl<T: fmt::Display> fmt::Display for Dot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Graphviz refuses a quoted string of more than 16,384 bytes, but joins several.
        const SYMBOLS_PER_STRING: usize = 2048;

        f.write_char('"')?;
        for (count, symbol) in printable(&self.0).chars().enumerate() {
            if count > 0 && count.is_multiple_of(SYMBOLS_PER_STRING) {
                f.write_str("\" + \"")?;
            }
            match symbol {
                '"' | '\\' => write!(f, "\\{symbol}"),
                '\n' => f.write_str("\\n"),
                // Graphviz reads entities in plain labels too.
                '&' => f.write_str("&amp;"),
                _ => f.write_char(symbol),
            }?;
        }
        f.write_char('"')
    }
}

/// The number of columns that a line takes in a fixed-width font.
pub fn columns(line: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(line)
}

#[cfg(test)]
mod tests {
    use super::{Dot, Xml, columns};

    #[test]
    fn wide_and_combining_characters_are_measured() {
        assert_eq!(["a", "e\u{301}", "数独", "ｱ", "⌛", "한"].map(columns), [1, 1, 4, 1, 2, 2]);
    }

    #[test]
    fn markup_and_control_characters_are_disarmed() {
        let text = "<a b=\"c\">'&lt;\\N\t\u{1b}[0m\0\r\nend\\\n";
        let xml = "&lt;a b=&quot;c&quot;&gt;&#39;&amp;lt;\\N \u{fffd}[0m\u{fffd}\nend\\";
        assert_eq!(Xml(text).to_string(), xml);
        let dot = "\"<a b=\\\"c\\\">'&amp;lt;\\\\N \u{fffd}[0m\u{fffd}\\nend\\\\\"";
        assert_eq!(Dot(text).to_string(), dot);
    }

    #[test]
    fn a_long_label_is_split_between_escapes() {
        let label = Dot("&".repeat(5000)).to_string();
        let parts = Vec::from_iter(label.trim_matches('"').split("\" + \""));
        assert!(parts.iter().all(|part| part.len() < 16_384 && part.ends_with(';')));
        assert_eq!(parts.concat(), "&amp;".repeat(5000));
    }
}
