"""How to play each kind of game, in a few words."""

from typing import NamedTuple

from rogueboard.renderers.window.board import omens
from rogueboard.scenarios.legend import duel_rule, strike_rule
from rogueboard.scenarios.scene import Stage


class Lesson(NamedTuple):
    picture: str
    heading: str
    words: str


def _of_enemies(stage: Stage | None) -> tuple[Lesson, ...]:
    handling = "Click a piece and then a dot, or drag it."
    if not (stage and stage.is_chess):
        handling += " If your king falls, you lose."
    return (
        Lesson("rook", "Move as in chess", handling),
        Lesson(
            "grunt",
            "Hit to push",
            "Move onto an enemy to take 1 HP and, if there is room, knock it back a tile. "
            "Point at it first to see where both will end up.",
        ),
        Lesson(
            "warning",
            "Striped means next",
            f"{strike_rule(stage, 'a striped red tile')} Step away, or kill the attacker. Numbers give the order.",
        ),
        Lesson(
            "wall",
            "Use the ground",
            "Walls and other units block a push, so the enemy stays within reach. While it lives, it still strikes.",
        ),
    )


def _of_duels(stage: Stage | None) -> tuple[Lesson, ...]:
    lessons = [
        Lesson("icon-duel", *duel_rule(stage)),
        Lesson(
            "icon-dice",
            "Know the odds",
            "Pick a piece up, and each foe that it can duel shows how often bots win that duel.",
        ),
        Lesson(
            "pawn",
            "Bow before the king",
            "A piece that falls in a duel with a king rises as his pawn, on the tile that the attack came from.",
        ),
    ]
    if not stage or stage.is_chess:
        words = "Check is only a warning. A side loses when its true king falls, even in a duel that he began."
        lessons.insert(2, Lesson("black-king", "Kill the king", words))
    return tuple(lessons)


FIGHTING = "Fighting"
TOPICS = {
    "Enemies": _of_enemies(None),
    "Chess": (
        Lesson(
            "rook",
            "Go for the king",
            "Click a piece and then a dot, or drag it. If a move is refused, you are told why.",
        ),
        Lesson("icon-flag", "Read the goal", "The line under the title says how this game is won."),
        Lesson(
            "icon-previous",
            "Look back",
            "Click a move in the list to see the board as it was. End returns to the game.",
        ),
    ),
    "Spells": (
        Lesson(
            "emblem-marisa",
            "Some pieces are somebody",
            "Point at a piece with an emblem to read her card. The rest is chess.",
        ),
        Lesson(
            "icon-spell",
            "A spell takes your turn",
            "Click its button, or press its number, and then a purple tile. Point first to see what it would do.",
        ),
        Lesson(
            "crystal",
            "Captures pay for more",
            "Most spells have one free charge, and then cost points. A capture by a move earns its victim's worth.",
        ),
        Lesson(
            "clock",
            "Sakuya can interrupt",
            "With Luna Dial you are asked about each move that she can stop. "
            "Click its button to choose which ones pass unasked.",
        ),
    ),
    "Duels": _of_duels(None),
    FIGHTING: (
        Lesson(
            "icon-duel",
            "Watch the wind-up",
            "A weapon glints before it falls, and a miss leaves its owner open. A red glint cannot be blocked.",
        ),
        Lesson(
            "icon-invulnerable",
            "Block, or parry",
            "Holding block stops most of a blow from the front. "
            "Press it just before the blow, and it parries all but a boss's grabs and pillars.",
        ),
        Lesson(
            "icon-spell",
            "Mind your stamina",
            "Dodges, shots and specials spend it, and it returns when you stop. Run out and you are slowed.",
        ),
        Lesson(
            "icon-gamepad",
            "Keys and gamepads",
            "Your keys are under the fight. Pause to read your piece's moves, or to change the keys.",
        ),
    ),
}
SUMMARIES = {
    "Enemies": "You move one piece, and then every monster acts.",
    "Chess": "Two armies take turns, as in chess.",
    "Spells": "Gensou Chess: characters stand in for some pieces.",
    "Duels": "Bloody Board Game: a capture has to be fought for.",
    FIGHTING: "Two fighters in an arena, in real time.",
}


def topics_of(stage: Stage | None, fights: bool = False) -> dict[str, tuple[Lesson, ...]]:
    """Those that bear on a game, the least usual first. Outside a game, all."""
    if not stage:
        return {FIGHTING: TOPICS[FIGHTING]} if fights else TOPICS
    cheats = stage.boss.cheats if stage.boss else ()
    found = {"Cheats": tuple(Lesson(omens.icon_of(cheat.key), cheat.title, cheat.rule) for cheat in cheats)}
    wanted = {
        "Spells": stage.abilities,
        "Duels": stage.duels,
        FIGHTING: stage.duels,
        "Enemies": stage.enemies or not stage.is_chess,
        "Chess": stage.is_chess,
    }
    topics = TOPICS | {"Enemies": _of_enemies(stage), "Duels": _of_duels(stage)}
    found |= {topic: topics[topic] for topic, applies in wanted.items() if applies}
    return {topic: lessons for topic, lessons in found.items() if lessons}
