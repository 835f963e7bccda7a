"""The duel that a capture on the board waits for."""

from dataclasses import astuple, replace

from pydantic import TypeAdapter

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.primitives import has, inner_world
from rogueboard.ecs.rng import RngState
from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.loadout import BossMemory
from rogueboard.scenarios.arena.recording import decode_buttons, delta_encode
from rogueboard.scenarios.arena.saves import resimulate
from rogueboard.scenarios.arena.scenario import DUEL_SIDES
from rogueboard.scenarios.board.notation import AUTO, FOUGHT_PREFIX, Action
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.scenario_base import BOSS, HUMAN
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.souls import memory_file
from rogueboard.scenarios.souls.memory import MAX_COUNT
from rogueboard.systems.board.components import PIECES, SIDES, Piece, Unit
from rogueboard.systems.contest.champions import piece_with_champion
from rogueboard.systems.contest.components import Champion, PendingCapture
from rogueboard.systems.contest.duels import kit_of, result_action, set_up_boss_fight, set_up_duel

_MEMORY_ADAPTER = TypeAdapter(BossMemory)
_MEMORY_SEPARATOR = "@"  # After a fight's buttons, and before what its boss knew


class PendingDuel:
    """What a champion knew of a person is a part of the fight's record, since the memory file moves on."""

    def __init__(self, w: World, scenario: BoardScenario, seed: int, index: int) -> None:
        self._w, self._scenario, self._dice = w, scenario, (seed, index)

    def open(self) -> Duel:
        """A person meets a champion who remembers them."""
        w, hall, (backed, foe) = self._w, self._scenario.duel_setup.boss_scenario, self._pair()
        if not hall or backed == NOBODY or self._duelist(foe) != HUMAN:
            return self.reopen("")
        memory = (
            hall.memory
            if hall.settings.souls.remembered is not None
            else memory_file.read_or_blank(hall.memory_path)[0]
        )
        known = memory.boss_memory(self._scenario.plan.champions[Champion(w, backed).boss], PIECES[kit_of(w, foe)])
        return self.reopen(_MEMORY_ADAPTER.dump_json(known, exclude_defaults=True).decode())

    def reopen(self, known: str) -> Duel:
        """Raises ValueError."""
        w, venue, (backed, foe) = self._w, self._scenario.duel_setup, self._pair()
        if not venue.boss_scenario or backed == NOBODY:
            units = sorted(
                (PendingCapture(w).attacker, PendingCapture(w).defender), key=lambda unit: Unit(w, unit).side
            )
            duel = Duel(venue.arena, *self._dice, dict(zip(DUEL_SIDES, map(self._duelist, units), strict=True)))
            set_up_duel(w)
            duel.world.state[:] = duel.opening = inner_world(w).state.copy()
            return duel
        hall, world = venue.boss_scenario, inner_world(inner_world(w))
        duel = Duel(hall, *self._dice, {"white": self._duelist(foe), "black": BOSS})
        if known and hall.encounter:
            hall.reset_world(
                world, hall.seats, encounter=replace(hall.encounter, boss_memory=_parse_boss_memory(known))
            )
        set_up_boss_fight(w)
        duel.world.state[:] = duel.opening = world.state.copy()
        duel.known = known
        hall.reset_world(world, hall.seats)
        return duel

    def reseeded(self, duel: Duel) -> Duel:
        """Return a copy of the waiting duel, as far as it has been fought, with the dice that this board gives it."""
        twin = self.reopen(duel.known)
        if duel.pressed:
            dice = twin.world.columns[RngState].copy()
            twin.world.state[:], twin.pressed = duel.world.state, duel.pressed[:]
            twin.world.columns[RngState][:] = dice
        for side, player in duel.seats.items():
            if player != twin.seats[side]:
                twin.seat(side, player)
        return twin

    def read_result(self, text: str, duel: Duel) -> Action:
        """The action that ends the duel, which is left as it is. Raises IllegalAction."""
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
        record = delta_encode(duel.pressed) + (duel.known and _MEMORY_SEPARATOR + duel.known)
        return Action(None, None, None, result_action(duel.world), buttons=record)

    def fought_duel(self, action: Action) -> Duel | None:
        """The whole duel that the action stands for, unless a roll settles it."""
        if action.buttons:
            return self._resimulate(action.buttons)
        if self._scenario.resolved["duel"]["resolve"] == "odds":
            return None
        duel = self.reopen("")
        duel.finish()
        return duel

    def _resimulate(self, record: str) -> Duel:
        buttons, _, known = record.partition(_MEMORY_SEPARATOR)
        return resimulate(self.reopen(known).copy(), decode_buttons(buttons))

    def _pair(self) -> tuple[int, int]:
        """The piece that a champion fights for, or NOBODY, and the other one."""
        pending = PendingCapture(self._w)
        backed = piece_with_champion(self._w, pending.attacker, pending.defender)
        return backed, pending.defender if backed == pending.attacker else pending.attacker

    def _duelist(self, unit: int) -> str:
        who = self._scenario.duel_setup.duelists[SIDES[Unit(self._w, unit).side]]
        return self._scenario.resolved["duel"]["stand_in"] if who == HUMAN and not has(self._w, Piece, unit) else who


def _parse_boss_memory(text: str) -> BossMemory:
    known = _MEMORY_ADAPTER.validate_json(text)
    if not all(
        0 <= count <= MAX_COUNT for count in (*astuple(known.habits), known.fights, known.deaths, known.class_uses)
    ):
        raise ValueError("a count is out of range")
    return known
