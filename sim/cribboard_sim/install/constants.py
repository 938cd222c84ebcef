"""Writes the firmware's constants out where they are used, so that their names take no heap.

A constant is a name in capitals that a module sets, at its top level, to a number or a short word.
Every line keeps its number.
"""

import ast
from collections.abc import Collection, Iterator, Mapping
from functools import cache

Constant = int | str
Edit = tuple[ast.stmt | ast.expr, str]

_LONGEST_SHARED = 10  # CircuitPython keeps one copy of a string up to this long


class Folding:
    """`sources` are by module name. The `public` modules keep all of their names."""

    def __init__(self, sources: Mapping[str, bytes], public: Collection[str]) -> None:
        self._sources, self._public = sources, public
        self._trees = {module: ast.parse(source, module) for module, source in sources.items()}
        self._by_name_only = {name for tree in self._trees.values() for name in self._hidden(tree)}
        self.constants = cache(self._constants)

    def folded(self, module: str) -> bytes:
        lines = self._sources[module].splitlines(keepends=True)
        edits = sorted(self._edits(module), key=lambda edit: (edit[0].lineno, edit[0].col_offset))
        for node, text in reversed(edits):
            first, end = node.lineno - 1, node.end_lineno or node.lineno
            rest = lines[end - 1][node.end_col_offset :]
            line = lines[first][: node.col_offset] + text.encode() + rest
            lines[first:end] = [line] + [b"\n"] * (end - first - 1)
        return b"".join(lines)

    def _modules_in(self, tree: ast.Module) -> dict[str, str]:
        """Those of ours that it imports whole, by what it calls them."""
        return {
            alias.asname or alias.name: f"{node.module}.{alias.name}"
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
            if f"{node.module}.{alias.name}" in self._trees
        }

    def _hidden(self, tree: ast.Module) -> Iterator[str]:
        """Names that are used where a value cannot be put: in an f-string, or on some object."""
        modules = self._modules_in(tree)
        for node in ast.walk(tree):
            if isinstance(node, ast.FormattedValue):
                yield from (getattr(n, "id", "") or getattr(n, "attr", "") for n in ast.walk(node))
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) not in modules:
                yield node.attr

    def _constants(self, module: str) -> dict[str, Constant]:
        """Those that it sets or imports."""
        known: dict[str, Constant] = {}
        for node in ast.walk(self._trees[module]):
            if isinstance(node, ast.ImportFrom) and node.module in self._trees:
                for alias in node.names:
                    if alias.name.isupper() and alias.name in self.constants(node.module):
                        known[alias.asname or alias.name] = self.constants(node.module)[alias.name]
        for statement in self._trees[module].body:
            known |= self._set_by(statement, known)
        return known

    def _set_by(self, statement: ast.stmt, known: dict[str, Constant]) -> dict[str, Constant]:
        """Nothing, unless all that it sets are constants."""
        if not isinstance(statement, ast.Assign):
            return {}
        values: dict[str, Constant] = {}
        try:
            exec(ast.unparse(statement), {"__builtins__": {"range": range}, **known}, values)
        except NameError:  # it rests on something that is no constant
            return {}
        for name, value in values.items():
            small = type(value) is int or (type(value) is str and len(value) <= _LONGEST_SHARED)
            if not (small and name.isupper()) or name in self._by_name_only:
                return {}
        return values

    def _edits(self, module: str) -> Iterator[Edit]:
        tree, known = self._trees[module], self.constants(module)
        modules, private = self._modules_in(tree), module not in self._public
        foldable = self._trees.keys() - (() if private else self._public)
        unvisited: list[ast.AST] = []
        for statement in tree.body:
            if private and self._set_by(statement, known):
                yield statement, "pass"
            else:
                unvisited.append(statement)
        while unvisited:
            match node := unvisited.pop():
                case ast.Name(name, ast.Load()) if name in known:
                    yield node, f"({known[name]!r})"
                case ast.Attribute(ast.Name(owner), name) if owner in modules:
                    if name in self.constants(modules[owner]):
                        yield node, f"({self.constants(modules[owner])[name]!r})"
                case ast.ImportFrom(source, aliases) if source in foldable:
                    left = [ast.unparse(a) for a in aliases if (a.asname or a.name) not in known]
                    yield node, f"from {source} import {', '.join(left)}" if left else "pass"
                case _:
                    unvisited += ast.iter_child_nodes(node)
