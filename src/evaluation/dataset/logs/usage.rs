//! Providers' counts of tokens, as [`Tokens`].

use serde_json::Value;

use crate::analysis::trace::Tokens;
pub use crate::evaluation::dataset::amounts::count;

/// A count that one of them lacks adds nothing.
pub fn sum(one: Tokens, other: Tokens) -> Tokens {
    let add = |one: Option<u64>, other: Option<u64>| [one, other].into_iter().flatten().reduce(u64::saturating_add);
    Tokens {
        input: add(one.input, other.input),
        cached_input: add(one.cached_input, other.cached_input),
        output: add(one.output, other.output),
    }
}

fn first(usage: &Value, pointers: &[&str]) -> Option<u64> {
    pointers.iter().find_map(|pointer| count(usage.pointer(pointer)?))
}

/// `base` with those of the other fields that are present.
pub fn plus(base: Option<u64>, others: &[&Value]) -> Option<u64> {
    base.map(|base| others.iter().filter_map(|other| count(other)).fold(base, u64::saturating_add))
}

/// Reads the spellings of OpenAI, Anthropic, Codex, OpenHands and ATIF. A count of the prompt without one of cache reads
/// means that there were none.
pub fn tokens(usage: &Value) -> Tokens {
    // Only Anthropic leaves what is cached out of the prompt's count.
    let apart = [&usage["cache_read_input_tokens"], &usage["cache_creation_input_tokens"]];
    let input = count(&usage["prompt_tokens"]).or(plus(count(&usage["input_tokens"]), &apart));
    let cached = [
        "/prompt_tokens_details/cached_tokens",
        "/input_tokens_details/cached_tokens",
        "/cache_read_input_tokens",
        "/cached_input_tokens",
        "/cache_read_tokens",
        "/cached_tokens",
        "/cached",
    ];
    Tokens {
        input,
        cached_input: input.map(|_| first(usage, &cached).unwrap_or(0)),
        output: first(usage, &["/completion_tokens", "/output_tokens"]),
    }
}
