"""Puts a refused move into a player's words. The rules give the reason, and this fills in its sentence."""

import re
from collections.abc import Sequence
from typing import Protocol

from rogueboard.scenarios.text.messages import prompt_line
from rogueboard.scenarios.view import Event, Scene, Unit
from rogueboard.systems.board.geometry import tile_xy
from rogueboard.systems.board.reasons import REASONS, Refusal
from rogueboard.systems.board.refusals import NO_CASTLING
from rogueboard.systems.board.wording import pluralize, with_article
from rogueboard.systems.chess.legality_filter import UNSAFE_EFFECTS


class RulesQuery(Protocol):
    """The questions that an explanation puts to the rules. A refusal is None if the action is legal."""

    def move_refusal(self, source: str, target: str) -> Refusal | None:
        """Return why the move between two tiles is refused."""

    def could_reach(self, source: str, target: str) -> bool:
        """Return whether the piece could make the move, if neither check nor any spell or ban held it back."""

    def castling_refusal(self, king: str, long: bool) -> Refusal | None:
        """Return why the king on that tile may not castle."""

    def cast_refusal(self, caster: str | None, spell: str) -> Refusal | None:
        """Return why the spell is refused, with no aim. It is an ability's key, teleport or summon."""

    def abilities_triggered_by(self, source: str, target: str) -> list[Event]:
        """Return the abilities that a pseudo-legal move would fire."""


def on_board(tile: str, scene: Scene) -> bool:
    """Return whether the board has a tile of that name."""
    x, y = tile_xy(tile)
    return x < scene.stage.width and y < scene.stage.height


def describe_refusal(refusal: Refusal | None, actor: Unit | None, scene: Scene, **details: object) -> str:
    """Return the reason's sentence, with its placeholders filled in.

    Any sentence may use `prompt`, `capture` (the verb) and `mod_reasons`, and those of `_piece_words`. One about a
    move may also use `target`, `victim`, `victim_name` and `effects`; one about a cast, `ability`, `cost` and `points`.
    """
    if refusal is None:  # The text is no known spelling of a move that is legal.
        return "that move is not open to you now"
    words = details | {
        "prompt": prompt_line(scene.status),
        "capture": "capture" if scene.stage.is_chess else "hit",
        "mod_reasons": scene.stage.forbidden,
    }
    if piece := scene.units.get(refusal.piece, actor):
        words |= _piece_words(piece, scene)
    return REASONS[refusal.reason].sentence.format_map(words)


def why_not_move(source: str, target: str, scene: Scene, rules: RulesQuery) -> str:
    """Return why a move that was typed as two tiles is refused."""
    for tile in source, target:
        if not on_board(tile, scene):
            return f"{tile} is off the board"
    refusal = rules.move_refusal(source, target)
    details = {"source": source, "target": target}
    if victim := scene.occupants.get(tile_xy(target)):
        details |= {"victim": victim.kind, "victim_name": scene.name_of(victim)}
    if refusal == Refusal(UNSAFE_EFFECTS):
        details["effects"] = _effects(rules.abilities_triggered_by(source, target))
    return describe_refusal(refusal, scene.occupants.get(tile_xy(source)), scene, **details)


def why_not_castle(long: bool, scene: Scene, rules: RulesQuery) -> str:
    """Return why O-O, or if `long` O-O-O, is refused."""
    kings = [unit for unit in _own_pieces("king", scene) if "pretender" not in unit.marks]
    if not kings:
        return describe_refusal(Refusal(NO_CASTLING), None, scene)
    return describe_refusal(rules.castling_refusal(kings[0].tile, long), kings[0], scene, effects=_effects([]))


def why_not_san(move: str, scene: Scene, rules: RulesQuery) -> str:
    """Return why a move in algebraic notation is refused, by the first piece that could be meant."""
    file = "[a-z]{1,2}" if scene.stage.width > 26 else "[a-z]"
    kinds = {letter: kind for kind, letter in scene.stage.piece_letters.items()}
    pattern = rf"([{''.join(kinds)}]?)({file})??([0-9]*)[-x]?({file}[1-9][0-9]{{0,2}})"
    if not (reading := re.fullmatch(pattern, move) or re.fullmatch(pattern, move.lower())):
        return "that is not a move; write one like e2e4 or Nf3"
    kind, target = kinds[reading[1] or "P"], reading[4]
    if not on_board(target, scene):
        return f"{target} is off the board"
    if reading[2] and not on_board(f"{reading[2]}1", scene):
        if reading[1] or reading[2].upper() not in kinds:
            return f"there is no {reading[2]} file"
        return f"no {kinds[reading[2].upper()]} can go to {target}, or its letter needs a capital"
    from_file = reading[2] or (target.rstrip("0123456789") if kind == "pawn" else "[a-z]+")
    for unit in _own_pieces(kind, scene) if scene.stage.is_chess else ():
        if re.fullmatch(from_file + (reading[3] or "[0-9]+"), unit.tile) and rules.could_reach(unit.tile, target):
            return why_not_move(unit.tile, target, scene, rules)
    return f"no {kind} of yours can go to {target}"


def _own_pieces(kind: str, scene: Scene) -> list[Unit]:
    """Return the pieces of that kind that belong to the side to move."""
    return [unit for unit in scene.units.values() if (unit.kind, unit.side) == (kind, scene.status.to_move)]


def _piece_words(piece: Unit, scene: Scene) -> dict[str, str]:
    """Return the placeholders that tell of the piece that a refusal is about."""
    return {
        "source": piece.tile,
        "piece": piece.kind,
        "a_piece": with_article(piece.kind),
        "name": scene.name_of(piece),
        "held_as": next(iter(piece.marks), "held") if piece.held else "",
        "held_for": pluralize(piece.held, "more turn"),
        "energy": pluralize(piece.energy[0], "tile") if piece.energy else "",
        "moves": scene.stage.characters[piece.character].moves.rstrip(".") if piece.character else "",
    }


def _effects(fired: Sequence[Event]) -> str:
    """Return the names of the fired abilities. A mod's effects, and those of castling, go unnamed."""
    abilities = dict.fromkeys(f"{event.called}'s {event.title}" for event in fired)
    return " and ".join(abilities) or "another rule"
