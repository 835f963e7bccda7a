"""The campaign's tutorial hints, which explain each mechanic once, when it first matters."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from rogueboard.scenarios.text.messages import moves_made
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
    can_wait: bool = False  # True if it is about the stage and not about this move, so that it is due again later


_MOST_AT_ONCE = 2

SOULS_RUN_HINT = TutorialHint(
    "descent",
    "You go down alone",
    "There is no board below. You are one piece, and you fight in real time: watch the wind-up, dodge or block, and "
    "strike back. Spend Ashlight on levels at each camp. The bosses remember your habits, so vary them.",
    "souls-bonfire",
)


_GOAL_ADVICE = {  # A title, and what follows the goal's own words
    "slay": ("Pick your targets", "The others need not fall."),
    "reach": ("Get there", "You win on arriving, however many enemies are left."),
    "survive": ("Hold out", "You need not slay anyone, and the panel counts the turns."),
    "protect": ("Keep it safe", "If it falls, you lose."),
    "within": ("Time is short", "If the turns run out, you lose."),
}


def due_hints(scene: Scene, events: Sequence[Event], taught: Collection[str]) -> list[TutorialHint]:
    """Return the hints that the scene and its events call for, less those already `taught`, the most pressing first."""
    if scene.status.outcome:
        return []
    found = [*_chess_hints(scene, events), *_enemy_hints(scene, events), *_reaction_hints(scene), *_duel_hints(scene)]
    for hints in _goal_hints, _terrain_hints, _enemy_type_hints, _spell_hints, _relic_hints:
        found += [replace(hint, can_wait=True) for hint in hints(scene)]
    return list({hint.key: hint for hint in found if hint.key not in taught}.values())


def pace(due: Sequence[TutorialHint], scene: Scene) -> list[TutorialHint]:
    """Return the due hints to show at once. Those that can wait come on the player's turns, and only to make up two.

    Before the first move there are never more than two.
    """
    pressing = [hint for hint in due if not hint.can_wait]
    if scene.status.to_move != "white":
        return pressing
    return list(due[: max(_MOST_AT_ONCE, len(pressing)) if moves_made(scene) else _MOST_AT_ONCE])


def _enemy_hints(scene: Scene, events: Sequence[Event]) -> Iterator[TutorialHint]:
    """Yield the hints about hits, knockbacks, strikes and waves."""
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
                "A hit takes one pip, or HP, and knocks the enemy a tile away. Your piece steps onto the tile it left."
            )
            yield TutorialHint("push", "A hit pushes", text, "blast", (event.target,))
        elif (event.kind, event.cause) == ("bounce", "knockback") and event.unit in scene.units:
            text = (
                "An obstacle, an edge or another unit stops a push, but the hit counts. The enemy stays close, so "
                "look for its marked tiles before you hit again."
            )
            yield TutorialHint("blocked", "Back against the wall", text, "wall", (scene.units[event.unit].tile,))
        elif event.cause == "friendly-fire" and event.target:
            text = "Here an enemy's strike also hurts the other enemies on its tiles. Lure it onto them."
            yield TutorialHint("friendly-fire", "They hit each other", text, "blast", (event.target,))
        elif (event.kind, event.cause) == ("hit", "collision") and event.target:
            text = "Here an enemy takes extra damage when a wall, an edge or another unit stops its push."
            yield TutorialHint("collision", "Nowhere to go", text, "wall", (event.target,))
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
    if scene.status.next_wave == scene.status.turn + 1:
        text = "More enemies arrive after your next move."
        text += "" if scene.status.goals else " The stage is won only when the last of them has fallen."
        yield TutorialHint("waves", "More are coming", text, "icon-clock")


def _enemy_type_hints(scene: Scene) -> Iterator[TutorialHint]:
    """Yield a hint about each type of enemy but the grunt, who is the enemy of the first lessons."""
    stage = scene.stage
    for unit in scene.units.values():
        if unit.kind != "grunt" and (kind := stage.enemies.get(unit.kind)):
            facts = f"{describe_in_full(stage, kind, f'enemy.{unit.kind}')} Falls to {pluralize(kind.hp, 'hit')}."
            yield TutorialHint(
                f"enemy-{unit.kind}",
                f"The {stage.kind_name(unit.kind)}",
                facts,
                tiles=tuple(sorted(unit.tiles)),
                unit=unit,
            )


def _terrain_hints(scene: Scene) -> Iterator[TutorialHint]:
    """Yield a hint about each kind of terrain that does something."""
    for key, terrain in scene.stage.terrain.items():
        card = terrain_tooltip(scene.stage, key)
        if terrain.tiles and (terrain.traits or card.entries):
            text = describe_in_full(scene.stage, terrain, f"terrain.{key}")
            tiles = tuple(tile_name(*cell) for cell in terrain.tiles)
            yield TutorialHint(f"terrain-{key}", card.title, text, tiles=tiles, terrain=key)


def _goal_hints(scene: Scene) -> Iterator[TutorialHint]:
    """Yield a hint about each goal other than slaying every enemy."""
    for goal in scene.status.goals:
        slays_all = goal.key == "slay" and not any("target" in unit.marks for unit in scene.units.values())
        if goal.key in _GOAL_ADVICE and not slays_all:
            title, advice = _GOAL_ADVICE[goal.key]
            yield TutorialHint(f"goal-{goal.key}", title, f"{goal.text}. {advice}", "icon-flag", goal.tiles)


def _relic_hints(scene: Scene) -> Iterator[TutorialHint]:
    """Yield the hint about relics, if the player holds one that is cast."""
    kings = [unit.tile for unit in scene.units.values() if (unit.kind, unit.side) == ("king", "white")]
    asleep = {key for relic in scene.stage.relics if relic.sleeps for key in relic.abilities}
    held = (ability for ability in scene.stage.abilities_of("relics.white") if ability.key not in asleep)
    if kings and any(ability.trigger == "cast" for ability in held):
        text = "Your king carries your relics. One that you use by choice has a button in the panel, as a spell does."
        typed = f"Your king carries your relics. Type moves {kings[0]} to see how to use one."
        yield TutorialHint("relic", "A relic to use", text, "icon-relic", (kings[0],), typed=typed)


def _checkmate_hints(scene: Scene) -> Iterator[TutorialHint]:
    """Yield the hints about giving check, and about mating a lone king."""
    status, black = scene.status, [unit for unit in scene.units.values() if unit.side == "black"]
    if status.check and status.to_move == "black":
        text = "You attack the black king, who must be saved at once. If he cannot be, that is checkmate, and you win."
        yield TutorialHint("giving-check", "You give check", text, "black-king", (status.check,))
    if [unit.kind for unit in black] != ["king"]:
        return
    if sum(unit.side == "white" and unit.kind in ("rook", "queen") for unit in scene.units.values()) > 1:
        text = (
            "Put one rook on the rank next to him, as a fence. Check him with the other on his own rank, and he must "
            "step back. Repeat until he is at the edge. If he comes near a rook, slide it far along its rank."
        )
        yield TutorialHint("ladder", "How to mate a lone king", text, "rook", (black[0].tile,))
    x, y = black[0].x, black[0].y
    if x in (0, scene.stage.width - 1) or y in (0, scene.stage.height - 1):
        text = "If he has no move and is not in check, that is stalemate, and only a draw. End with a check."
        yield TutorialHint("stalemate", "Leave him a move", text, "black-king", (black[0].tile,))


def _chess_hints(scene: Scene, events: Sequence[Event]) -> Iterator[TutorialHint]:
    """Yield the hints about chess, check, and each cheat that has fired or is about to."""
    stage, status = scene.stage, scene.status
    if stage.is_chess and "black" not in status.unbound:
        text = (
            "Here nothing is marked or pushed, and one capture takes a piece. You win by checkmate: attack the black "
            "king so that he has no escape. A draw will not do."
        )
        hint, typed = f"{text} The light bulb gives a hint.", f"{text} Type hint when in doubt."
        yield TutorialHint("chess", "This one is chess", hint, "black-king", typed=typed)
        yield from _checkmate_hints(scene)
    if status.check and status.to_move == "white" and not stage.duels:
        text = "Your king is attacked, and this turn must end that. Move him, block the line, or stop the attacker."
        yield TutorialHint("check", "Check", text, "king", (status.check,))
    near = {due.cheat for due in status.countdowns if due.turns == 1 or due.cheat == "on-top"}
    near |= {event.cause for event in events if event.kind == "cheat"}
    for cheat in stage.boss.cheats if stage.boss else ():
        if cheat.key in near:
            yield TutorialHint(f"cheat-{cheat.key}", cheat.title, cheat.rule, f"icon-{cheat.key}")


def _spell_hints(scene: Scene) -> Iterator[TutorialHint]:
    """Yield the hints about characters and spells."""
    stage = scene.stage
    ours = [unit for unit in scene.units.values() if unit.character and unit.side == "white"]
    if ours:
        unit = ours[0]
        text = f"{scene.name_of(unit)} is one of your {unit.kind}s. Point at her to read what she can do."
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
            price = "After its free uses, it costs points. A piece earns them by killing with its own hit or capture."
            yield TutorialHint(
                "spell",
                "A spell takes your turn",
                f"Press a spell's button in the panel, then pick a purple tile. {price}",
                "icon-spell",
                (unit.tile,),
                typed=f"Type moves {unit.tile} to see how, and what {unit.tile} for her card. {price}",
            )
            break
    if rivals := [unit for unit in scene.units.values() if unit.character and unit.side != "white"]:
        text = "The other side has characters too. Point at each to read what she can do."
        typed = "The other side has characters too. They are marked @, and what TILE shows their cards."
        yield TutorialHint(
            "rivals", "Their champions", text, tiles=tuple(u.tile for u in rivals), unit=rivals[0], typed=typed
        )


def _reaction_hints(scene: Scene) -> Iterator[TutorialHint]:
    """Yield the hint about reactions, while the player is offered one."""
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
