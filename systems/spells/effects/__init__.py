"""The effects that abilities are made of, a module each. `effect.py` says what a module declares.

An effect may use `resolve`, `targets`, `characters`, `spawning` and `tile_markers`, and the effects listed before it.
The rest of `spells` is built on the effects.
"""

from rogueboard.systems.board.mechanic import load_mechanics
from rogueboard.systems.spells.effects.effect import Effect

_LISTED: list[Effect] = load_mechanics(
    __name__,
    [
        "pieces.destroy",
        "pieces.annihilate",
        "pieces.freeze",
        "pieces.root",
        "pieces.thaw",
        "pieces.shield",
        "pieces.recharge",
        "pieces.enrage",
        "pieces.become",
        "places.swap",
        "places.push",
        "places.teleport",
        "places.summon",
        "places.gap",
        "places.aura",
        "owner.points",
        "owner.dodge",
        "owner.block",
        "owner.respawn",
        "owner.bite",
        "owner.stop",
        "owner.energy",
        "owner.ignore_check",
        "owner.doll",
        "owner.immune",
        "pieces.armour",
        "pieces.damage",
        "pieces.heal",
        "pieces.transparent",
        "pieces.ban",
        "places.pull",
        "places.knockback",
        # Add a new effect last, since the order gives out the numbers that saves hold.
    ],
)
EFFECTS = {effect.key: effect for effect in _LISTED}
