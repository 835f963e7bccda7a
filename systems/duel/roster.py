"""The fighters of a scenario: the six pieces, and then those of its own."""

import difflib

from rogueboard.systems.board.components import PIECES
from rogueboard.systems.board.pieces.kinds import check_name
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.duel.settings import MAX_OWN_FIGHTERS, DuelSettings, FighterTable

_NOT_INHERITED = {"like", "look", "role"}
_MISSPELLING_SIMILARITY = 0.75


def read_fighters(settings: DuelSettings) -> list[str]:
    """Return the fighters' names in the order of their kits, and fill in what new ones inherit. Raises SettingError."""
    own = [name for name in settings.fighter if name not in PIECES]
    if len(own) > MAX_OWN_FIGHTERS:
        raise SettingError("fighter", f"there are {len(own)} new fighters, and the limit is {MAX_OWN_FIGHTERS}")
    for name in PIECES:
        if settings.fighter[name].like:
            raise SettingError(f"fighter.{name}.like", "only a new fighter starts from another")
    for name in own:
        check_name(f"fighter.{name}", name)
        table = settings.fighter[name]
        if table.like is None:
            _refuse_misspelling(name, settings)
            table.like = table.look if table.look in PIECES else "pawn"  # type: ignore[assignment]
        for key in FighterTable.model_fields.keys() - table.model_fields_set - _NOT_INHERITED:
            setattr(table, key, getattr(settings.fighter[table.like or ""], key))
    return [*PIECES, *own]


def _refuse_misspelling(name: str, settings: DuelSettings) -> None:
    """Raise SettingError if nothing uses the fighter, and its name is close to a usual one's."""
    units = [*settings.piece.values(), *dict(settings).get("enemy", {}).values()]
    is_used = name in (settings.duel.white, settings.duel.black, *settings.piece, *(unit.fighter for unit in units))
    for close in difflib.get_close_matches(name, () if is_used else PIECES, 1, _MISSPELLING_SIMILARITY):
        raise SettingError(f"fighter.{name}", f"nothing uses it; did you mean {close}? If it is new, give it `like`")
