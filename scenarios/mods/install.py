"""Installs the enabled mods: validates their keys, and adds their columns and rules to a board and its layout."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.jit.mod_functions import FaultLocation
from rogueboard.ecs.world import Layout
from rogueboard.scenarios.errors import ModError
from rogueboard.scenarios.mods import shown_state
from rogueboard.scenarios.mods.actions import ActionKind
from rogueboard.scenarios.mods.columns import Component, Keys, State
from rogueboard.scenarios.mods.compile_errors import check_rule, compile_failure
from rogueboard.scenarios.mods.content import ModSettings, enabled_mods
from rogueboard.scenarios.mods.mod import Mod
from rogueboard.scenarios.mods.runtime_errors import guard
from rogueboard.scenarios.mods.shown_state import ShownColumn
from rogueboard.scenarios.view import ActionType, BoardInfo
from rogueboard.systems.ai.install import SEARCH_SNAPSHOTS
from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.components import HasCaptureEffect, HasMoveEffect
from rogueboard.systems.board.geometry import Geometry
from rogueboard.systems.board.mechanic import Mechanic
from rogueboard.systems.board.settings import SettingError, as_setting_error, did_you_mean
from rogueboard.systems.chess.attacks import shields_king
from rogueboard.systems.chess.components import LineTable, PiecesReturn
from rogueboard.systems.chess.install import add_attack_tables
from rogueboard.systems.enemies.components import AttackTile
from rogueboard.systems.enemies.settings import MAX_TYPES
from rogueboard.systems.mods import actions, adapters, advice, event_queue, fields, hooks, laws, spawning
from rogueboard.systems.mods import components as c
from rogueboard.systems.mods.api import RESERVED_LOG_ROWS

_EVENTS_PER_UNIT, _QUEUED_EVENTS_PER_UNIT = 8, 2
_NO_KIND = -1  # For a key whose default names a kind that the board lacks
_MAX_ADDED_ACTIONS = 100_000  # Of one kind, in one position
_ADAPTERS: dict[Any, list[Any]] = {
    hooks.mod_on_move: [event_queue.enqueue_move],
    hooks.blocks_capture: [adapters.apply_mod_blocks],
    hooks.forbids_move: [adapters.note_list_start, adapters.filter_forbidden],
    hooks.permits_move: [adapters.note_list_start, actions.add_permitted_moves, actions.has_permitted_move],
    hooks.offer_mod_actions: [actions.add_offered_actions, actions.has_offered_action, actions.execute_mod_action],
    hooks.mod_on_capture: [laws.note_capture, laws.finish_capture],
    hooks.estimate_action: [actions.ask_for_estimates],
    hooks.mod_evaluate: [advice.evaluate_mods],
}
_CHESS_ADAPTERS: dict[Any, list[Any]] = {
    hooks.blocks_capture: [adapters.mark_move_effects, adapters.note_legality_test],
    hooks.mod_on_capture: [laws.mark_capture_effects],
    hooks.lacks_material: [laws.judge_material],
    shields_king: [laws.mark_shielded_kings],
}
_LAWS = hooks.permits_move, hooks.offer_mod_actions, hooks.mod_on_capture, shields_king


@dataclass(frozen=True, kw_only=True)
class InstalledMods(Mechanic):
    """What a scenario's mods have added, for those who show it."""

    kind = "mod"

    state: Sequence[ShownColumn] = ()
    actions: Mapping[int, ActionKind] = field(default_factory=dict)  # By cause
    mates: frozenset[int] = frozenset()  # The causes of the wins that SAN marks with #
    changes_laws: bool = False  # Whether only playing a turn out tells if it gives check or mate


_NO_MODS = InstalledMods(key="mods", title="Mods", rule_text="The rules that mods add.")


def installed_mods(builder: BoardBuilder) -> InstalledMods:
    """Return what the board's mods have added, which may be nothing."""
    return next((mechanic for mechanic in builder.mechanics if isinstance(mechanic, InstalledMods)), _NO_MODS)


def install(builder: BoardBuilder, settings: ModSettings) -> None:
    """Add the enabled mods' columns and rules to the builder, with the adapters that call those rules."""
    mods = enabled_mods(settings)
    rules = [rule for mod in mods for rule in mod.rules_]
    state = [column for mod in mods for column in mod.columns_ if issubclass(column, (State, Component)) and rules]
    shown_state.check_fen(builder.opening, state)
    if not rules:
        return
    for rule in rules:
        check_rule(rule)
        rule.refusal = partial(compile_failure, rule)
    codes = {number: code for number, (code, _) in _events(mods).items()}
    used_hooks = {rule.hook for rule in rules}
    kinds = {codes[number]: kind for mod in mods for number, kind in mod.actions_.items()}
    _add_columns(builder, settings, mods)
    _add_mod_rules(builder, settings, mods, kinds, hooks.permits_move in used_hooks)
    builder.tables[c.ModEventCode] = [(codes.get(number, 0),) for number in range(max(codes, default=0) + 1)]
    builder.sizes |= {FaultLocation: 1, c.ModTrial: 1, c.ActionListStart: SEARCH_SNAPSHOTS + 1}
    builder.no_spawns = False
    builder.events += 2 * RESERVED_LOG_ROWS + _EVENTS_PER_UNIT * builder.units * len(mods)
    builder.sizes |= {c.ModNotification: _QUEUED_EVENTS_PER_UNIT * (builder.units + 4), c.ModQueue: 1}
    builder.rules += rules
    _add_adapters(builder, used_hooks)
    planes = shown_state.list_planes(state, builder)
    mates = frozenset(codes[number] for mod in mods for number in mod.mates_)
    installed = replace(
        _NO_MODS,
        rules=[fields.observe_mods] if planes else [],
        plane_names={code: plane.name for code, plane in enumerate(planes, c.FIRST_PLANE)},
        changes_captures=hooks.mod_on_capture in used_hooks,
        state=state,
        actions=kinds,
        mates=mates,
        changes_laws=bool(mates or used_hooks.intersection(_LAWS)),
    )
    builder.add_mechanic(installed)


