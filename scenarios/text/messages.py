"""What has happened in a game, and how it stands, in a player's words."""

from collections import Counter
from collections.abc import Sequence

from rogueboard.scenarios.view import BoardInfo, Countdown, Event, Outcome, Scene, Status
from rogueboard.systems.board.components import PIECES

ENDINGS = {
    "cleared": "Every enemy has fallen.",
    "king-struck": "Your king has fallen.",
    "wiped-out": "Your last piece has fallen.",
    "timeout": "The last turn has been played.",
    "checkmate": "Checkmate.",
    "stalemate": "Stalemate: the side to move has no move, and is not in check.",
    "repetition": "The same position has stood three times.",
    "fifty-moves": "Fifty moves have passed with no capture and no pawn's move.",
    "insufficient-material": "Too few pieces are left for anyone to mate.",
    "dead-position": "The pawns are locked and the kings cannot pass, so nobody can mate.",
    "resignation": "The game was resigned.",
    "king-taken": "The last rival king has fallen.",
}

# By the cause of their events
CHEAT_TITLES = {
    "horses": "Go! My Horses!",
    "shake": "Wah Wah Wah!",
    "slack": "Cut the Slack!",
    "enchant": "Enchant!",
    "slam": "Rookie Mistake!",
    "mind-control": "Mind Control!",
    "on-top": "Look Who's on Top Now!",
    "back-off": "Back Off!",
    "invulnerable": "I'm Invulnerable Now!",
    "pity": "Oh, I'll Pity You...",
    "undo": "That Move Doesn't Count!",
    "freeze": "I... I Don't Know...",
}

# By kind and cause, or by kind alone.
_SENTENCES = {
    "move": "{name} moves from {source} to {target}",
    "move pursuit": "{name} advances to {target}",
    "move retreat": "{name} backs off to {target}",
    "move strike": "{name} lunges to {target}",
    "castle": "{name} castles to {target}",
    "promotion": "Pawn becomes a {name} on {target}",
    "pass": "The turn is passed",
    "hit": "{other} hits {name} on {target}: {hp} HP left",
    "hit duel-lost": "{name} loses the duel, and is hurt: {hp} HP left",
    "death": "{name} dies on {source}",
    "death on-top": "{name} on {source} is crushed by the returning army",
    "knockback": "{name} is knocked back to {target}",
    "bounce": "{name} on {source} finds {target} taken",
    "bounce knockback": "{name} has nowhere to be pushed",
    "highlight": "{name} on {source} marks {tiles}",
    "strike melee": "{name} strikes {tiles}",
    "strike ranged": "{name} fires at {tiles}",
    "cancel": "{name} will not strike",
    "capture": "{yours} on {source} falls to the {other}",
    "spawn": "{name} arrives on {target}",
    "check": "{side} is in check",
    "cheat": "{title}",
    "fizzle": "{title} Nothing happens",
    "fizzle horses": "No charge: a horse fell off the board",
    "fizzle shake": "The board shakes, but nothing falls",
    "fizzle slack": "Too few pawns are left to cut the slack",
    "fizzle enchant": "Nothing is left to enchant",
    "fizzle slam": "No rook can slam",
    "fizzle mind-control": "Mind Control finds no move to force",
    "capture move": "{side}'s {name} on {source} falls to the {other}",
    "move horses": "The horse jumps from {source} to {target}",
    "capture horses": "The horse takes {side}'s {name} on {source}",
    "teleport": "The horse on {source} is called home to {target}",
    "spawn horses": "A fallen horse rises on {target}",
    "capture stomp": "The horse stomps {side}'s {name} on {source}",
    "expiry horses": "The charge is over",
    "skip": "Black loses a turn",
    "capture shake": "{side}'s {name} on {source} falls off the board",
    "capture slack": "The pawn on {source} is sacrificed",
    "spawn slack": "A new {name} rises on {target}",
    "shield": "The {name} on {target} will explode if it is taken",
    "blast": "The shield on {target} explodes",
    "capture blast": "{side}'s {name} on {source} dies in the blast",
    "slam": "The rook on {source} slams down to {target}",
    "capture slam": "The slam crushes {side}'s {name} on {source}",
    "move mind-control": "White's {name} is made to go from {source} to {target}",
    "capture mind-control": "{side}'s {name} on {source} falls to the {other}",
    "reset": "The armies return to the start",
    "expiry invulnerable": "The king comes down",
    "conversion": "The pawn on {source} joins White on {target}",
    "rewind": "The last move of each side is undone",
    "ability": "{who}: {title}",
    "capture spell": "{who} on {source} is destroyed",
    "capture annihilation": "{who} on {source} is annihilated",
    "capture rage": "{who} on {source} is annihilated by {whom}",
    "capture defeat": "{who} on {source} leaves the board",
    "capture resignation": "{side} resigns",
    "promotion spell": "{who} on {target} is now a {name}",
    "freeze": "{who} on {target} is frozen for {turns}",
    "root": "{who} on {target} is rooted for {turns}",
    "stun": "{who} on {target} falls, and cannot move for {turns}",
    "thaw": "{who} on {target} can move again",
    "ward": "{who} on {target} is invulnerable for {turns}",
    "recharge": "{who} on {target} is ready to cast",
    "rage": "{who} is angry",
    "points": "{side} earns {points}",
    "summon": "{who} appears on {target}",
    "swap": "{who} on {source} and {whom} on {target} trade places",
    "push": "{who} is pushed from {source} to {target}",
    "warp": "{who} vanishes from {source} and appears on {target}",
    "block": "{who} shrugs off {whom}",
    "stop": "{who} is stopped on {source}, short of {target}",
    "gap": "A gap opens on {target}",
    "gap-closed": "The gap on {target} closes",
    "aura": "An aura spreads from {source} to {target}",
    "duel": "{side}'s {name} on {source} challenges the {other} on {target}",
    "capture duel-won": "{side}'s {name} on {source} falls to the {other}",
    "capture duel-lost": "{side}'s {name} on {source} dies attacking the {other}",
    "bow": "The loser bows, and rises as {side}'s pawn on {target}",
    "doll": "The {name} on {target} is now the doll of {whom}",
}
_GROUP_VERBS = {
    "move pursuit": "advance",
    "move retreat": "back off",
    "move strike": "lunge",
    "bounce pursuit": "block each other",
    "bounce strike": "bounce off each other",
    "highlight melee": "raise their weapons",
    "highlight ranged": "take aim",
    "strike melee": "strike",
    "strike ranged": "fire",
    "spawn wave": "arrive",
    "capture defeat": "leave the board with their king",
}
_QUESTIONS = {
    "reaction": "{side} may stop the move from {tile} to {target}, or pass",
    "duel": "The pieces on {tile} and {target} must duel",
    "bite": "{side} may take again from {tile}, or pass",
    "pick": "{side} may choose another tile, or pass",
    "corner": "{side} must choose the corner opposite {target}",
}
_QUESTIONS_IN_CHECK = {
    "bite": "{side} is still in check, and must take again from {tile}",
    "pick": "{side} is still in check, and must choose another tile",
}
_MIN_GROUP_SIZE = 5
_TILES_TO_NAME = 4


