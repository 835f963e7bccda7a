"""The kinds of action that mods add: their declaration, their notation and their rows of `ModAction`."""

import re
from dataclasses import dataclass
from typing import Any

from rogueboard.ecs.jit.mod_functions import ModRule
from rogueboard.ecs.world import World

_BLANKS = "{piece}", "{source}", "{target}"
_MAX_NOTATION = 24
_RESERVED_WORDS = "pass", "resign", "resigns", "auto"


class ActionRule(ModRule):
    """The rule that plays one kind of action."""

    def __call__(self, w: World, /, *args: Any, **kwargs: Any) -> int:
        """Run the rule, and return 0. It is found by its index, and a rule that is called so must give a number."""
        super().__call__(w, *args, **kwargs)
        return 0


@dataclass
class ActionKind:
    """One kind of action. `key` is "mod/name", and `rule` is set by `Mod.plays`."""

    key: str
    notation: str
    text: str
    exposes_king: bool
    rule: ActionRule | None = None

    @property
    def title(self) -> str:
        """What players call it."""
        return self.key.partition("/")[2].replace("-", " ").capitalize()

    @property
    def blanks(self) -> tuple[bool, bool, bool]:
        """Whether it names a kind of piece, a source and a target."""
        piece, source, target = (blank in self.notation for blank in _BLANKS)
        return piece, source, target

    def count(self, kinds: int, sources: int, targets: int) -> int:
        """Return how many such actions there are, with so many choices for each blank."""
        has_piece, has_source, has_target = self.blanks
        return (kinds if has_piece else 1) * (sources if has_source else 1) * (targets if has_target else 1)


def checked_notation(notation: str) -> str:
    """Return the notation. Raises ValueError unless it gives each action one text, which no move has."""
    parts = re.split("[@:]", notation) if isinstance(notation, str) and len(notation) <= 2 * _MAX_NOTATION else [""]
    blanks = [part for part in parts if part in _BLANKS]
    words = [part for part in parts if part not in _BLANKS]
    if (
        not all(re.fullmatch(f"[a-z][a-z-]{{2,{_MAX_NOTATION}}}", word) for word in words)
        or len(blanks) != len(set(blanks))
        or not (words or "{piece}" in blanks)
        or parts[0] in (*_RESERVED_WORDS, "fought")
        or parts == ["{piece}"]
    ):
        raise ValueError(
            f"{notation!r} cannot be a notation; join {{piece}} or words of three or more small letters to"
            ' {source} and {target} with : or @, as in "{piece}@{target}" or "{source}:swap:{target}"'
        )
    return notation
