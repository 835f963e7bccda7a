"""The campaign's tutorial hints, which explain each mechanic once, when it first matters."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from rogueboard.scenarios.text.tooltips import describe_in_full, duel_rule, strike_rule, terrain_tooltip
from rogueboard.scenarios.view import Event, Scene, Unit
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.board.wording import pluralize


@dataclass(frozen=True, slots=True)
class TutorialHint:
    """One hint. `picture` names a drawing, unless the hint is about a `unit` or a `terrain`. Look at `tiles`."""

    key: str
    title: str
    text: str
    picture: str = ""
    tiles: tuple[str, ...] = ()
    unit: Unit | None = None
    typed: str = ""  # For the terminal, if the text speaks of the window
    terrain: str = ""


SOULS_RUN_HINT = TutorialHint(
    "descent",
    "You go down alone",
    "There is no board below. You are one piece, and you fight in real time: watch the wind-up, dodge or block, and "
    "strike back. Spend Ashlight on levels at each camp. The bosses remember your habits, so vary them.",
    "souls-bonfire",
)


def due_hints(scene: Scene, events: Sequence[Event], taught: Collection[str]) -> list[TutorialHint]:
    """Return the hints that the scene and its events call for, less those already `taught`, the most pressing first."""
    if scene.status.outcome:
        return []
    found = [*_chess_hints(scene, events), *_enemy_hints(scene, events), *_spell_hints(scene), *_duel_hints(scene)]
    found += _terrain_hints(scene)
    return list({hint.key: hint for hint in found if hint.key not in taught}.values())


def _enemy_hints(scene: Scene, events: Sequence[Event]) -> Iterator[TutorialHint]:
    """Yield the hints about hits, knockbacks, strikes, waves and each type of enemy."""
    stage, units = scene.stage, scene.units.values()
    enemies = [unit for unit in units if unit.kind in stage.enemies]
    if enemies:
        text = (
            "Your pieces move as in chess. Move one onto an enemy to hit it. The pips show how many hits it can take."
        )
        yield TutorialHint(
            "hit",
            "Hit the enemy",
            text,
            "rook",
            (enemies[0].tile,),
            typed="Type a move, like c1c4. Move onto an enemy to hit it. Its number is the hits that it can take.",
        )
    for event in events:
        if event.kind == "knockback" and event.target:
            text = (
                "A hit costs it one HP and knocks it a tile away. Your piece follows, if the tile that it hit is free."
            )
            yield TutorialHint("push", "A hit pushes", text, "blast", (event.target,))
        elif (event.kind, event.cause) == ("bounce", "knockback") and event.unit in scene.units:
            text = (
                "A wall, an edge or another unit stops the push, but the hit still counts. The enemy stays close, so "
                "look for its marked tiles before you hit again."
            )
            yield TutorialHint("blocked", "Back against the wall", text, "wall", (scene.units[event.unit].tile,))
    if scene.highlighted:
        text = f"{strike_rule(stage, 'a striped tile')} Step off it, or kill the attacker: a hit alone may not stop it."
        yield TutorialHint(
            "red",
            "A strike is coming",
            text,
            "warning",
            tuple(sorted(scene.highlighted)),
            typed=text.replace("a striped tile", "a tile in [brackets]"),
        )
    for king in units:
        if (king.kind, king.side) == ("king", "white") and king.tile in scene.highlighted and not stage.is_chess:
            text = (
                "There is no check here, only this warning. You can afford any other piece, but if he falls you lose."
            )
            yield TutorialHint("king", "Your king is marked", text, "king", (king.tile,))
    if len(scene.telegraphs) > 1:
        text = (
            "You have one move to answer them all. Killing an attacker cancels its strike. The numbers give the order."
        )
        yield TutorialHint(
            "two-strikes", "Two strikes at once", text, "warning", tuple(t.target for t in scene.telegraphs)
        )
    if any(event.kind == "capture" and event.side == "white" for event in events) and not stage.is_chess:
        text = "Your army is whole again at every stage. And Undo takes back any move, as often as you like."
        yield TutorialHint("loss", "A piece has fallen", text, "icon-undo")
    for unit in enemies:
        kind = stage.enemies[unit.kind]
        if unit.kind != "grunt":  # It is the enemy of the hints above.
            facts = f"{describe_in_full(stage, kind, f'enemy.{unit.kind}')} Falls to {pluralize(kind.hp, 'hit')}."
            yield TutorialHint(
                f"enemy-{unit.kind}",
                f"The {stage.kind_name(unit.kind)}",
                facts,
                tiles=tuple(sorted(unit.tiles)),
                unit=unit,
            )
    if scene.status.next_wave == scene.status.turn + 1:
        text = "More enemies arrive after your next move."
        text += "" if scene.status.goals else " The stage is won only when the last of them has fallen."
        yield TutorialHint("waves", "More are coming", text, "icon-clock")


def _terrain_hints(scene: Scene) -> Iterator[TutorialHint]:
    """Yield a hint about each kind of terrain that does something."""
    for key, terrain in scene.stage.terrain.items():
        card = terrain_tooltip(scene.stage, key)
        if terrain.tiles and (terrain.traits or card.entries):
            text = describe_in_full(scene.stage, terrain, f"terrain.{key}")
            tiles = tuple(tile_name(*cell) for cell in terrain.tiles)
            yield TutorialHint(f"terrain-{key}", card.title, text, tiles=tiles, terrain=key)


def _chess_hints(scene: Scene, events: Sequence[Event]) -> Iterator[TutorialHint]:
    """Yield the hints about chess, check, and each cheat that has fired or is about to."""
    stage, status = scene.stage, scene.status
    if stage.is_chess and "black" not in status.unbound:
        text = "One capture takes a piece, and you win by checkmate. A draw will not do. Ask for a hint when in doubt."
        yield TutorialHint("chess", "This one is chess", text, "black-king")
    if status.check and status.to_move == "white" and not stage.duels:
        text = "Your king is attacked, and this turn must end that. Move him, block the line, or stop the attacker."
        yield TutorialHint("check", "Check", text, "king", (status.check,))
    near = {due.cheat for due in status.countdowns if due.turns == 1 or due.cheat == "on-top"}
    near |= {event.cause for event in events if event.kind == "cheat"}
    for cheat in stage.boss.cheats if stage.boss else ():
        if cheat.key in near:
            yield TutorialHint(f"cheat-{cheat.key}", cheat.title, cheat.rule, f"icon-{cheat.key}")


def _spell_hints(scene: Scene) -> Iterator[TutorialHint]:
    """Yield the hints about characters, spells and reactions."""
    stage = scene.stage
    ours = [unit for unit in scene.units.values() if unit.character and unit.side == "white"]
    if ours:
        unit = ours[0]
        text = f"{scene.name_of(unit)} stands in for one of your {unit.kind}s. Point at her to read what she can do."
        yield TutorialHint(
            "character",
            "A friend in the ranks",
            text,
            tiles=(unit.tile,),
            unit=unit,
            typed=text.replace("Point at her to read what she can do", "She is marked @"),
        )
    for unit in ours:
        if any(stage.abilities[key].trigger == "cast" for key in stage.characters[unit.character or ""].abilities):
            price = "Her card gives its price. A kill by a move earns points, but a kill by a spell does not."
            yield TutorialHint(
                "spell",
                "A spell takes your turn",
                f"Press a spell's button in the panel, then pick a purple tile. {price}",
                "icon-spell",
                (unit.tile,),
                typed=f"Type moves {unit.tile} to see how, and what {unit.tile} for her card. {price}",
            )
            break
    if (question := scene.status.question) and question.kind == "reaction" and scene.status.to_move == "white":
        text = "A rival has declared a move, and you may stop it. Choose where it stops, or let it pass."
        yield TutorialHint("reaction", "Time stands still", text, "clock", (question.tile,))


def _duel_hints(scene: Scene) -> Iterator[TutorialHint]:
    """Yield the hints about duels."""
    if scene.stage.duels:
        yield TutorialHint("duel" if scene.stage.is_chess else "duel-with-enemy", *duel_rule(scene.stage), "icon-duel")
    if scene.stage.duels and scene.stage.is_chess:
        text = "Among duels, check is only a warning. The game ends when a true king falls, even in his own attack."
        yield TutorialHint("regicide", "Take the king", text, "black-king")
