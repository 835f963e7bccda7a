"""What a player may know of a game's spells: who is who, their charges and statuses, and what lies on the tiles."""

from collections.abc import Iterator, Set
from dataclasses import replace
from functools import cache

from rogueboard.ecs.driver import Flow, Frame, Offers
from rogueboard.ecs.events import Log
from rogueboard.ecs.primitives import has
from rogueboard.ecs.snapshots import Trials, rewind
from rogueboard.ecs.world import World
from rogueboard.scenarios.scene import Question, Spot, Status, Unit
from rogueboard.scenarios.sources import ROSTER
from rogueboard.scenarios.toml_text import read_toml
from rogueboard.systems.board import components as board
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.board.plan import Plan
from rogueboard.systems.spells import components as c
from rogueboard.systems.spells.casting import PICK_TASK
from rogueboard.systems.spells.characters import abilities_of, ability_in, is_boosted
from rogueboard.systems.spells.moving import BITE_TASK, REACTION_TASK
from rogueboard.systems.spells.settings import SpellSettings
from rogueboard.systems.spells.vocabulary import FREEZE, ROOT, STUN

_HOLDS = {FREEZE: "frozen", ROOT: "rooted", STUN: "stunned"}
_LINKS_TO_NAME = 24


@cache
def _roster() -> Set[str]:
    keys: Set[str] = read_toml(ROSTER.stem, ROSTER, built_in=True)["character"].keys()
    return keys


def fill_in_pool(settings: SpellSettings) -> None:
    """Give a scenario that names no pool its own characters to draw from.

    The roster is the pool only where it has none of its own, and has a [spells] or [characters] table.
    """
    own = [key for key in settings.character if key not in _roster()]
    wants_characters = not settings.model_fields_set.isdisjoint({"spells", "characters"})
    if "pool" not in settings.spells.model_fields_set and (own or not wants_characters):
        settings.spells.pool = own


def read_characters(w: World, plan: Plan) -> dict[int, str]:
    return {piece: plan.characters[c.Character(w, piece).number] for piece in w.entities(c.Character).tolist()}


def with_character(unit: Unit, w: World, plan: Plan) -> Unit:
    piece = unit.id
    held = c.Frozen(w, piece) if has(w, c.Frozen, piece) else None
    marks = {
        _HOLDS[held.by] if held else "": held,
        "warded": has(w, board.Invulnerable, piece),
        "angry": has(w, c.Angry, piece),
        "doll": any(c.Puppeteer(w, owner).doll == piece for owner in w.entities(c.Puppeteer).tolist()),
        "boosted": has(w, c.Character, piece) and is_boosted(w, piece),
    }
    unit = replace(unit, marks=tuple(mark for mark, there in marks.items() if there), held=held.turns if held else 0)
    if not has(w, c.Character, piece):
        return unit
    charges = tuple(
        None
        if c.Ability(w, ability_in(w, piece, place)).charges == c.NONE
        else c.Charge(w, c.KNACKS * piece + place).count
        for place in range(abilities_of(w, piece))
    )
    bar = c.Energy(w, piece)
    energy = (bar.left, max(bar.left, c.Effect(w, bar.effect).amount)) if has(w, c.Energy, piece) else None
    return replace(unit, character=plan.characters[c.Character(w, piece).number], charges=charges, energy=energy)


def with_spells(status: Status, w: World, plan: Plan) -> Status:
    def side_of(piece: int) -> str:
        return board.SIDES[board.Unit(w, piece).side]

    auras = [(piece, c.Aura(w, piece)) for piece in w.entities(c.Aura).tolist()]
    fallen = [(piece, c.Character(w, piece)) for piece in w.entities(c.Fallen).tolist()]
    return replace(
        status,
        points={side: c.Purse(w, number).points for number, side in enumerate(plan.sides)},
        markers=tuple(_on_the_ground(w, plan, "markers")),
        gaps=tuple(_on_the_ground(w, plan, "gaps")),
        auras=tuple(Spot(side_of(piece), tile_name(a.left, a.bottom), tile_name(a.right, a.top)) for piece, a in auras),
        returning=tuple(
            Spot(side_of(piece), plan.geometry.names[who.home], character=plan.characters[who.number])
            for piece, who in fallen
            if board.Army(w, board.Unit(w, piece).side).units and not Flow(w).over
        ),
        question=None if Flow(w).over else _question(w, plan),
    )


def _on_the_ground(w: World, plan: Plan, what: str) -> Iterator[Spot]:
    for row, files in enumerate(w.columns[c.Ground][what].tolist()):
        side, y = divmod(row, plan.geometry.height)
        yield from (Spot(board.SIDES[side], tile_name(x, y)) for x in range(files.bit_length()) if files >> x & 1)


def _question(w: World, plan: Plan) -> Question | None:
    frame, names = Frame(w, Flow(w).depth - 1), plan.geometry.names
    if frame.task == REACTION_TASK:
        return Question("reaction", names[source_of(c.Chain(w).move)], names[target_of(c.Chain(w).move)])
    if frame.task == BITE_TASK:
        return Question("bite", names[board.Position(w, frame.a).tile])
    if frame.task != PICK_TASK:
        return None
    piece, ability = divmod(frame.a, 256)
    corner = names[frame.b] if c.Ability(w, ability).shape == c.RECTANGLE else None
    return Question("corner" if corner else "pick", names[board.Position(w, piece).tile], corner, plan.spells[ability])


def break_chain(w: World, plan: Plan) -> str:
    """Abandon the trials that a chain without end has left open, and answer with the abilities that went round."""
    numbers = w.columns[c.Link]["ability"][-_LINKS_TO_NAME:].tolist()
    names = list(dict.fromkeys(plan.spells[number] for number in numbers if number >= 0))
    if Trials(w).open:
        rewind(w, 1)
        Trials(w).open, Log(w).mode = 0, Trials(w).log_mode
    Log(w).count, Offers(w).loud = 0, False
    loop = " → ".join([*names, names[0]])
    advice = f"It was stopped after {c.LINKS}; give one of them charges"
    return f"ability.{names[0]}: a chain of triggers never ends: {loop}. {advice}"
