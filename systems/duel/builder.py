"""Turns a duel's settings into a layout: static tables, column sizes and rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rogueboard.ecs import scheduler
from rogueboard.ecs.columns import Column, State, Static
from rogueboard.ecs.jit.backend import JIT
from rogueboard.ecs.kernels import AnyRule
from rogueboard.ecs.world import Layout
from rogueboard.systems.board.components import Army, GameState
from rogueboard.systems.board.settings import SettingError, did_you_mean
from rogueboard.systems.duel import components as c
from rogueboard.systems.duel import controls, hitboxes, moves, projectiles, referee, rhythm
from rogueboard.systems.duel.bots import policy, spam
from rogueboard.systems.duel.buttons import BUTTONS
from rogueboard.systems.duel.physics import collision, movement
from rogueboard.systems.duel.render_state import Pose, ProjectilePose, Scoreboard
from rogueboard.systems.duel.roster import read_fighters
from rogueboard.systems.duel.settings import DuelistTable, DuelSettings, FighterTable, MoveTable
from rogueboard.systems.duel.stamina import stamina
from rogueboard.systems.duel.strike import strike

ON_BUTTONS = ("on_attack", "on_shoot", "on_special", "on_dodge", "on_jump", "on_item")

_SIXTIETHS = {"reach", "bottom", "top", "travel", "knockback", "cost", "full_cost", "needs", "least_stamina"}
_SIXTIETHS |= {"width", "height", "apart", "stamina", "parry_stamina"}
_HUNDREDTHS = ("health", "attack", "ranged", "parry_heal")
_SCALES = dict.fromkeys(_SIXTIETHS, c.PIXEL) | dict.fromkeys(_HUNDREDTHS, c.HP)


def table_row(column: type[Column], values: Mapping[str, Any]) -> tuple[int, ...]:
    """Return a row of the column, taking each field by name and converting it from a designer's units."""
    names = column.dtype_.names or ()
    return tuple(values[name] * _SCALES.get(name, 1) for name in names)


def index_of_choice(key: str, name: str, choices: Sequence[str], what: str) -> int:
    """Return the name's index among the choices, or raise a SettingError that suggests a near one."""
    if name not in choices:
        raise SettingError(key, f"there is no {what} called {name!r}; {did_you_mean(name, filter(None, choices))}")
    return choices.index(name)