def fill_placeholders(sentence: str, side: str | None, piece: str | None = None, tile: str | None = None) -> str:
    """A mod's sentence, with its blanks filled in."""
    for blank, word in {"{side}": side and side.title(), "{piece}": piece, "{tile}": tile}.items():
        sentence = sentence.replace(blank, word or ("the board" if blank == "{tile}" else "nobody"))
    return capitalize_first(sentence)


def champion_sentence(event: Event) -> str:
    """A sentence to follow that of a duel or its result, with the blanks {champion}, {who} and {whom}."""
    if not (event.champion or event.other_champion):
        return ""
    deed = "fights" if event.kind == "duel" else "lost the fight" if event.champion else "won the fight"
    return f". {{champion}} {deed} for {'{who}' if event.champion else '{whom}'}"


def describe_event(event: Event) -> str:
    if "/" in event.cause and event.title:
        return event.title
    if event.kind == "end":
        return ENDINGS.get(event.cause, event.cause)
    few = 0 < len(event.tiles) <= _TILES_TO_NAME
    tiles = ", ".join(event.tiles) if few else f"{len(event.tiles)} tiles around {event.target}"
    sentence = _SENTENCES.get(f"{event.kind} {event.cause}") or _SENTENCES.get(event.kind, event.kind)
    if event.hp == 0:
        sentence = sentence.partition(":")[0]  # The next line tells of the death.
    else:
        sentence += champion_sentence(event)
    side, amount = (event.side or "").title(), event.amount or 0
    if event.name and event.name not in PIECES:  # An enemy belongs to no army.
        sentence = sentence.replace("{side}'s {name}", "the {name}").replace("{who}", "the {name}")
    who = {"name": event.name, "other": event.other_called or event.other_name, "side": side}
    who |= {"who": event.called or f"{side}'s {event.name}", "whom": event.other_called or f"the {event.other_name}"}
    who |= {"yours": event.called or f"Your {event.name}"}
    who |= {"champion": event.champion or event.other_champion}
    who |= {"turns": pluralize(amount, "turn"), "points": pluralize(amount, "point")}
    if event.called and (event.cause == "move" or "'s {name}" in sentence) and event.kind != "promotion":
        who["name"] = event.called
    sentence = sentence.replace("the {other}", "{whom}") if event.other_called else sentence
    title = event.title or CHEAT_TITLES.get(event.cause, event.cause)
    text = sentence.format(**who, source=event.source, target=event.target, hp=event.hp, tiles=tiles, title=title)
    return capitalize_first(text)


