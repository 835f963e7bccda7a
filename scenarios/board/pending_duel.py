"""Opens, settles and replays the duel that a capture on the board waits for."""

from dataclasses import astuple, replace
from functools import cache

from pydantic import TypeAdapter

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.primitives import has, inner_world
from rogueboard.ecs.rng import RngState
from rogueboard.ecs.world import World
from rogueboard.scenarios import view
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.loadout import BossMemory
from rogueboard.scenarios.arena.recording import decode_buttons, delta_encode
from rogueboard.scenarios.arena.saves import resimulate
from rogueboard.scenarios.arena.scenario import DUEL_SIDES
from rogueboard.scenarios.arena.view import Appearance, Staging
from rogueboard.scenarios.board.extract import read_scene
from rogueboard.scenarios.board.notation import AUTO, FOUGHT_PREFIX, Action
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.scenario_base import BOSS, HUMAN
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.souls import memory_file
from rogueboard.scenarios.souls.memory import MAX_COUNT
from rogueboard.systems.board.components import SIDES, Piece, Unit
from rogueboard.systems.board.wording import capitalize_first
from rogueboard.systems.contest.champions import piece_with_champion
from rogueboard.systems.contest.components import Champion, PendingCapture
from rogueboard.systems.contest.duels import kit_of, result_action, set_up_boss_fight, set_up_duel

_MEMORY_SEPARATOR = "@"  # In a duel's record, between the buttons and the boss's memory