def _add_columns(builder: BoardBuilder, settings: ModSettings, mods: list[Mod]) -> None:
    """Add the mods' components and states, and fill their keys."""
    zones: list[NDArray[np.bool_]] = []
    sides = len(builder.sides)
    rows = {"game": 1, "side": sides, "tile": builder.geometry.size, "pocket": sides * len(builder.piece_kinds)}
    for mod in mods:
        for column in mod.columns_:
            if issubclass(column, Keys):
                builder.tables[column] = [_read_keys(builder, mod, column, settings.mods[mod.name], zones)]
            elif issubclass(column, State):
                builder.sizes[column] = rows[column.per_]
            elif issubclass(column, Component):
                builder.components.append(column)
    builder.tables[c.ZoneTile] = np.array(zones, bool).ravel().view(c.ZoneTile.dtype_)
    if any(mod.pieces_return_ for mod in mods):
        builder.tables[PiecesReturn] = [()]


def _add_mod_rules(
    builder: BoardBuilder, settings: ModSettings, mods: list[Mod], kinds: dict[int, ActionKind], permits: bool
) -> None:
    """Fill `ModRules` and `ModAction`, and make room for the units and the actions that the mods add."""
    room, first_spare = sum(mod.units_ for mod in mods), builder.units
    if room:
        if any(mod.pieces_return_ for mod in mods):
            in_pockets = len(builder.opening.variant_fields.pocket or "")
            room = max(room, builder.pieces - len(builder.sides) + in_pockets)
        builder.add_units("mods", room + 1)  # The last row of all may be a terrain's.
        usual, builder.max_actions = builder.max_actions, 0
        builder.expect_pieces(room)
        builder.max_actions += usual
    tiles, piece_kinds = builder.opening.cells.size, len(builder.piece_kinds)
    builder.max_actions += min(_MAX_ADDED_ACTIONS, builder.units * tiles) if permits else 0
    players = sorted((kind.rule for kind in kinds.values() if kind.rule), key=lambda rule: (rule.priority, rule.symbol))
    table, indices = np.zeros(len(c.CAUSE_CODES), c.ModAction.dtype_), 0
    for code, kind in kinds.items():
        if kind.rule is None:
            raise ModError(f"the action {kind.key} has no rule; give it one with @plays")
        if twin := next((other for other in kinds.values() if other.notation == kind.notation and other != kind), None):
            raise ModError(f"the actions {kind.key} and {twin.key} are both written {kind.notation}")
        has_piece, *has_tiles = kind.blanks
        table[code - c.FIRST_CAUSE] = True, *has_tiles, has_piece, kind.exposes_king, players.index(kind.rule), indices
        indices += kind.count(piece_kinds, tiles, tiles)
        builder.max_actions += min(_MAX_ADDED_ACTIONS, kind.count(piece_kinds, tiles, tiles))
    enemies = np.zeros(MAX_TYPES, bool)
    enemies[[builder.kinds.index(name) - piece_kinds for name in settings.mods_enemies() if builder.enemies]] = True
    enemy_bits = int(np.packbits(enemies, bitorder="little").view(np.int64)[0])
    builder.tables[c.ModAction] = table
    builder.tables[c.ModRules] = [(first_spare, first_spare + room, enemy_bits, piece_kinds, indices)]


def _add_adapters(builder: BoardBuilder, used_hooks: set[Any]) -> None:
    """Add the rules that call the mods' rules, and the columns that those need."""
    builder.rules += [
        *event_queue.FLUSH_RULES,
        event_queue.enqueue_removal,
        spawning.awaits_notification,
        advice.expect_mods,
        adapters.hash_mods,
        adapters.lose_on_king_removal,
    ]
    builder.rules += [adapter for hook in used_hooks for adapter in _ADAPTERS.get(hook, ())]
    if any(builder.opening.variant_fields):
        builder.rules.append(fields.set_state_from_fen)
    if builder.spells:
        builder.rules.append(event_queue.arrive_among_spells)
    if hooks.mod_on_capture in used_hooks:
        builder.sizes[c.PendingModCapture] = 1
    if AttackTile in builder.sizes:
        builder.sizes[AttackTile] = 2 * max(1, builder.sizes[AttackTile])  # For `will_be_struck`
    if not builder.has_opponent:
        builder.rules.append(event_queue.adjudicate_after_mods)
        if LineTable not in builder.tables:
            add_attack_tables(builder)
        return
    builder.rules += [adapter for hook in used_hooks for adapter in _CHESS_ADAPTERS.get(hook, ())]
    if hooks.blocks_capture in used_hooks:
        builder.components.append(HasMoveEffect)
    if used_hooks & {hooks.mod_on_capture, shields_king}:
        builder.components.append(HasCaptureEffect)


