"""Measures `locscope omissions` on merged commits: false alarms on whole ones, and recall with one file dropped.

usage: python3 -m benches.omissions.commits LOCSCOPE REPOSITORY REVISION SUFFIXES COUNT

SUFFIXES is a list such as .c,.h.
"""

import json
import re
import subprocess
import sys
from collections import Counter
from typing import Any

Row = dict[str, Any]
MOST_DROPPED = 3


def run(*command: str, stdin: bytes = b"") -> bytes:
    return subprocess.run(command, input=stdin, capture_output=True, check=True).stdout


def parameters(signature: str, name: str) -> list[str]:
    """The text between the brackets after the name, cut at its own commas."""
    match = re.search(re.escape(name) + r"\s*(<.*?>)?\(", signature)
    depth, parts = 0, [""]
    for character in signature[match.end() :].replace("->", "").replace("<-", "") if match else "":
        depth += (character in "([{<") - (character in ")]}>")
        if depth < 0:
            break
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip() not in ("", "void")]


def type_names(parts: list[str]) -> list[list[str]]:
    """Capitalized words, so that a renamed parameter or a new lifetime is no change."""
    return [re.findall(r"\b[A-Z]\w*", part) for part in parts]


def kind_of_update(path: str, diff: str, apis: list[Row]) -> str | None:
    """Why the file had to change, judged by names in its diff and never by the graph."""
    removed, added = ("\n".join(line for line in diff.splitlines() if line.startswith(sign)) for sign in "-+")
    own = {api["name"] for api in apis if api["path"] == path}
    kinds = set()
    for api in apis:
        name, status = api["name"], api["status"]
        if api["kind"] != "function" or api["path"] == path:
            continue
        call = rf"\b{re.escape(name)}\("
        if name in own:
            continue
        if status == "deleted" and re.search(call, removed) and not re.search(call, added):
            kinds.add("removed")
        elif status == "modified" and re.search(call, removed):
            old, new = (parameters(api[key], name) for key in ("old_signature", "signature"))
            if len(old) != len(new) and not any("=" in part or part.startswith("*") for part in set(new) - set(old)):
                kinds.add("count")
            elif len(old) == len(new) and type_names(old) != type_names(new):
                kinds.add("types")
    if any(api["path"] == path and implements(api, apis) for api in apis):
        kinds.add("implementer")
    return next((kind for kind in ("implementer", "removed", "count", "types") if kind in kinds), None)


def implements(method: Row, apis: list[Row]) -> bool:
    """Whether it comes or changes in step with a namesake that has no body, in another file."""
    return method["kind"] == "function" and any(
        (other["name"], other["status"]) == (method["name"], method["status"])
        and other["path"] != method["path"]
        and other.get("needs_implementers")
        and not method.get("needs_implementers")
        and not method["has_new_class"]
        for other in apis
    )


def mark_abstract(apis: list[Row], repository: str, commit: str) -> None:
    new_classes = {api["id"] for api in apis if api["kind"] == "class" and api["status"] == "added"}
    new_names = {name.split("::")[1] for name in new_classes}
    for api in apis:
        api["has_new_class"] = api["id"].split("::")[1].split("(")[0].rpartition(".")[0] in new_names
        if api["kind"] != "function" or api["status"] == "deleted" or api["has_new_class"]:
            continue
        text = run("git", "-C", repository, "show", f"{commit}:{api['path']}").decode(errors="replace")
        last_line = re.sub(r"\s+", "", api["signature"].splitlines()[-1])
        ends_at_once = last_line + ";" in re.sub(r",?\s*\)", ")", text).replace(" ", "").replace("\n", "")
        is_in_interface = api["path"].endswith(".go") and not api["signature"].startswith("func")
        is_abstract = is_in_interface or "abstractmethod" in api["signature"]
        api["needs_implementers"] = is_abstract or ends_at_once and api["path"].endswith((".java", ".rs"))


def measure(locscope: str, repository: str, commit: str, suffixes: tuple[str, ...], totals: Counter[str]) -> None:
    def ask(*words: str, patch: bytes = b"") -> Row:
        return dict(json.loads(run(locscope, *words, "--repo", repository, "--json", stdin=patch)))

    def diff(*paths: str) -> bytes:
        return run("git", "-C", repository, "diff", "--no-renames", f"{commit}^", commit, "--", *paths)

    span = f"{commit}^..{commit}"
    footprint, findings = ask("oracle", span), ask("omissions", span)["findings"]
    totals.update(commits=1, changed_functions=len(footprint["functions"]), false_alarms=len(findings))
    for finding in findings:
        print(f"{commit[:10]} alarm {finding['path']}:{finding['line']}: {finding['evidence']}", file=sys.stderr)
    apis = ask("guide", span, "--private", "--roles", "all", "--no-docs")["apis"]
    mark_abstract(apis, repository, commit)
    edited = [file["path"] for file in footprint["files"] if file["status"] == "modified"]
    kinds = {p: kind_of_update(p, diff(p).decode(errors="replace"), apis) for p in edited if p.endswith(suffixes)}
    for path, kind in [(path, kind) for path, kind in kinds.items() if kind][:MOST_DROPPED]:
        rest = ask("omissions", "-", "--base", f"{commit}^", patch=diff(".", f":(exclude){path}"))["findings"]
        is_found = any(finding["path"] == path for finding in rest)
        totals.update({f"dropped_{kind}": 1, f"found_{kind}": is_found})
        if not is_found:
            print(f"{commit[:10]} unseen {kind} {path}", file=sys.stderr)


def main(locscope: str, repository: str, revision: str, suffixes: str, count: str) -> None:
    wanted, totals = tuple(suffixes.split(",")), Counter[str]()
    globs = [f"*{suffix}" for suffix in wanted]
    commits = run("git", "-C", repository, "rev-list", "--no-merges", "-n", count, revision, "--", *globs)
    for commit in commits.decode().split():
        try:
            measure(locscope, repository, commit, wanted, totals)
        except subprocess.CalledProcessError as error:
            totals.update(failed=1)
            print(f"{commit[:10]} failed: {error.stderr.decode(errors='replace')[-200:]}", file=sys.stderr)
    print(json.dumps(totals, sort_keys=True))


if __name__ == "__main__":
    main(*sys.argv[1:])