class PendingDuel:
    """Makes the `Duel` for a board's pending capture, and turns its result into an action.

    What a champion remembered of the player is part of the duel's record, since the memory file changes later.
    """

    def __init__(self, w: World, scenario: BoardScenario, seed: int, index: int) -> None:
        self._w, self._scenario, self._seed_and_index = w, scenario, (seed, index)

    def open(self) -> Duel:
        """Return a new duel for the pending capture. A champion who faces a person is given its memory of them."""
        w, boss_scenario = self._w, self._scenario.duel_setup.boss_scenario
        championed, opponent = self._pair()
        if not boss_scenario or championed == NOBODY or self._duelist(opponent) != HUMAN:
            return self.reopen("")
        if boss_scenario.settings.souls.remembered is not None:
            memory = boss_scenario.memory
        else:
            memory = memory_file.read_or_blank(boss_scenario.memory_path)[0]
        builder = self._scenario.builder
        fighter = builder.fighters[kit_of(w, opponent)]
        usual = boss_scenario.settings.fighter[fighter].like or fighter  # The bosses know only the six classes.
        known = memory.boss_memory(builder.champions[Champion(w, championed).boss], usual)
        return self.reopen(_memory_adapter().dump_json(known, exclude_defaults=True).decode())

    def reopen(self, known: str) -> Duel:
        """Return a new duel for the pending capture. `known` is the champion's memory as JSON, or empty.

        Raises ValueError if that memory is invalid.
        """
        w, setup = self._w, self._scenario.duel_setup
        championed, opponent = self._pair()
        if not setup.boss_scenario or championed == NOBODY:
            units = sorted(
                (PendingCapture(w).attacker, PendingCapture(w).defender), key=lambda unit: Unit(w, unit).side
            )
            duel = Duel(
                setup.arena, *self._seed_and_index, dict(zip(DUEL_SIDES, map(self._duelist, units), strict=True))
            )
            duel.staging = self._staging(units)
            set_up_duel(w)
            duel.world.state[:] = duel.opening = inner_world(w).state.copy()
            return duel
        boss_scenario, world = setup.boss_scenario, inner_world(inner_world(w))
        duel = Duel(boss_scenario, *self._seed_and_index, {"white": self._duelist(opponent), "black": BOSS})
        if known and boss_scenario.encounter:
            boss_scenario.reset_world(
                world,
                boss_scenario.seats,
                encounter=replace(boss_scenario.encounter, boss_memory=_parse_boss_memory(known)),
            )
        set_up_boss_fight(w)
        duel.world.state[:] = duel.opening = world.state.copy()
        duel.known, duel.staging = known, self._staging([opponent])
        boss_scenario.reset_world(world, boss_scenario.seats)
        return duel

    def reseeded(self, duel: Duel) -> Duel:
        """Return a copy of the duel, as far as it has been fought, with the RNG state that this board gives it."""
        clone = self.reopen(duel.known)
        if duel.pressed:
            rng_state = clone.world.columns[RngState].copy()
            clone.world.state[:], clone.pressed = duel.world.state, duel.pressed[:]
            clone.world.columns[RngState][:] = rng_state
        for side, player in duel.seats.items():
            if player != clone.seats[side]:
                clone.seat(side, player)
        return clone

    def read_result(self, text: str, duel: Duel) -> Action:
        """Return the action that ends the duel, given "auto" or a record of buttons. Raises IllegalAction.

        `duel` itself is not changed.
        """
        if text.startswith(FOUGHT_PREFIX):
            try:
                duel = self._resimulate(text.removeprefix(FOUGHT_PREFIX))
            except ValueError:
                raise IllegalAction(f"{text[:20]}…: those are not the buttons of a duel") from None
            if not duel.outcome:
                raise IllegalAction(f"{text[:20]}…: those buttons do not end this duel")
        elif text.strip().lower() != str(AUTO):
            raise IllegalAction(f"{text[:60]}: a duel comes first; fight it, or let bots do so with {AUTO}")
        elif not duel.pressed:
            return AUTO
        else:
            duel = duel.copy()
            duel.finish()
        record = delta_encode(duel.pressed)
        if duel.known:
            record += _MEMORY_SEPARATOR + duel.known
        return Action(None, None, None, result_action(duel.world), buttons=record)

    def fought_duel(self, action: Action) -> Duel | None:
        """Return the finished duel that the action stands for, or None if a roll against the odds settles it."""
        if action.buttons:
            return self._resimulate(action.buttons)
        if self._scenario.resolved["duel"]["resolve"] == "odds":
            return None
        duel = self.reopen("")
        duel.finish()
        return duel

    def _resimulate(self, record: str) -> Duel:
        """Return the duel after playing a record of its buttons. Raises ValueError."""
        buttons, _, known = record.partition(_MEMORY_SEPARATOR)
        return resimulate(self.reopen(known).copy(), decode_buttons(buttons))

    def _staging(self, ids: list[int]) -> Staging:
        """Return the board's world as it is now, with those units as the fighters, from the left."""
        stage = self._scenario.stage
        scene = read_scene(self._w, self._scenario.builder, stage)
        later_theme = stage.boss.second_phase.theme if stage.boss and scene.is_second_phase else ""
        appearances = {side: _appearance(scene.units[unit], stage) for side, unit in zip(DUEL_SIDES, ids, strict=False)}
        return Staging(later_theme or stage.theme, stage.scenery, appearances)

    def _pair(self) -> tuple[int, int]:
        """Return the piece that a champion fights for, or NOBODY, and then its opponent."""
        pending = PendingCapture(self._w)
        championed = piece_with_champion(self._w, pending.attacker, pending.defender)
        return championed, pending.defender if championed == pending.attacker else pending.attacker

    def _duelist(self, unit: int) -> str:
        """Return the player who fights for the unit. A person fights only for pieces, and the stand-in for the rest."""
        who = self._scenario.duel_setup.duelists[SIDES[Unit(self._w, unit).side]]
        return self._scenario.resolved["duel"]["stand_in"] if who == HUMAN and not has(self._w, Piece, unit) else who


def _appearance(unit: view.Unit, stage: view.BoardInfo) -> Appearance:
    """Return the name and the look that a unit has on the board."""
    if enemy := stage.enemies.get(unit.kind):
        return Appearance(capitalize_first(stage.kind_name(unit.kind)), unit.side, enemy.look, enemy=unit.kind)
    look = (stage.pieces[unit.kind].look if unit.kind in stage.pieces else "") or unit.kind
    if character := stage.characters.get(unit.character or ""):
        look = character.look if character.look and character.piece == unit.kind else look
        return Appearance(character.name, unit.side, look, character=character.key, emblem=character.emblem)
    return Appearance(unit.kind.title(), unit.side, look)


def _parse_boss_memory(text: str) -> BossMemory:
    """Return the boss memory in a duel's record. Raises ValueError."""
    known = _memory_adapter().validate_json(text)
    if not all(
        0 <= count <= MAX_COUNT for count in (*astuple(known.habits), known.fights, known.deaths, known.class_uses)
    ):
        raise ValueError("a count is out of range")
    return known


@cache
def _memory_adapter() -> TypeAdapter[BossMemory]:
    """Return the converter between a boss's memory and JSON."""
    return TypeAdapter(BossMemory)