def describe_events(events: Sequence[Event]) -> list[tuple[Event, str]]:
    """A line for each event, but one line for a crowd of enemies that all do the same."""
    counts = Counter(f"{event.kind} {event.cause}" for event in events)
    lines, told = [], set()
    for event in events:
        what = f"{event.kind} {event.cause}"
        if what not in _GROUP_VERBS or counts[what] < _MIN_GROUP_SIZE:
            lines.append((event, describe_event(event)))
        elif what not in told:
            told.add(what)
            crowd = "pieces" if event.cause == "defeat" else "enemies"
            lines.append((event, f"{counts[what]:,} {crowd} {_GROUP_VERBS[what]}"))
    return lines


def hero_side(stage: BoardInfo) -> str | None:
    """The side whose wins are victories: the one that a person plays alone, or that faces enemies or a boss."""
    humans = [side for side, player in stage.players.items() if player == "human"]
    return humans[0] if len(humans) == 1 else "white" if not stage.is_chess or (stage.boss and not humans) else None


def describe_outcome(outcome: Outcome, stage: BoardInfo) -> tuple[str, str]:
    """A headline, and the reason for it."""
    reason = ENDINGS.get(outcome.reason, outcome.reason)
    if sentence := stage.sentences.get(outcome.reason):
        reason = fill_placeholders(sentence, outcome.winner).removesuffix(".") + "."
    if outcome.winner is None:
        return "Out of time" if outcome.reason == "timeout" else "Draw", reason
    if outcome.reason == "resignation" and len(stage.players) <= 2:
        reason = f"{'Black' if outcome.winner == 'white' else 'White'} resigned."
    elif outcome.reason == "king-taken" and len(stage.players) <= 2:
        reason = f"{'Black' if outcome.winner == 'white' else 'White'}'s king has fallen."
    elif outcome.reason == "king-taken":
        reason = f"Every king but {outcome.winner.title()}'s is out of the game."
    if (side := hero_side(stage)) is None:
        return f"{outcome.winner.title()} wins", reason
    return "Victory" if outcome.winner == side else "Defeat", reason


def capitalize_first(words: str) -> str:
    return words[:1].upper() + words[1:]


def pluralize(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def progress_line(scene: Scene) -> str:
    status = scene.status
    if status.outcome:
        headline, reason = describe_outcome(status.outcome, scene.stage)
        return f"{headline}. {reason} {score_line(scene)}."
    if scene.stage.is_chess:
        return f"Move {status.move}. {prompt_line(status)}."
    if status.question:
        return f"{prompt_line(status)}."
    coming = f", and {status.enemies_to_come:,} to come" if status.enemies_to_come else ""
    return f"Turn {status.turn + 1}. {pluralize(status.enemies_left, 'enemy', 'enemies')} on the board{coming}."


def goal_of(scene: Scene) -> str:
    stage, as_black = scene.stage, hero_side(scene.stage) == "black"
    if stage.sentences or len(stage.players) != 2:
        return stage.goal
    if not as_black and any("pretender" in unit.marks for unit in scene.units.values()):
        return goal_among_pretenders(stage)
    if stage.duels:
        return stage.goal
    if unbound := scene.status.unbound:
        if not hero_side(stage):
            return "Checkmate the other king, or take one that ignores check."
        if ("white" if as_black else "black") in unbound:
            return "Take the other king, who ignores check."
    return "Checkmate the white king." if as_black else stage.goal


def goal_among_pretenders(stage: BoardInfo) -> str:
    if stage.sentences:  # A mod has had its say in the goal.
        return stage.goal
    return f"Take every extra king. Then {'beat' if stage.duels else 'checkmate'} the true one."


def prompt_line(status: Status) -> str:
    if question := status.question:
        return (_QUESTIONS_IN_CHECK if status.must_go_on else _QUESTIONS)[question.kind].format(
            side=(status.to_move or "").title(), tile=question.tile, target=question.target
        )
    if status.jumping:
        return f"The horse on {status.jumping} must jump"
    return f"{(status.to_move or '').title()} to move" + ", in check" * bool(status.check)


def moves_made(scene: Scene) -> int:
    """As a player counts them: in chess, a turn of each side is one move."""
    if len(scene.stage.players) > 2:  # A round gets shorter as sides drop out.
        return scene.status.move
    return (scene.status.turn + 1) // 2 if scene.stage.is_chess else scene.status.turn


def score_line(scene: Scene) -> str:
    length = pluralize(moves_made(scene), "move" if scene.stage.is_chess else "turn")
    return (
        length
        if hero_side(scene.stage) != "white"
        else f"{length}, {pluralize(scene.status.pieces_lost, 'piece')} lost"
    )


def describe_countdown(countdown: Countdown) -> str:
    if countdown.turns is None:
        return countdown.note
    return "next turn" if countdown.turns == 1 else f"in {countdown.turns} turns"
