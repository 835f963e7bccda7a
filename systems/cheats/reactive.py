"""A scenario's own cheats that answer what the player does. Each is a relic of Black's, announced as a cheat."""

from collections.abc import Mapping

from rogueboard.ecs.columns import I8, Static
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import BLACK, Unit
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.cheats.cheat import OWN_CAUSES, Cheat
from rogueboard.systems.cheats.common import emit_cheat_event
from rogueboard.systems.cheats.events import CHEAT
from rogueboard.systems.cheats.own import OwnCheatTable, cheat_title
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.effects.effect import HARMLESS
from rogueboard.systems.spells.settings import ANSWERING_TRIGGERS, AbilityTable
from rogueboard.systems.spells.trigger_queue import on_activation


class ReactiveCheat(Static, slot=479):
    """One of the scenario's own cheats that is enabled, and has no schedule."""

    ability: I8
    cause: I8


@on_activation.rule()
def announce_cheat(w: World, owner: int, ability: int) -> None:
    """Announce the cheat whose ability is about to fire for Black, if there is one."""
    for row in range(rows(w, ReactiveCheat)):
        if ReactiveCheat(w, row).ability == ability and Unit(w, owner).side == BLACK:
            emit_cheat_event(w, CHEAT, ReactiveCheat(w, row).cause)


def _check_cheat(name: str, table: OwnCheatTable, ability: AbilityTable, can_mate: bool) -> None:
    """Raise SettingError if the cheat has a schedule, or could mate although the boss may not."""
    for key in "first", "every":
        if getattr(table, key) is not None:
            problem = f"with the trigger {ability.trigger} it has no schedule; give its ability charges or a cooldown"
            raise SettingError(f"cheats.{name}.{key}", problem)
    changes_attacks = any(EFFECTS[effect.do].risk != HARMLESS for effect in ability.effects)
    if table.enabled and not can_mate and changes_attacks and ability.trigger != "opponent-moves":
        problem = "it can spoil the only capture that ends a check, so it needs boss.cheats_can_mate = true"
        raise SettingError(f"cheats.{name}", problem)


def install_reactive_cheats(
    builder: BoardBuilder, tables: Mapping[str, OwnCheatTable], abilities: Mapping[str, AbilityTable], can_mate: bool
) -> None:
    """Add each enabled table whose ability answers the player, with a cause that is named after it."""
    cheats = []
    for cause, (name, table) in zip(OWN_CAUSES, tables.items(), strict=False):
        ability = abilities[table.ability]
        if ability.trigger not in ANSWERING_TRIGGERS:
            continue
        _check_cheat(name, table, ability, can_mate)
        if table.enabled:
            cheats.append((builder.spells.index(table.ability), cause))
            builder.causes[cause], title = name, cheat_title(ability.title or name)
            cheat = Cheat(key=name, title=title, rule_text=title, settings=OwnCheatTable, rules=[announce_cheat])
            builder.add_mechanic(cheat)
    if cheats:
        builder.tables[ReactiveCheat] = cheats
