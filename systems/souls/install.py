"""Adds the bosses' columns, tables and rules to a DuelBuilder."""

from collections.abc import Iterator
from typing import Any

from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.duel.builder import DuelBuilder, index_of_choice, table_row
from rogueboard.systems.duel.components import FPS, Kit
from rogueboard.systems.duel.rhythm import rhythm_columns, track_rhythms
from rogueboard.systems.duel.settings import FighterTable
from rogueboard.systems.souls import (
    boss_ai,
    gear,
    phases,
    punishments,
    recklessness,
    render_state,
    rhythm_counters,
    riddles,
)
from rogueboard.systems.souls import components as c
from rogueboard.systems.souls.settings import MAX_BITSET_SIZE, ArenaBossTable, PhaseTable, SoulsSettings

MIN_WARNING_FRAMES = 18  # A counter that cannot be seen coming would be unfair.

_BOSS_MOVES = ("strike", "shot", "pillar", "counter")
_COUNTERS = (*_BOSS_MOVES, "roll")


def install(builder: DuelBuilder, settings: SoulsSettings) -> None:
    """Check the bosses' settings, and add them and their rules to the duel."""
    souls, counters = settings.souls, settings.souls.counters
    if settings.duel.training:
        raise SettingError("duel.training", "a boss is no dummy; to make one harmless, set its attack to 0")
    for name, move in counters:
        key = f"souls.counters.{name}"
        if builder.move_row(key, move) and (kind := settings.move[move].kind) not in _COUNTERS:
            raise SettingError(key, f"{move} is a {kind}; a boss answers with a {', '.join(_COUNTERS)}")
    snare = settings.move.get(counters.dodge or "")
    if snare and (snare.kind != "pillar" or snare.warning < MIN_WARNING_FRAMES):
        problem = f"move.{counters.dodge} must be a pillar with a warning of at least {MIN_WARNING_FRAMES} frames"
        raise SettingError("souls.counters.dodge", problem)
    answers = {f"on_{name}": builder.move_row("", move) for name, move in counters}
    mirror = index_of_choice("souls.mirror", souls.mirror, builder.duelists, "duelist")
    if settings.duelist[souls.mirror].loop:
        raise SettingError("souls.mirror", f"{souls.mirror} plays a loop, which a boss cannot")
    builder.tables[c.SoulsRules] = [
        table_row(c.SoulsRules, dict(souls, mirror=mirror, weapons=len(settings.weapon)) | answers)
    ]
    builder.tables[c.ClassCounter] = [
        (answers[f"on_{settings.fighter[name].like or name}"],) for name in builder.roster
    ]
    builder.tables[c.Gear] = [
        table_row(c.Gear, dict(t)) for t in (*settings.weapon.values(), *settings.passive.values())
    ]
    builder.tables |= {c.BossDef: [], c.ClassAnswer: [], c.PhaseDef: [], c.CopyStrength: [], c.PhaseMove: []}
    for key, boss in settings.arena_boss.items():
        _add_boss(builder, settings, f"arena_boss.{key}", boss)
    _scale_parry_heals(builder, min(100, souls.damage))
    builder.components.append(c.BossBodyState)
    builder.sizes |= {
        c.Loadout: 1,
        c.RememberedHabits: 1,
        c.CounterChances: 1,
        c.BossFightState: 1,
        c.RiddleState: 1,
        c.RecentHabits: c.RECENT_SECONDS,
    }
    builder.rules += [
        gear.apply_loadout,
        gear.set_alight,
        gear.burning,
        phases.spawn_boss,
        phases.advance_boss_phase,
        boss_ai.mirror_ai,
        boss_ai.boss_ai,
    ]
    builder.rules += [punishments.boss_fight_damage_bonus, punishments.punish_healing, punishments.burn_lore]
    builder.rules += [riddles.riddles, riddles.bot_answer_riddle, render_state.pose_boss]
    if counters.rhythm:
        builder.sizes = rhythm_columns(1) | builder.sizes | {c.Lapses: 1}
        builder.rules += [track_rhythms, rhythm_counters.read_rhythm]
        builder.rules += [recklessness.judge_new_move, recklessness.note_hit, recklessness.note_defence]
        builder.rules += [recklessness.note_block, recklessness.heed_warning]


