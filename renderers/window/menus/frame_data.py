"""Describes fighters, moves, bosses and gear in sentences, for the rules reference."""

from collections.abc import Iterator, Mapping

from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.duel.builder import ON_BUTTONS
from rogueboard.systems.duel.settings import DuelTable, FighterTable, MoveTable
from rogueboard.systems.souls.settings import ArenaBossTable, GearTable, PhaseTable, SoulsSettings

Sections = tuple[tuple[str, str], ...]

_BUTTONS = {"on_item": "flask"}
_FACTS = {  # Each is said if its key is not 0.
    "travel": "carries its fighter {travel} pixels",
    "safe_to": "cannot be hit from frame {safe_from} to {safe_to}",
    "charge_to": "held for {charge_to} frames, it does {full_power}% of attack",
    "warning": "the floor is marked {warning} frames before",
    "shelter": "takes {shelter}% off damage",
    "reflect": "sends {reflect}% of a blow back",
    "heal": "gives back {heal}% of health",
    "unblockable": "cannot be blocked",
    "unparryable": "cannot be parried",
    "flame": "counts as flame",
    "cost": "costs {cost} stamina",
    "drain": "drains {drain} stamina a second",
    "cooldown": "is ready again after {cooldown} frames",
}
_GEAR = {
    "power": "{power:+}% attack",
    "guard": "{guard:+} defense",
    "regen": "{regen:+}% to stamina's return",
    "speed": "{speed:+}% walking speed",
    "slowness": "attacks start {slowness} frames later",
    "flasks": "{flasks:+} to your flasks",
    "burn": "blows leave a flame of {burn} damage a second",
}
_PUNISHMENTS = {
    "unlevelled": "It does {unlevelled}% more damage to a player with no levels.",
    "healing": "Your healing heals it too.",
    "cruelty": "Each skipped talk or killing, in any run, adds {offence}% to its damage, up to {most_offence}%.",
}
_MIRRORS = {
    "class": "It copies your class.",
    "last-build": "It wears the build of your last run, or else your present one.",
}


def _title(key: str, move: MoveTable) -> str:
    """Return the move's title, or one made from its key."""
    return move.title or key.replace("-", " ").title()


def _sentence(parts: list[str]) -> str:
    """Join clauses with semicolons into one sentence."""
    words = "; ".join(parts)
    return f"{words[:1].upper()}{words[1:]}." if parts else ""


def describe_move(move: MoveTable, moves: Mapping[str, MoveTable]) -> str:
    """Return a move's effects and its timing in frames."""
    table, parts = dict(move), []
    if move.kind in ("strike", "shot", "pillar", "blink"):
        repeats = f", {move.hits} times" if move.hits > 1 else ""
        parts.append(f"{move.power}% of attack{repeats}")
    if move.kind == "strike":
        parts.append(f"reaches {move.reach} pixels")
    parts += [words.format(**table) for key, words in _FACTS.items() if table[key]]
    for key, words in (move.chain, "after a hit it chains into"), (move.then, "it leads to"):
        parts += [f"{words} {_title(key, moves[key])}"] if key else []
    timing = f"Frames: {move.startup} to start, {move.active} active, {move.recovery} to recover."
    return f"{_sentence(parts)} {timing}".strip()


def _with_follow_ups(keys: list[str], moves: Mapping[str, MoveTable]) -> list[str]:
    """Return these moves' keys, and those of every move that they chain or lead into."""
    found = list(dict.fromkeys(keys))
    for key in found:  # It grows as it is walked.
        found += [
            follow_up for follow_up in (moves[key].chain, moves[key].then) if follow_up and follow_up not in found
        ]
    return found


def describe_fighter(fighter: FighterTable, moves: Mapping[str, MoveTable], boss_damage: int = 100) -> Sections:
    """Return a section on a fighter's body, and one for each of its moves. `boss_damage` is `souls.damage`."""
    buttons = {
        key: _BUTTONS.get(name, name.removeprefix("on_"))
        for name in reversed(ON_BUTTONS)
        if (key := getattr(fighter, name))
    }
    body = [f"regains {fighter.regen} stamina a second", f"has {pluralize(fighter.jumps, 'jump')}"]
    if fighter.ranged is not None:
        body.append(f"its shots have an attack of {fighter.ranged}")
    if fighter.parry_stamina:
        body.append(f"a parry gives back {fighter.parry_stamina} stamina")
    if fighter.parry_heal:
        body.append(f"a parry gives back {fighter.parry_heal * min(100, boss_damage) / 100:g} health")
    listed = _with_follow_ups(list(reversed(buttons)), moves)
    titles = {key: _title(key, moves[key]) for key in listed}
    headings = {
        key: f"{title} ({buttons[key]})" if buttons.get(key, title).lower() != title.lower() else title
        for key, title in titles.items()
    }
    return ("Body", _sentence(body)), *((headings[key], describe_move(moves[key], moves)) for key in listed)


