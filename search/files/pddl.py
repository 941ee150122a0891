"""Blocks-world problems in PDDL, as blocks on a table. One move is two PDDL actions."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer

from search.errors import InputError
from search.files import grammar
from search.files.limits import MAX_PUZZLE_CHARACTERS, check_size
from search.files.native import ProblemFile
from search.files.source import Source
from search.kinds.blocks.limits import MAX_BLOCKS
from search.kinds.blocks.table import TableBlocks

# The `pddl` package is not used: after a syntax error it leaves tracebacks switched off for the whole process.
_GRAMMAR = r"""
start: "(" (WORD | start)* ")"
WORD: /[^\s();]+/
%ignore /\s+|;[^\n]*/
"""
_TABLE = ""
_TABLE_NAMES = ("table", "floor")
# Facts that follow from where the blocks are, or that don't bear on it.
_IMPLIED = ("handempty", "armempty", "emptyhand", "block", "clear", "=")
# An untyped problem says what its objects are with facts such as `(robot r)`.
_TYPES = ("block", "table", "floor", "hand", "arm", "robot", "agent", "gripper")

Supports = dict[str, str]  # What each block rests on.


class _Lists(Transformer):
    def start(self, items: list[Any]) -> list[Any]:
        return items


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Lists())


def read(source: Source) -> ProblemFile:
    check_size(len(source.text), MAX_PUZZLE_CHARACTERS)
    sections: dict[str, list[Any]] = {}
    for section in grammar.parse(_parser(), source):
        sections.setdefault(_head(section), []).extend(section[1:])
    if "domain" in sections:
        raise InputError("pddl-domain")
    for name in (":objects", ":init", ":goal"):
        if name not in sections:
            raise InputError("pddl-section", name=name)

    facts = list(_facts(sections[":init"] + sections[":goal"]))
    types = _types(sections[":objects"], facts)
    blocks, tables = _blocks(types, facts), {name.lower() for name, kind in types.items() if kind in _TABLE_NAMES}
    tables |= set(_TABLE_NAMES)
    if others := [name for name in types if name.lower() not in blocks.keys() | tables]:
        source.note("pddl-other-objects", names=", ".join(others))
    if len(blocks) > MAX_BLOCKS:
        raise InputError("block-count", count=len(blocks), limit=MAX_BLOCKS)
    start, goal = (_supports(sections[name], blocks, tables) for name in (":init", ":goal"))
    if loose := [block for block in blocks.values() if block not in start]:
        raise InputError("pddl-unplaced", name=loose[0])
    anywhere = tuple(sorted(block for block in blocks.values() if block not in goal))
    stacks = _stacks(goal | dict.fromkeys(anywhere, _TABLE))
    _check_clear([fact for fact in _facts(sections[":goal"]) if not _is_about(fact, tables)], blocks, stacks, anywhere)
    if anywhere:
        source.note("blocks-anywhere", names=", ".join(anywhere))
    title = " ".join(word for word in sections.get("problem", []) if isinstance(word, str))
    return ProblemFile(TableBlocks(_stacks(start), stacks, anywhere), title=title)


def _head(item: Any) -> str:
    """A list's first word, in lower case and without hyphens: `on-table` is `ONTABLE`."""
    word = item[0] if isinstance(item, list) and item and isinstance(item[0], str) else ""
    return word.lower().replace("-", "").replace("_", "")


def _types(objects: list[Any], facts: list[Any]) -> dict[str, str]:
    """Each object's type, by its name as declared. It is empty for one that has none."""
    types: dict[str, str] = {}
    waiting: list[str] = []
    for before, word in zip(["", *objects], objects, strict=False):
        if before == "-":
            types |= dict.fromkeys(waiting, str(word).lower().removeprefix("object"))
            waiting = []
        elif word != "-":
            waiting.append(str(word))
    said = {str(fact[1]).lower(): _head(fact) for fact in facts if _head(fact) in _TYPES and len(fact) == 2}
    return {name: kind or said.get(name.lower(), "") for name, kind in (types | dict.fromkeys(waiting, "")).items()}


def _blocks(types: dict[str, str], facts: list[Any]) -> dict[str, str]:
    """Each block's name as declared, by its name in lower case. A hand or a table is an object too."""
    placed = {str(fact[1]).lower() for fact in facts if _head(fact) in ("on", "ontable") and len(fact) > 1}
    hands = {str(word).lower() for fact in facts if _head(fact).endswith(("empty", "hand")) for word in fact[1:]}
    kinds = {"block", *(kind for name, kind in types.items() if name.lower() in placed)}
    others = hands.union(_TABLE_NAMES)
    return {name.lower(): name for name, kind in types.items() if kind in kinds and name.lower() not in others}


def _is_about(fact: Any, names: set[str]) -> bool:
    return isinstance(fact, list) and len(fact) == 2 and str(fact[1]).lower() in names


def _facts(items: list[Any]) -> Iterator[Any]:
    for item in items:
        if _head(item) == "and":
            yield from _facts(item[1:])
        elif item:
            yield item


def _block(word: Token, blocks: dict[str, str]) -> str:
    if word.lower() not in blocks:
        raise InputError("pddl-undeclared", name=word, line=word.line)
    return blocks[word.lower()]


def _supports(items: list[Any], blocks: dict[str, str], tables: set[str]) -> Supports:
    supports: Supports = {}
    for fact in _facts(items):
        head = _head(fact)
        if head in _IMPLIED or (head in _TYPES and len(fact) == 2):
            continue
        if (head, len(fact)) not in (("on", 3), ("ontable", 2)) or not all(isinstance(word, str) for word in fact):
            raise _unsupported(fact)
        block = _block(fact[1], blocks)
        below = _TABLE if head == "ontable" or fact[2].lower() in tables else _block(fact[2], blocks)
        if supports.get(block, below) != below:
            raise InputError("pddl-two-supports", name=block, line=fact[0].line)
        if below and block not in supports and below in supports.values():
            raise InputError("pddl-two-loads", name=below, line=fact[0].line)
        supports[block] = below
    return supports


def _unsupported(fact: Any) -> InputError:
    while isinstance(fact, list) and fact:
        fact = fact[0]
    return InputError("pddl-unsupported", name=fact or "()", **({"line": fact.line} if fact else {}))


def _stacks(supports: Supports) -> tuple[tuple[str, ...], ...]:
    above = {below: block for block, below in supports.items() if below}
    stacks = [[block] for block, below in sorted(supports.items()) if not below]
    for stack in stacks:
        while stack[-1] in above:
            stack.append(above[stack[-1]])
    if circle := set(supports).difference(*stacks):
        raise InputError("pddl-circle", name=min(circle))
    return tuple(map(tuple, stacks))


def _check_clear(
    goal: list[Any], blocks: dict[str, str], stacks: tuple[tuple[str, ...], ...], anywhere: tuple[str, ...]
) -> None:
    """A goal may call a block clear only if no other block is free to end on it."""
    for fact in goal:
        if _head(fact) != "clear":
            continue
        if len(fact) != 2 or not isinstance(fact[1], Token):
            raise _unsupported(fact)
        block = _block(fact[1], blocks)
        stack = next(stack for stack in stacks if block in stack)
        if stack[-1] != block or set(anywhere) - {stack[0]}:
            raise InputError("pddl-clear", name=block, line=fact[1].line)