def _scale_parry_heals(builder: DuelBuilder, percent: int) -> None:
    """Scale what a parry heals. Against soft blows, a full heal would let blind parries keep a King alive for ever."""
    at = (Kit.dtype_.names or ()).index("parry_heal")
    builder.tables[Kit] = [(*row[:at], row[at] * percent // 100, *row[at + 1 :]) for row in builder.tables[Kit]]


def _add_boss(builder: DuelBuilder, settings: SoulsSettings, key: str, boss: ArenaBossTable) -> None:
    """Add a boss's rows of BossDef, ClassAnswer, PhaseDef, CopyStrength and PhaseMove."""
    classes: list[Any] = [settings.fighter[name].like or name for name in builder.roster]
    answers = {
        piece: (_boss_move_row(builder, f"{key}.answers.{piece}.move", answer.move), answer.chance)
        for piece, answer in boss.answers.items()
    }
    builder.tables[c.ClassAnswer] += [answers.get(piece, (0, 0)) for piece in classes]
    for name, riddle in boss.riddles.items():
        if len({answer.strip().casefold() for answer in (riddle.answer, *riddle.wrong)}) < riddles.ANSWERS:
            raise SettingError(f"{key}.riddles.{name}.wrong", "the three answers must all differ")
    own = {
        "first_phase_row": len(builder.tables[c.PhaseDef]),
        "phase_count": len(boss.phases),
        "riddles": len(boss.riddles),
    }
    builder.tables[c.BossDef].append(
        table_row(c.BossDef, dict(boss) | own | {"punishes": c.PUNISHMENTS.index(boss.punishes)})
    )
    for number, phase in enumerate(boss.phases, 1):
        where = f"{key}.phases.{number}"
        lent: dict[int, int] = {}
        for move, lender in _phase_moves(builder, settings, where, phase):
            if lender == c.NONE or lent.get(move) == 0:
                lent[move] = 0  # It is always available.
            else:
                lent[move] = lent.get(move, 0) | 1 << lender
        moves = [(lenders, move) for move, lenders in lent.items()]
        _check_phase(where, boss, phase, moves)
        attack = boss.attack if phase.attack is None else phase.attack
        body = FighterTable.model_construct(attack=attack, defense=boss.defense, speed=phase.speed, size=phase.size)
        numbers = {"kit": builder.add_kit(where, key, body, poise=True), "first_move": len(builder.tables[c.PhaseMove])}
        numbers |= {"moves": len(moves), "least_rest": min(phase.rest), "most_rest": max(phase.rest)}
        numbers |= {"mirrors": c.MIRRORS.index(phase.mirrors), "recalls": c.RECALLS.index(phase.recalls)}
        builder.tables[c.PhaseDef].append(table_row(c.PhaseDef, dict(phase) | numbers))
        builder.tables[c.PhaseMove] += moves
        builder.tables[c.CopyStrength] += [(phase.strength.get(piece, 100),) for piece in classes]
        builder.fighters = max(builder.fighters, 1 + phase.bodies)


def _boss_move_row(builder: DuelBuilder, key: str, name: str) -> int:
    """Return the row of a move that a boss picks. Raises SettingError if it is of a kind that no boss can use."""
    row = builder.move_row(key, name)
    if row and (kind := builder.settings.move[name].kind) not in _BOSS_MOVES:
        raise SettingError(key, f"{name} is a {kind}; a boss picks a {', '.join(_BOSS_MOVES)}")
    return row


def _phase_moves(
    builder: DuelBuilder, settings: SoulsSettings, where: str, phase: PhaseTable
) -> Iterator[tuple[int, int]]:
    """Yield the row of each of the phase's moves, with the boss that must have been met for it, or NONE."""
    bosses = list(settings.arena_boss)
    for name in phase.moves:
        yield _boss_move_row(builder, f"{where}.moves", name), c.NONE
    for field, names in ("borrows", phase.borrows), ("borrows_if_met", phase.borrows_if_met):
        for name in names:
            lender = index_of_choice(f"{where}.{field}", name, bosses, "boss")
            for move in (move for lent in settings.arena_boss[name].phases for move in lent.moves):
                yield builder.move_row(f"arena_boss.{name}.phases", move), c.NONE if field == "borrows" else lender


def _check_phase(where: str, boss: ArenaBossTable, phase: PhaseTable, moves: list[tuple[int, int]]) -> None:
    """Raise a SettingError if the phase cannot be fought as it is set."""
    certain = any(lenders == 0 for lenders, _ in moves)
    for name, wrong, problem in (
        ("moves", not certain and phase.mirrors == "nobody" and not phase.riddle_every, "it has nothing to fight with"),
        (
            "moves",
            len(moves) > MAX_BITSET_SIZE,
            f"with those that it borrows it has {len(moves)}, and the limit is {MAX_BITSET_SIZE}",
        ),
        ("riddle_every", phase.riddle_every and not boss.riddles, "the boss has no riddles"),
        ("riddle_every", 0 < phase.riddle_every < FPS, f"it must be 0, or at least {FPS}"),
        ("reshuffle_every", phase.reshuffle_every and not moves, "the phase has no moves to reshuffle"),
    ):
        if wrong:
            raise SettingError(f"{where}.{name}", problem)
