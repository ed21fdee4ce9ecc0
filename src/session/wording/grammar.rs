//! Numbers, plurals and capitals.

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// `+1.5`, and never `-0.0`.
pub(crate) fn luck(hits: f64) -> String {
    format!("{:+.1}", (hits * 10.0).round() / 10.0 + 0.0)
}

/// `1 shot`, `2 shots`.
pub(crate) fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn capital(text: &impl ToString) -> String {
    let text = text.to_string();
    let mut chars = text.chars();
    chars.next().map_or_else(String::new, |first| first.to_uppercase().chain(chars).collect())
}

/// An error's cause as a sentence of its own.
pub(crate) fn sentence(cause: &impl ToString) -> String {
    format!("{}.", capital(cause))
}

/// `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
