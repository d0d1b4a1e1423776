//! The words and numbers on a line.

/// What programs write for a value that is missing. A line with one of these is damaged data.
const MISSING: [&str; 5] = ["nan", "na", "n/a", "none", "null"];

/// Splits at white space, and at the punctuation that lists and spreadsheets put between values.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    // The last two are a space of no width, and the end of a file under DOS.
    const MARKS: [char; 10] = [',', ';', '|', '[', ']', '(', ')', '"', '\u{200b}', '\u{1a}'];
    text.split(|it: char| it.is_whitespace() || MARKS.contains(&it)).filter(|it| !it.is_empty())
}

/// A whole number, which may end in `.0`, as it does in a column of floats.
pub fn number(word: &str) -> Option<usize> {
    word.strip_suffix(".0").unwrap_or(word).parse().ok()
}

/// The index of a row or column that is written as a number counted from 1.
pub fn index(word: &str) -> Option<usize> {
    number(word)?.checked_sub(1)
}

/// Whether a line starts with a word, and has too few numbers to be a square or a row of tiles.
pub fn is_title(text: &str) -> bool {
    let mut words = text.split(':').flat_map(words);
    let mut numbers = words.clone().filter_map(number);
    let is_missing = |word: &str| MISSING.iter().any(|it| it.eq_ignore_ascii_case(word));
    !words.clone().any(is_missing)
        && words.next().is_some_and(|it| it.chars().take_while(|it| it.is_alphabetic()).count() > 1)
        && numbers.next().is_none_or(|it| it < 10_000 && numbers.next().is_none())
}