def describe_arena(duel: DuelTable) -> Sections:
    """Return sections on the rules that apply to every fighter."""
    parry = {
        "stun": f"stuns the attacker for {duel.parry_stun} frames",
        "damage_bonus": f"adds {duel.parry_bonus}% to a hit within {duel.bonus_frames} frames",
    }
    return (
        ("Damage", f"Defense softens every blow: a defense of {duel.defense_scale} would halve it."),
        ("Block", f"It takes {duel.block}% off a blow from the front, and keeps you busy for {duel.blockstun} frames."),
        ("Parry", f"In its first {duel.parry_frames} frames a block stops all, and {parry[duel.parry]}."),
        (
            "Stamina",
            f"It comes back after {duel.rest} frames without spending. With none left you are "
            f"{duel.exhausted_slow}% slower for {duel.exhausted_frames} frames.",
        ),
        ("Time", f"A duel between pieces lasts {duel.seconds} seconds at most, and then the less hurt wins."),
    )


def _describe_phase(phase: PhaseTable, settings: SoulsSettings) -> Iterator[str]:
    """Yield sentences on what a boss does in one phase."""
    if phase.moves:
        yield f"{', '.join(_title(key, settings.move[key]) for key in phase.moves)}."
    for keys, condition in (phase.borrows, ""), (phase.borrows_if_met, ", if you have fought them"):
        if keys:
            yield f"It has the moves of {', '.join(settings.arena_boss[key].name for key in keys)}{condition}."
    if phase.bodies > 1:
        yield f"It has {phase.bodies} bodies."
    if phase.attack is not None:
        yield f"Its attack is {phase.attack}."
    if phase.delay:
        yield f"It may hold a blow back for {phase.delay} frames."
    if phase.mirrors in _MIRRORS:
        yield _MIRRORS[phase.mirrors]
        if phase.strength:
            shares = ", ".join(f"{piece.title()} {percent}%" for piece, percent in phase.strength.items())
            yield f"The copy's damage is scaled: {shares}."
    if phase.recalls != "memory":
        yield "It learns from this very fight."
    if phase.riddle_every:
        yield f"It asks a riddle every {phase.riddle_every / 60:g} seconds."
        yield f"A wrong answer costs {settings.souls.wrong_answer}% of your health."
    if phase.reshuffle_every:
        yield f"It takes up other moves every {phase.reshuffle_every / 60:g} seconds."
    if phase.burns_lore:
        yield "Each pillar of flame that hits burns a lore entry."


def describe_boss(boss: ArenaBossTable, settings: SoulsSettings) -> Sections:
    """Return sections on a boss's behaviour, its phases and its moves."""
    ways = [_PUNISHMENTS[boss.punishes].format(**dict(settings.souls))] if boss.punishes in _PUNISHMENTS else []
    if boss.weak_to_flame:
        ways.append(f"Flame does {boss.weak_to_flame}% more damage to it.")
    ways.append(f"It answers a habit that it has seen, at most {settings.souls.most_chance}% of the time.")
    if settings.souls.counters.rhythm:
        ways.append("It parries attacks that keep to a rhythm.")
    if settings.souls.counters.rhythm and settings.souls.lapses:
        ways.append("If you ignore its blows it grows wary, and parries every attack until you dodge or parry one.")
    ways.append("It takes up the weapon that you have used most.")
    for piece, answer in boss.answers.items():
        ways.append(f"It keeps {_title(answer.move, settings.move[answer.move])} for a {piece.title()}.")
    own = [key for phase in boss.phases for key in phase.moves] + [answer.move for answer in boss.answers.values()]
    moves = _with_follow_ups(own, settings.move)
    return (
        ("Behaviour", " ".join(ways)),
        *(
            (f"Phase {number}", " ".join(_describe_phase(phase, settings)))
            for number, phase in enumerate(boss.phases, 1)
        ),
        *((_title(key, settings.move[key]), describe_move(settings.move[key], settings.move)) for key in moves),
    )


def describe_gear(gear: GearTable) -> str:
    """Return a sentence on what a weapon or a passive skill changes."""
    table = dict(gear)
    return _sentence([words.format(**table) for key, words in _GEAR.items() if table[key]]) or "It changes nothing."
