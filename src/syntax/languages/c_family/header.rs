//! Tells a C++ header from a C one.

/// Whether some line opens as only C++ does. Lines under `#ifdef __cplusplus` count only if no code stands
/// elsewhere, as C headers have them too.
pub fn is_cpp(text: &str) -> bool {
    let mut guard_depth = 0;
    let mut in_comment = false;
    let mut in_struct = false;
    let mut is_continued = false;
    let (mut has_guarded_cpp, mut has_other_code) = (false, false);
    for line in text.lines().map(str::trim_ascii) {
        if in_comment || line.starts_with("/*") {
            in_comment = !line.contains("*/");
            continue;
        }
        in_comment = line.rfind("/*").is_some_and(|at| !line[at..].contains("*/") && !line[..at].contains(['"', '/']));
        let follows_backslash = std::mem::replace(&mut is_continued, line.ends_with('\\'));
        match line.strip_prefix('#').map(str::trim_ascii_start) {
            Some(directive) if directive.starts_with("if") => {
                let guards = directive.contains("__cplusplus") && !directive.starts_with("ifndef");
                guard_depth += usize::from(guard_depth > 0 || guards);
            }
            Some(directive) if directive.starts_with("endif") => guard_depth = guard_depth.saturating_sub(1),
            Some(directive) if directive.starts_with("el") => has_other_code |= guard_depth == 1,
            None if guard_depth > 0 => has_guarded_cpp = has_guarded_cpp || opens_as_cpp(line),
            None if !is_continued => {
                has_other_code |= !(follows_backslash || line.is_empty() || line.starts_with("//"));
                if opens_as_cpp(line) || in_struct && opens_method(line) {
                    return true;
                }
                let opens_struct = line.starts_with("struct ") && !line.contains(['(', ';', '=', '*', ',']);
                in_struct = opens_struct || in_struct && !line.contains('}');
            }
            _ => {}
        }
    }
    has_guarded_cpp && !has_other_code
}

fn opens_as_cpp(line: &str) -> bool {
    let (word, rest) =
        line.split_at(line.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count());
    let rest = rest.trim_ascii_start();
    let name_follows = rest.starts_with(|next: char| next.is_alphabetic() || next == '_');
    match word {
        "namespace" => name_follows || rest.starts_with('{'),
        "class" | "using" | "virtual" | "explicit" | "friend" => name_follows,
        "template" => rest.starts_with('<'),
        "public" | "private" | "protected" => rest == ":",
        "enum" if rest.starts_with("class ") => true,
        "struct" if rest.contains(" : ") && !rest.ends_with([';', ',']) => true,
        "" => false,
        _ => line.contains("::") && has_scoped_name(line),
    }
}

/// Among a struct's members, only a method has a body or `const` after its brackets.
fn opens_method(line: &str) -> bool {
    let code = line.split(['/', '"']).next().unwrap_or(line);
    !code.contains("struct") && !code.contains("union") && [") {", "){", ") const"].iter().any(|end| code.contains(end))
}

fn has_scoped_name(line: &str) -> bool {
    let code = line.split(['/', '"']).next().unwrap_or(line);
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    code.split_once("::").is_some_and(|(left, right)| left.ends_with(is_word) && right.starts_with(is_word))
}

#[cfg(test)]
mod tests {
    use super::is_cpp;

    #[test]
    fn only_unguarded_cpp_code_counts() {
        assert!(is_cpp("#pragma once\nnamespace db {\n}"));
        assert!(is_cpp("struct A {\n  std::string name;\n};"));
        assert!(is_cpp("struct A {\n  int size() { return 1; }\n};"));
        assert!(!is_cpp("struct a {\n  int (*f)(int);\n};\nstatic int g(void) {\n}"));
        assert!(!is_cpp("/* a\nclass of things */\nstruct a { int class; };"));
        assert!(!is_cpp("#ifdef __cplusplus\n#if X\n#endif\ntemplate <class T> T f();\n#endif\nint f(void);"));
    }

    #[test]
    fn guarded_code_counts_where_there_is_no_other() {
        assert!(is_cpp("// a\n#define LIST \\\n  X(a)\n\n#ifdef __cplusplus\nnamespace db {\n}\n#endif"));
        assert!(!is_cpp("#ifdef __cplusplus\nclass A {};\n#else\nstruct A { int new; };\n#endif"));
        assert!(!is_cpp("#ifdef __cplusplus\nextern \"C\" {\n}\n#endif"));
    }
}
