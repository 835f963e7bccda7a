"""A three-way merge of a scenario's values, for a file that two editors have changed."""

from typing import Any

from rogueboard.scenarios.editing.toml_text import is_same


def merge(base: Any, ours: Any, theirs: Any) -> Any:
    """Return `theirs` with the changes that led from `base` to `ours`. Where both changed one thing, theirs wins.

    None stands for a key that is absent.
    """
    if is_same(base, theirs):
        return ours
    if is_same(base, ours) or is_same(ours, theirs):
        return theirs
    if isinstance(ours, dict) and isinstance(theirs, dict):
        base = base if isinstance(base, dict) else {}
        merged = {key: merge(base.get(key), ours.get(key), theirs.get(key)) for key in theirs | ours}
        return {key: value for key, value in merged.items() if value is not None}
    sides = base, ours, theirs
    if all(isinstance(side, str) and "\n" in side for side in sides) and len(base) == len(ours) == len(theirs):
        return "".join(our if old == their else their for old, our, their in zip(*sides, strict=True))  # A layout
    if all(isinstance(side, list) and all(isinstance(entry, dict) for entry in side) for side in sides):
        return _merge_lists(base, ours, theirs)
    return theirs


def _merge_lists(base: list[Any], ours: list[Any], theirs: list[Any]) -> list[Any]:
    """Merge lists of tables, entry by entry if neither side has removed any."""
    shared = len(base)
    if min(len(ours), len(theirs)) >= shared:
        added = [entry for entry in ours[shared:] if entry not in theirs[shared:]]
        return [*map(merge, base, ours, theirs), *theirs[shared:], *added]
    kept = [entry for entry in theirs if entry in ours or entry not in base]
    return kept + [entry for entry in ours if entry not in base and entry not in kept]
