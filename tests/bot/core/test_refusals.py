"""A refusal may be read in a browser, so none in the source is written in Discord's markup."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[3]
MARKUP = re.compile(r"\*\*|`|<[#@]|<t:|\]\(")
#: What gives a name, a mention or a link in markup.
MARKING = {"safe", "mention", "mention_in", "marked_up", "shown"}


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def walk(trees, kind):
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]


def written(node, assigned):
    """The node's parts, and those of whatever its names are assigned."""
    for part in ast.walk(node):
        yield part
        if isinstance(part, ast.Name):
            for value in assigned.pop(part.id, ()):
                yield from written(value, assigned)


def assignments(*nodes):
    found = {}
    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            found.setdefault(node.targets[0].id, []).append(node.value)
    return found


def test_no_refusal_is_written_in_markup():
    paths = [path for top in ("bot", "cogs") for path in (ROOT / top).rglob("*.py")]
    trees = {path: ast.parse(path.read_text(encoding="utf-8")) for path in paths}
    classes = walk(trees.values(), ast.ClassDef)
    kinds = {"Refusal"} | {c.name for c in classes if "Refusal" in map(name_of, c.bases)}
    checked, marked = 0, set()
    for path, tree in trees.items():
        for scope in walk([tree], ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            made = [call for call in walk([scope], ast.Call) if name_of(call.func) in kinds]
            if isinstance(scope, ast.ClassDef):
                made = walk([scope], ast.Call) if scope.name in kinds else []
            for call in made:
                checked += 1
                for part in written(call, assignments(*tree.body, *ast.walk(scope))):
                    words = part.value if isinstance(part, ast.Constant) else ""
                    if MARKUP.search(str(words)) or name_of(part) in MARKING:
                        marked.add(f"{path.relative_to(ROOT)}:{part.lineno}")
    assert checked > 200
    assert sorted(marked) == []
