"""Cython: definitions from the compiler's own parser, with the lines of the tokens that it read for each.

The parser's nodes know neither the line of their name nor their last line, so its functions are wrapped to note those.
"""

import contextlib
import io
import sys
from collections.abc import Callable, Iterator
from typing import Any

from Cython.Compiler import Errors, Main, Nodes, Options, Parsing
from Cython.Compiler.Scanning import FileSourceDescriptor, PyrexScanner

LAYOUT = {"", "NEWLINE", "INDENT", "DEDENT", "EOF"}
FUNCTIONS = (Nodes.DefNode, Nodes.CFuncDefNode)
# The attribute that holds the members of each kind of class. It is `None` where the class is only announced.
MEMBERS = {
    Nodes.PyClassDefNode: "body",
    Nodes.CClassDefNode: "body",
    Nodes.CStructOrUnionDefNode: "attributes",
    Nodes.CppClassNode: "attributes",
    Nodes.CEnumDefNode: "items",
}
# The functions that read a whole statement, with its decorators.
READERS = ["p_statement", "p_cpp_class_attribute"]


class Scanner(PyrexScanner):  # type: ignore[misc]
    """Keeps the text and the line of each token that the parser has passed."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self.passed: list[tuple[str, int]] = []
        self.found: list[tuple[Any, int, int]] = []
        super().__init__(*arguments, **options)

    def next(self) -> None:
        if self.sy not in LAYOUT:
            self.passed.append((self.systring, self.position()[1]))
        super().next()


def noting(read: Callable[..., Any]) -> Callable[..., Any]:
    def wrapped(scanner: Any, *arguments: Any, **options: Any) -> Any:
        # The compiler also parses fragments of its own.
        if not isinstance(scanner, Scanner):
            return read(scanner, *arguments, **options)
        first = len(scanner.passed)
        node = read(scanner, *arguments, **options)
        scanner.found.append((node, first, len(scanner.passed)))
        return node

    return wrapped


def name_of(node: Any) -> str | None:
    if isinstance(node, Nodes.CFuncDefNode):
        declarator = node.declarator
        while not isinstance(declarator, Nodes.CNameDeclaratorNode):
            declarator = declarator.base
        return str(declarator.name)
    if isinstance(node, Nodes.DefNode):
        return str(node.name)
    if type(node) in MEMBERS and getattr(node, MEMBERS[type(node)]) is not None:
        name: str | None = node.as_name if isinstance(node, Nodes.CClassDefNode) else node.name
        return name
    return None


def parse(path: str, level: int) -> Scanner | None:
    """`None` if the parser stops. The errors that it reads past are not of syntax."""
    options = Options.CompilationOptions(Options.default_options)
    context = Main.Context([], Options.get_directive_defaults(), cpp=True, language_level=level, options=options)
    context.find_include_file = lambda *_: None
    source = FileSourceDescriptor(path)
    Errors.init_thread()
    try:
        with source.get_file_object() as file, contextlib.redirect_stderr(io.StringIO()):
            scope = type("Scope", (), {"included_files": []})
            scanner = Scanner(file, source, source_encoding=file.encoding, scope=scope, context=context)
            # Every branch of an `IF` is read, and no condition is evaluated.
            scanner.compile_time_eval = False
            Parsing.p_module(scanner, path.endswith(".pxd"), "module")
    except (Errors.CompileError, UnicodeDecodeError):
        return None
    return scanner


def definitions(scanner: Scanner) -> Iterator[tuple[str, str, int, int, int, bool]]:
    functions = [(first, end) for node, first, end in scanner.found if isinstance(node, FUNCTIONS)]
    for node, first, end in scanner.found:
        if name := name_of(node):
            tokens = scanner.passed[first:end]
            header = next(at for at, token in enumerate(tokens) if token[1] > last_line_of_decorators(node))
            word = "operator" if name.startswith("operator") and not name.isidentifier() else name
            line = next((line for text, line in tokens[header:] if text == word), tokens[header][1])
            is_local = any(start < first and end <= stop for start, stop in functions)
            kind = "function" if isinstance(node, FUNCTIONS) else "class"
            yield kind, name, line, tokens[0][1], tokens[-1][1], is_local


def last_line_of_decorators(node: Any) -> int:
    return max((decorator.pos[1] for decorator in getattr(node, "decorators", None) or []), default=0)


def main() -> None:
    for reader in READERS:
        setattr(Parsing, reader, noting(getattr(Parsing, reader)))
    for path in sys.stdin.read().splitlines():
        scanner = parse(path, 3) or parse(path, 2)
        print("file", path, "true" if scanner else "false", sep="\t")
        for kind, *fields, is_local in definitions(scanner) if scanner else []:
            print(kind, path, *fields, str(is_local).lower(), sep="\t")


if __name__ == "__main__":
    main()
