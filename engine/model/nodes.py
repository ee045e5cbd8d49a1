"""A script's tree of nodes: declaring one, walking it, and encoding it as text that a fact can carry."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import MISSING, Field, dataclass, fields, replace
from functools import lru_cache
from typing import Any, ClassVar, TypeVar, dataclass_transform

_CLASSES: dict[str, type["Node"]] = {}
_DEFAULTS: dict[type["Node"], dict[str, Any]] = {}
_Class = TypeVar("_Class")
_Wanted = TypeVar("_Wanted")


class Node:
    """One part of a script. Stored facts name these classes and their fields, so neither is ever renamed or removed."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    @property
    def memory(self) -> str:
        """What facts must keep for its sake, which a match with no such card does without."""
        return ""

    def __init_subclass__(cls) -> None:
        _CLASSES[cls.__name__] = cls


@dataclass_transform(frozen_default=True, eq_default=False)
def node(cls: type[_Class]) -> type[_Class]:
    """Makes a node's class a frozen dataclass. Nodes compare by identity, since two equal phrases are two choices."""
    return dataclass(frozen=True, eq=False)(cls)


def defaults(cls: type[Node]) -> dict[str, Any]:
    """Each field that is given to the class, with its default or MISSING."""
    if cls not in _DEFAULTS:
        _DEFAULTS[cls] = {each.name: each.default for each in fields(cls) if each.init}
    return _DEFAULTS[cls]


def walk(tree: object) -> Iterator[Node]:
    """Every node of a tree or of a tuple of trees, parents first."""
    return iter(_nodes_in((tree,)))


def _nodes_in(trees: Iterable[object]) -> list[Node]:
    found: list[Node] = []
    for tree in filter(None, trees):
        if isinstance(tree, Node):
            found += _nodes_of(tree)
        elif isinstance(tree, tuple):
            found += _nodes_in(tree)
    return found


@lru_cache(maxsize=512)
def _nodes_of(tree: Node) -> tuple[Node, ...]:
    """Kept, since a script never changes and each check goes through all of it."""
    return (tree, *_nodes_in([getattr(tree, name) for name in defaults(type(tree))]))


def within(tree: object, cls: type[_Wanted]) -> list[_Wanted]:
    """Every node of this class in the tree."""
    return [each for each in _nodes_in((tree,)) if isinstance(each, cls)]


def rewritten(tree: Any, rewrite: Callable[[Node], Node | None]) -> Any:
    """A copy of the tree with what `rewrite` gives in place of each node. For None, it goes on into that node."""
    if isinstance(tree, tuple):
        return tuple(rewritten(each, rewrite) for each in tree)
    if not isinstance(tree, Node):
        return tree
    parts = ((name, getattr(tree, name)) for name in defaults(type(tree)))
    return rewrite(tree) or replace(tree, **{name: rewritten(part, rewrite) for name, part in parts})


def _plain(tree: object) -> object:
    if isinstance(tree, tuple):
        return [_plain(each) for each in tree]
    if not isinstance(tree, Node):
        return tree
    plain: dict[str, object] = {"is": type(tree).__name__}
    for name, default in defaults(type(tree)).items():
        value = getattr(tree, name)
        if default is MISSING or value != default:
            plain[name] = _plain(value)
    return plain


def _built(plain: object) -> Any:
    if isinstance(plain, list):
        return tuple(map(_built, plain))
    if not isinstance(plain, dict):
        return plain
    return _CLASSES[plain["is"]](**{name: _built(value) for name, value in plain.items() if name != "is"})


def encode(tree: object) -> str:
    """A tree as JSON text. Fields with their default are left out, so one added later changes no stored text."""
    return json.dumps(_plain(tree), ensure_ascii=False, separators=(",", ":"))


@lru_cache(maxsize=1024)
def decode(text: str) -> Any:
    return _built(json.loads(text))
