"""The private names that we take from libraries, which any upgrade of theirs may take away.

An override of one that has gone would never run, and nothing else would say so.
"""

import ast
import inspect
import re
from functools import cache
from importlib import import_module

import psycopg
import pytest

from games.models import Game, Player
from klondike_site import paths

OURS = ("engine", "games", "klondike_site")
INHERITED = {
    "games.accounts.adapter.AccountAdapter": {"_get_login_attempts_cache_key"},
    "games.accounts.reset_tokens.ResetTokens": {"_make_hash_value"},
    "games.sessions.SessionStore": {"_validate_session_key"},
    "klondike_site.sqlite.base.DatabaseWrapper": {"_close", "_commit", "_rollback"},
}
"""What each class of ours overrides, or uses on itself."""
REACHED = {
    "_default_manager": Game,
    "_meta": Game,
    "_password": Player(),
    "_state": Game(),
    "_WaitTimeout": psycopg.errors,
}
"""What we import or use on other objects, with something that must have it."""
OF_NAMED_TUPLES = {"_asdict", "_fields", "_make", "_replace"}


@cache
def modules():
    files = (file for folder in OURS for file in (paths.ROOT / folder).rglob("*.py"))
    return {
        ".".join(file.relative_to(paths.ROOT).with_suffix("").parts).removesuffix(".__init__"): (
            ast.parse(file.read_text())
        )
        for file in files
    }


def is_private(name):
    return bool(re.fullmatch(r"_[A-Za-z]\w*", name))


def is_ours(module):
    return module.partition(".")[0] in OURS


def is_on_self(node):
    return isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("self", "cls", "super()")


def own_names(tree):
    """The private names that the code defines, or uses on `self`."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif is_on_self(node):
            names.add(node.attr)
    return set(filter(is_private, names)) - OF_NAMED_TUPLES


def names_in_library_bases(cls):
    """What they define, and what their methods set on an instance."""
    bases = [base for base in cls.__mro__ if not is_ours(base.__module__)]
    methods = [it for base in bases for it in vars(base).values() if inspect.isfunction(it)]
    return {name for base in bases for name in vars(base)}.union(
        *(method.__code__.co_names for method in methods)
    )


def test_what_our_classes_inherit_is_still_there_and_all_listed():
    found = {}
    for module, tree in modules().items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and node.bases and (names := own_names(node)):
                cls = getattr(import_module(module), node.name)
                if taken := names & names_in_library_bases(cls):
                    found[f"{module}.{node.name}"] = taken
    assert found == INHERITED


def test_what_we_reach_for_is_all_listed():
    attributes, imported = set(), set()
    for node in (node for tree in modules().values() for node in ast.walk(tree)):
        if isinstance(node, ast.Attribute) and not is_on_self(node):
            attributes.add(node.attr)
        elif isinstance(node, ast.Call) and ast.unparse(node.func) in ("getattr", "setattr"):
            attributes.add(ast.unparse(node.args[1]).strip("'"))
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                path = f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".")
                imported.update([] if is_ours(path) else path.split("."))
    defined = set().union(*map(own_names, modules().values())) - set(REACHED)
    reached = (attributes - defined - OF_NAMED_TUPLES) | imported
    assert set(filter(is_private, reached)) == set(REACHED)


@pytest.mark.parametrize("name", REACHED)
def test_what_we_reach_for_is_still_there(name):
    assert hasattr(REACHED[name], name)
