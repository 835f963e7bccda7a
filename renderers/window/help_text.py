"""The text of the help dialog: a few entries for each topic."""

from typing import NamedTuple

from rogueboard.renderers import assets
from rogueboard.renderers.window.board.overlays import cheat_overlay
from rogueboard.scenarios.text.tooltips import duel_rule, strike_rule, terrain_tooltip
from rogueboard.scenarios.view import BoardInfo

_MAX_TERRAIN = 8  # The rules reference has the rest.


class HelpEntry(NamedTuple):
    """One tip: the name of its picture, its heading and its text."""

    picture: str
    heading: str
    words: str


class OwnHelp(NamedTuple):
    """The help of a screen that is no game: its title, its tips by topic, and what each key does."""

    title: str
    topics: dict[str, tuple[HelpEntry, ...]]
    keys: dict[str, str]


def _enemy_help(stage: BoardInfo | None) -> tuple[HelpEntry, ...]:
    """Return the tips on fighting enemies, worded for this board if one is given."""
    handling = "Click a piece and then a dot, or drag it."
    if not (stage and stage.is_chess):
        handling += " If your king falls, you lose."
    return (
        HelpEntry("rook", "Move as in chess", handling),
        HelpEntry(
            "grunt",
            "Hit to push",
            "Move onto an enemy to take 1 HP and, if there is room, knock it back a tile. "
            "Point at it first to see where both will end up.",
        ),
        HelpEntry(
            "warning",
            "Striped tiles will be hit",
            f"{strike_rule(stage, 'a striped red tile')} Step away, or kill the attacker. Numbers give the order.",
        ),
        HelpEntry(
            "wall",
            "Use the walls",
            "Walls and other units block a push, so the enemy stays within reach. While it lives, it still strikes.",
        ),
    )


def _duel_help(stage: BoardInfo | None) -> tuple[HelpEntry, ...]:
    """Return the tips on captures that are duels, worded for this board if one is given."""
    entries = [
        HelpEntry("icon-duel", *duel_rule(stage)),
        HelpEntry(
            "icon-dice",
            "Know the odds",
            "Pick a piece up, and each foe that it can duel shows how often your piece wins such a duel.",
        ),
        HelpEntry(
            "pawn",
            "Bow before the king",
            "A piece that falls in a duel with a king rises as his pawn, on the tile that the attack came from.",
        ),
    ]
    if not stage or stage.is_chess:
        words = "Check is only a warning. A side loses when its true king falls, even in a duel that he began."
        entries.insert(2, HelpEntry("black-king", "Kill the king", words))
    return tuple(entries)


FIGHTING, RUN = "Fighting", "Rogue run"
TOPICS = {
    "Enemies": _enemy_help(None),
    "Chess": (
        HelpEntry(
            "rook",
            "Go for the king",
            "Click a piece and then a dot, or drag it. If a move is refused, you are told why.",
        ),
        HelpEntry("icon-flag", "Read the goal", "The line under the title says how this game is won."),
        HelpEntry(
            "icon-previous",
            "Look back",
            "Click a move in the list to see the board as it was. End returns to the game.",
        ),
        HelpEntry(
            "icon-clock",
            "Plan ahead",
            "Drag with the right button to draw an arrow, or click it for a circle. "
            "Move while your opponent thinks, and that move is played as soon as it can be.",
        ),
    ),
    "Spells": (
        HelpEntry(
            "face-marisa",
            "Some pieces are characters",
            "Point at a piece with a face beside it to read her card. The rest is chess.",
        ),
        HelpEntry(
            "icon-spell",
            "A spell takes your turn",
            "Click its button, or press its number, and then a purple tile. Point first to see what it would do.",
        ),
        HelpEntry(
            "crystal",
            "Captures pay for more",
            "Most spells have one free charge, and then cost points. A capture by a move earns its victim's worth.",
        ),
        HelpEntry(
            "clock",
            "Sakuya can interrupt",
            "With Luna Dial you are asked about each move that she can stop. "
            "Click its button to choose which ones pass unasked.",
        ),
    ),
    "Duels": _duel_help(None),
    FIGHTING: (
        HelpEntry(
            "icon-duel",
            "Watch the wind-up",
            "A weapon glints before it falls, and a miss leaves its owner open. A red glint cannot be blocked.",
        ),
        HelpEntry(
            "icon-invulnerable",
            "Block, or parry",
            "Holding block stops most of a blow from the front. "
            "Press it just before the blow, and it parries all but a boss's grabs and pillars.",
        ),
        HelpEntry(
            "icon-spell",
            "Mind your stamina",
            "Dodges, shots and specials spend it, and it returns when you stop. Run out and you are slowed.",
        ),
        HelpEntry(
            "icon-danger",
            "Do not be predictable",
            "Mash, or keep a rhythm, and the computer sees your blows coming. Back off, and then vary your timing.",
        ),
        HelpEntry(
            "icon-gamepad",
            "Keys and gamepads",
            "Your keys are under the fight. Pause to read your piece's moves, or to change the keys.",
        ),
    ),
    RUN: (
        HelpEntry(
            "king",
            "You have one life",
            "If your king falls, the run is over. No move can be taken back, and every move is saved.",
        ),
        HelpEntry(
            "icon-skull",
            "Losses carry on",
            "A piece that you lose is missing from every later battle. But a beaten boss gives its captures back.",
        ),
        HelpEntry(
            "icon-map",
            "Choose your road",
            "More skulls mean a harder battle, and a better reward. A boss waits at the end of each world.",
        ),
        HelpEntry(
            "relic-gem",
            "Win, and take a reward",
            "Choose among pieces, characters and relics. If you fail a goal but your king lives, you go on with none.",
        ),
    ),
}
SUMMARIES = {
    "Enemies": "You move one piece, and then every monster acts.",
    "Chess": "Two armies take turns, as in chess.",
    "Spells": "Gensou Chess: characters stand in for some pieces.",
    "Duels": "Bloody Board Game: a capture has to be fought for.",
    FIGHTING: "Two fighters in an arena, in real time.",
    RUN: "One army fights its way through every world, or falls on the way.",
}


def topics_of(stage: BoardInfo | None, fights: bool = False) -> dict[str, tuple[HelpEntry, ...]]:
    """Return the topics that apply to a game, the least usual first. Outside a game, return them all."""
    if not stage:
        return {FIGHTING: TOPICS[FIGHTING]} if fights else TOPICS
    cheats = stage.boss.cheats if stage.boss else ()
    found = {
        "Cheats": tuple(HelpEntry(cheat_overlay.cheat_icon(cheat.key), cheat.title, cheat.rule) for cheat in cheats)
    }
    cards = {key: terrain_tooltip(stage, key) for key in list(stage.terrain)[:_MAX_TERRAIN]}
    terrain = tuple(
        HelpEntry(assets.terrain_sprite(key, stage.terrain[key]), card.title, card.text) for key, card in cards.items()
    )
    wanted = {
        "Spells": stage.characters,
        "Duels": stage.duels,
        FIGHTING: stage.duels,
        "Enemies": stage.enemies or not stage.is_chess,
        "Chess": stage.is_chess,
    }
    topics = TOPICS | {"Enemies": _enemy_help(stage), "Duels": _duel_help(stage)}
    found |= {topic: topics[topic] for topic, applies in wanted.items() if applies}
    found["Terrain"] = terrain
    return {topic: entries for topic, entries in found.items() if entries}