class DuelBuilder:
    """Collects a duel's columns, tables and rules. Other rule sets add theirs before `layout` is called."""

    def __init__(self, settings: DuelSettings) -> None:
        """Start the layout with the rules that every duel has."""
        self.settings = settings
        self.moves = ["", *settings.move]
        self.duelists = list(settings.duelist)
        self.kits: list[str] = []
        self.fighters = 2
        self.components: list[type[State]] = [
            c.Body,
            c.Stats,
            c.Vitals,
            c.Stamina,
            c.ActiveMove,
            c.Guard,
            c.InputState,
            c.KnockbackSlide,
        ]
        self.sizes: dict[type[Column], int] = scheduler.CORE_COLUMNS | {
            GameState: 1,
            Army: 2,
            c.DuelState: 1,
            c.Team: 2,
            c.HabitCounts: 2,
        }
        self.tables: dict[type[Static], list[tuple[int, ...]]] = {c.Kit: []}
        self.rules: list[AnyRule] = [referee.spawn_teams, controls.await_buttons, controls.store_buttons]
        self.rules += [moves.advance_moves, controls.controls, stamina, movement.movement, movement.knockback]
        self.rules += [collision.collision, projectiles.projectiles, hitboxes.hitboxes, strike, referee.referee]
        self.rules += [referee.record_history, referee.count_health, policy.both_bots_buttons]
        if settings.duel.training:
            self.rules.append(referee.refill_training_health)
        self._timed = ["", *(key for key, move in settings.move.items() if move.cooldown)]
        self.tables[c.MoveDef] = [(0,) * len(c.MoveDef.dtype_.names or ())]
        self.tables[c.MoveDef] += [self._move(name, table) for name, table in settings.move.items()]
        self.tables[c.BotProfile] = [_bot_profile_row(table) for table in settings.duelist.values()]
        self.roster = read_fighters(settings)  # The first kits. Those of bosses follow.
        for name in self.roster:
            self.add_kit(f"fighter.{name}", name, settings.fighter[name])
        for side in "white", "black":
            if chosen := getattr(settings.duel, side):
                index_of_choice(f"duel.{side}", chosen, self.roster, "fighter")
        if "human" in self.duelists:
            raise SettingError("duelist.human", "that name stands for a person; choose another")

    def move_row(self, key: str, name: str | None) -> int:
        """Return the named move's row of MoveDef, or 0 for no move. `key` is the setting to blame in an error."""
        return index_of_choice(key, name, self.moves, "move") if name else 0

    def add_kit(self, key: str, name: str, table: FighterTable, poise: bool = False) -> int:
        """Add a kind of fighter, and return its row of Kit."""
        values: dict[str, Any] = dict(table, ranged=table.attack if table.ranged is None else table.ranged, poise=poise)
        values |= {button: self.move_row(f"{key}.{button}", values[button]) for button in ON_BUTTONS}
        half = round(4 * table.jump_height * c.PIXEL / table.jump_frames**2) or 1  # Of gravity, for an arc of that size
        values |= {"gravity": 2 * half, "leap": half * (table.jump_frames - 1)}
        self.tables[c.Kit].append(table_row(c.Kit, values | dict(zip(("width", "height"), table.size, strict=True))))
        self.kits.append(name)
        return len(self.kits) - 1

    def add_spam_meters(self) -> None:
        """Watch for spam, if any bot adapts to it. This is for a duel of two pieces; bosses have their own answers."""
        if any(table.adapts for table in self.settings.duelist.values()):
            self.sizes |= rhythm.rhythm_columns(2) | {spam.SpamMeter: 2}
            self.rules += [rhythm.track_rhythms, spam.track_spam]

    def layout(self, interpreted: bool = False, more_rules: Iterable[AnyRule] = ()) -> Layout:
        """Return the layout of a world that runs the duel."""
        duel, count = self.settings.duel, self.fighters
        bonus = duel.parry_bonus if duel.parry == "damage_bonus" else 0
        tables = self.tables | {
            c.DuelRules: [table_row(c.DuelRules, dict(duel, parry_bonus=bonus, timers=len(self._timed)))]
        }
        sizes = (
            self.sizes
            | dict.fromkeys(self.components, count)
            | {Pose: count, c.Projectile: c.MAX_PROJECTILES, ProjectilePose: c.MAX_PROJECTILES}
        )
        sizes |= {
            c.Cooldown: count * len(self._timed),
            c.FighterHistory: count * c.HISTORY_FRAMES,
            c.MoveUsage: 2 * len(self.moves),
        }
        sizes |= {
            c.Contact: count * count + c.MAX_PROJECTILES,
            c.ContactCount: 1,
            c.Displacement: count,
            c.BotSeat: 2,
            Scoreboard: 1,
        }
        if count == 2:  # With the bodies of a boss, unrolling takes four times as long to compile, for little gain.
            sizes[scheduler.Unrolled] = 1
        sizes[c.BotRolls] = count
        return Layout(sizes, tables, [*self.rules, *more_rules], interpreted, backend=JIT)

    def _move(self, name: str, table: MoveTable) -> tuple[int, ...]:
        """Check a move's settings, and return its row of MoveDef."""
        _check_move(f"move.{name}", table)
        total = table.startup + table.active + table.recovery
        values: dict[str, Any] = dict(vars(table), kind=c.MOVE_KINDS.index(table.kind), total=total)
        values |= {link: self.move_row(f"move.{name}.{link}", values[link]) for link in ("chain", "then")}
        values |= {"full_speed": table.full_speed or table.speed, "full_cost": max(table.cost, table.full_cost)}
        return table_row(c.MoveDef, values | {"timer": self._timed.index(name) if table.cooldown else 0})


def _check_move(key: str, move: MoveTable) -> None:
    """Raise a SettingError if the move's settings contradict each other."""
    sustained = move.kind in ("stance", "flight")
    for name, wrong, problem in (
        ("hits", move.hits > move.active, f"{move.hits} hits need at least as many active frames"),
        ("top", move.top <= move.bottom, "it must be above bottom"),
        ("speed", move.kind == "shot" and not move.speed, "a shot needs a speed"),
        ("startup", move.kind == "flask" and not move.startup, "a flask needs at least one frame of it"),
        ("startup", move.charge_to > 0 and not move.startup, "a charged shot needs at least one frame of it"),
        ("charge_to", move.charge_to > 0 and move.kind != "shot", "only a shot can be charged"),
        ("charge_to", 0 < move.charge_to <= move.charge_from, "it must come after charge_from"),
        ("longest", move.longest > 0 and not sustained, "only a stance or a flight can be kept up"),
        ("active", move.active > 1 and (move.longest > 0 or move.kind in ("blink", "warp")), "here it must be 1"),
    ):
        if wrong:
            raise SettingError(f"{key}.{name}", problem)


def _bot_profile_row(table: DuelistTable) -> tuple[int, ...]:
    """Return the row of BotProfile for a [duelist.KEY] table."""
    button = 1 << BUTTONS.index(table.button) if table.button in BUTTONS else 0
    rolls, every = {"left": -1, "right": 1, "either": 0}[table.rolls], table.every if table.button else 0
    return table_row(c.BotProfile, vars(table) | {"rolls": rolls, "every": every, "button": button})
