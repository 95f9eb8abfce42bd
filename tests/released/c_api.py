#!/usr/bin/env python3
"""Checks that the C headers still say all that a released version's did.

c_api.py INCLUDE_DIR            lists their facts, one a line; a release's list is made this way
c_api.py INCLUDE_DIR LIST...    fails unless every line of each list is still among them
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

BODY = re.compile(r"(?:typedef )?(struct|enum) (\w*) ?\{(.*?)\} ?\w*;")


def without_parameter_names(declaration: str) -> str:
    """Renaming a parameter breaks no caller."""
    head, parameters = declaration.rsplit("(", 1)
    return f"{head}({re.sub(r'(?<=[ *])[a-z_0-9]+(?=[,)[])', '', parameters)}".replace(" ,", ",").replace(" )", ")")


def fields(body: str) -> Iterator[str]:
    for declaration in filter(None, map(str.strip, body.split(";"))):
        if declaration.endswith(")"):
            yield without_parameter_names(declaration)
            continue
        first, *others = declaration.split(", ")
        yield first
        base = first.rsplit(" ", 1)[0]
        yield from (f"{base} {other}" for other in others)


def constants(body: str) -> Iterator[tuple[str, str]]:
    following = "0"
    for entry in filter(None, map(str.strip, body.split(","))):
        name, _, given = entry.partition(" = ")
        value = given or following
        if shift := re.fullmatch(r"(\d+) << (\d+)", value):
            value = str(int(shift[1]) << int(shift[2]))
        following = str(int(value) + 1) if value.isdigit() else f"{value} + 1"
        yield name, value


def declared(header: Path) -> Iterator[str]:
    text = re.sub(r"//.*", "", header.read_text(encoding="utf-8"))
    yield from (f"#include <{name}>" for name in re.findall(r"#include <(.*)>", text))
    yield from (f"#define {name}" for name in re.findall(r"#define (BT_\w+)", text))
    text = " ".join(re.sub(r"(?m)^#(.*\\\n)*.*|BT_(BEGIN|END)_DECLS", "", text).split())
    for kind, tag, body in BODY.findall(text):
        if kind == "struct":
            yield from (f"struct {tag} field {place}: {field}" for place, field in enumerate(fields(body)))
        else:
            yield from (f"enum {tag + ' ' if tag else ''}{name} = {value}" for name, value in constants(body))
    yield from (f"typedef {name}" for name in re.findall(r"\} (\w+);", text))
    for declaration in filter(None, map(str.strip, BODY.sub("", text).split(";"))):
        yield without_parameter_names(declaration) if declaration.endswith(")") else declaration


def visible(folder: Path, name: str) -> set[str]:
    """What a program gets by including one header. A declaration may move to a header that this one includes."""
    facts = set(declared(folder / name)) if (folder / name).exists() else set()
    included = (fact[len("#include <") : -1] for fact in facts if fact.startswith("#include <bricktrace/"))
    return facts.union(*[visible(folder, other) for other in included])


def main(folder: Path, lists: list[Path]) -> int:
    headers = sorted(path.name for path in (folder / "bricktrace").glob("*.h"))
    if not lists:
        for header in headers:
            print(*dict.fromkeys(f"{header}: {fact}" for fact in declared(folder / "bricktrace" / header)), sep="\n")
        return 0
    current = {f"{header}: {fact}" for header in headers for fact in visible(folder, f"bricktrace/{header}")}
    broken = [line for path in lists for line in path.read_text(encoding="utf-8").splitlines() if line not in current]
    for line in broken:
        print(f"No longer true: {line}")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]]) if len(sys.argv) > 1 else __doc__)