def attach_to_layout(layout: Layout, mods: list[Mod], builder: BoardBuilder) -> None:
    """Give the layout what it needs to guard the mods' columns and to name their events."""
    if FaultLocation in layout.sizes:
        own = {column for mod in mods for column in mod.columns_}
        spans = [(*words, column.dtype_.itemsize) for column, *words in layout.places() if column in own]
        layout.tables[c.ModColumnSpan] = np.array(spans, c.ModColumnSpan.dtype_)
        layout.guard, layout.causes = partial(guard, mods), layout.causes | dict(_events(mods).values())
        shown_state.attach_to_layout(layout, installed_mods(builder).state, builder)


def with_mod_info(info: BoardInfo, mods: list[Mod], settings: dict[str, Any] | None = None) -> BoardInfo:
    """Return the board info with the mods' goals, sentences and zones, so that a replay can be shown without them."""
    sentences = {title: sentence for mod in mods for title, sentence in mod.events_.values()}
    forbidden = ", or ".join(reason for mod in mods for reason in mod.refusals_)
    goal = " ".join(filter(None, [info.goal, *(mod.goal_ for mod in mods)]))
    if settings:
        tables = [keys for mod in mods for keys in mod.columns_ if issubclass(keys, Keys)]
        colours = {zone: colour for keys in tables for zone, colour in keys.colours_.items()}
        info = replace(info, zones=tuple(_zones(info, mods, settings)), zone_colours=colours)
    kinds = {
        kind.key: ActionType(kind.title, kind.text, kind.notation) for mod in mods for kind in mod.actions_.values()
    }
    return replace(info, goal=goal, sentences=info.sentences | sentences, forbidden=forbidden, actions=kinds)


def _zones(info: BoardInfo, mods: list[Mod], settings: dict[str, Any]) -> Iterator[tuple[str, int, int, int, int]]:
    """Yield each rectangle of the mods' zones as (meaning, file, rank, width, height)."""
    board = Geometry(info.width, info.height, 0)
    for mod in mods:
        if not mod.rules_:
            continue
        zones = [zone for keys in mod.columns_ if issubclass(keys, Keys) for zone in keys.zones_.items()]
        for name, meaning in zones:
            for files, ranks in _rectangles(board, settings["mods"][mod.name][name]):
                yield meaning, files.start, ranks.start, len(files), len(ranks)


def _rectangles(board: Geometry, zone: str | list[str]) -> list[tuple[range, range]]:
    """Return the files and ranks of each rectangle in a zone setting."""
    return [board.read_zone(text) for text in ([zone] if isinstance(zone, str) else zone)]


def _events(mods: list[Mod]) -> dict[int, tuple[int, str]]:
    """Return the cause code and the name of each of the mods' events, by event number. Raises SettingError."""
    titles = {number: title for mod in mods for number, (title, _) in mod.events_.items()}
    if len(titles) > len(c.CAUSE_CODES):
        raise SettingError("mods", f"together they have {len(titles)} events, and the limit is {len(c.CAUSE_CODES)}")
    return {number: (code, title) for code, (number, title) in zip(c.CAUSE_CODES, titles.items(), strict=False)}


def _read_keys(
    builder: BoardBuilder, mod: Mod, keys: type[Keys], values: dict[str, Any], zones: list[NDArray[np.bool_]]
) -> tuple[int, ...]:
    """Return the row of a mod's `Keys`. Each zone's tile mask is appended to `zones`, and the row holds its index."""
    numbers = dict(values)
    for name in keys.kinds_:
        if values[name] not in (*builder.kinds, mod.table_.model_fields[name].default):
            problem = (
                f"no piece or enemy type is called {values[name][:40]!r}; {did_you_mean(values[name], builder.kinds)}"
            )
            raise SettingError(f"mods.{mod.name}.{name}", problem)
        numbers[name] = builder.kinds.index(values[name]) if values[name] in builder.kinds else _NO_KIND
    for name in keys.zones_:
        numbers[name], inside = len(zones), np.zeros(builder.geometry.size, bool)
        with as_setting_error(f"mods.{mod.name}.{name}"):
            rectangles = _rectangles(builder.geometry, values[name])
        for files, ranks in rectangles:
            inside[builder.geometry.tile(np.array(files)[None], np.array(ranks)[:, None])] = True
        zones.append(inside)
    return tuple(numbers[name] for name in keys.dtype_.names or ())


MODS = RuleSet(ModSettings, install, lambda start, settings: bool(settings.mods or any(start.variant_fields)))
