"""Adds a boss and its cheats to a board."""

from collections.abc import Iterator
from typing import cast

from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.settings import SettingError, did_you_mean
from rogueboard.systems.board.start_position import StartPosition
from rogueboard.systems.cheats import CHEATS as BUILT_IN
from rogueboard.systems.cheats.cheat import OWN_CAUSES
from rogueboard.systems.cheats.common import BOSS, traps_white
from rogueboard.systems.cheats.components import BossRules
from rogueboard.systems.cheats.own import install_own_cheats
from rogueboard.systems.cheats.reactive import install_reactive_cheats
from rogueboard.systems.cheats.settings import TAUNT_MOMENTS, CheatSettings
from rogueboard.systems.cheats.start_position import check_board
from rogueboard.systems.spells.settings import AbilitySettings, check_keys


def arrange(start: StartPosition, settings: CheatSettings) -> None:
    """Check the opening position, and let each cheat change it."""
    if not start.has_opponent_army(settings.players):
        raise SettingError("cheats", 'only a boss with an army can cheat, and Black has none; try extends = "chess"')
    check_board(start, bool(settings.enabled_cheats()))
    _check_own_names(settings)
    for cheat in settings.enabled_cheats():
        cheat.arrange(start, settings.cheat_tables()[cheat.key])


def _check_own_names(settings: CheatSettings) -> None:
    """Raise SettingError if the scenario has too many cheats of its own, or one has a name that is taken."""
    names = settings.own_cheats()
    if len(names) > len(OWN_CAUSES):
        raise SettingError("cheats", f"there are {len(names):,} of your own, and the limit is {len(OWN_CAUSES)}")
    check_keys("cheats", names)
    timers = (timer.name for mechanic in (*BUILT_IN, BOSS) for timer in mechanic.timers)
    taken = {*TAUNT_MOMENTS, *timers, *(cause for cheat in BUILT_IN for cause in cheat.titles)}
    for name in sorted(taken & names.keys()):
        raise SettingError(
            f"cheats.{name}", f"a built-in boss has a moment called {name}; give your cheat another name"
        )


def install(builder: BoardBuilder, settings: CheatSettings) -> None:
    """Add the tables, columns and rules of the boss and of each enabled cheat."""
    boss, cheats, tables = settings.boss, settings.enabled_cheats(), settings.cheat_tables()
    if boss.bad_move_costs != sorted(boss.bad_move_costs):
        raise SettingError("boss.bad_move_costs", "the least comes first, as in [100, 500]")
    moments = [*TAUNT_MOMENTS, *settings.own_cheats()]
    for moment in boss.taunts.keys() - moments:
        raise SettingError(f"boss.taunts.{moment}", f"there is no such moment; {did_you_mean(moment, moments)}")
    builder.boss = boss.level, boss.bad_move_every, boss.bad_move_costs[0], boss.bad_move_costs[1]
    builder.goal = builder.goal or "Checkmate the black king."
    builder.has_environment_phase = True
    builder.tables[BossRules] = [(boss.cheats_can_mate,)]
    if not boss.cheats_can_mate:
        builder.rules.append(traps_white)
    settings.players.black = settings.players.black or "boss"
    for cheat in cheats:
        builder.add_mechanic(cheat)
    abilities = cast(AbilitySettings, settings).ability
    install_own_cheats(builder, settings.own_cheats(), abilities)
    install_reactive_cheats(builder, settings.own_cheats(), abilities, boss.cheats_can_mate)
    builder.add_mechanic(BOSS)
    for cheat in sorted(cheats, key=lambda cheat: cheat.install_priority):
        builder.no_spawns = False
        cheat.install(builder, tables[cheat.key], tables)
    builder.events += 3 * builder.units + 32
    builder.max_actions = max(builder.max_actions, builder.units**2 // 4, 256)  # A cheat may list pairs of pieces.


def cheat_warnings(builder: BoardBuilder, settings: CheatSettings) -> Iterator[str]:
    """Yield the enabled cheats' warnings about a scenario."""
    tables = settings.cheat_tables()
    for cheat in settings.enabled_cheats():
        yield from (f"cheats.{cheat.key}: {warning}" for warning in cheat.warnings(builder, tables[cheat.key], tables))


CHEATS = RuleSet(CheatSettings, install, lambda _, settings: settings.has_cheater(), arrange)
