"""Every effect that an ability may name, with its keys and what the rules need to know of it."""

from dataclasses import dataclass, field

from rogueboard.ecs.kernels import AnyRule
from rogueboard.systems.spells.components import ON_PIECE, ON_TILE, ONCE
from rogueboard.systems.spells.effects import owner, pieces, places

# How much an effect can change what attacks what
HARMLESS, KING_SAFE, DANGEROUS = range(3)  # A gentle one cannot expose its owner's king.


@dataclass(frozen=True)
class EffectSpec:
    """`keys` has the defaults, with None for a key that must be given. `worth` is a bot's guess, in centipawns."""

    rule: AnyRule
    on: int
    worth: int
    keys: dict[str, int | str | None] = field(default_factory=dict)
    trigger: str | None = None  # The only one that it makes sense with
    risk: int = DANGEROUS
    hostile: bool = False
    spares_royals: bool = False
    spares_enemies: bool = False
    boosts: bool = False
    removes: bool = False
    needs_pick: bool = False


EFFECTS = {
    "destroy": EffectSpec(pieces.destroy, ON_PIECE, 110, hostile=True, spares_royals=True, removes=True),
    "annihilate": EffectSpec(pieces.annihilate, ON_PIECE, 260, hostile=True, spares_royals=True, removes=True),
    "freeze": EffectSpec(pieces.freeze, ON_PIECE, 40, {"turns": 1}, hostile=True, boosts=True),
    "root": EffectSpec(pieces.root, ON_PIECE, 40, {"turns": 1}, risk=KING_SAFE, hostile=True, boosts=True),
    "thaw": EffectSpec(pieces.thaw, ON_PIECE, 4),
    "shield": EffectSpec(pieces.shield, ON_PIECE, 30, {"turns": 1}, spares_enemies=True, boosts=True),
    "recharge": EffectSpec(pieces.recharge, ON_PIECE, 8, risk=HARMLESS),
    "enrage": EffectSpec(pieces.enrage, ON_PIECE, 4, risk=HARMLESS, spares_enemies=True),
    "become": EffectSpec(
        pieces.become, ON_PIECE, 20, {"piece": "queen"}, hostile=True, spares_royals=True, spares_enemies=True
    ),
    "swap": EffectSpec(places.swap, ON_PIECE, 24, hostile=True, spares_royals=True, needs_pick=True),
    "push": EffectSpec(places.push, ON_PIECE, 20, {"tiles": 1}, hostile=True, spares_royals=True, boosts=True),
    "teleport": EffectSpec(places.teleport, ON_TILE, 40, needs_pick=True),
    "summon": EffectSpec(places.summon, ON_TILE, 50, {"piece": "pawn", "limit": 8}, risk=KING_SAFE),
    "gap": EffectSpec(places.gap, ON_TILE, 16, {"turns": 1}, risk=HARMLESS),
    "aura": EffectSpec(places.aura, ONCE, 10, trigger="cast", risk=HARMLESS),
    "points": EffectSpec(owner.points, ONCE, 10, {"amount": 1}, risk=HARMLESS, boosts=True),
    "dodge": EffectSpec(owner.dodge, ONCE, 250, trigger="attacked"),
    "block": EffectSpec(owner.block, ONCE, 200, trigger="attacked"),
    "respawn": EffectSpec(owner.respawn, ONCE, 260, trigger="removed"),
    "bite": EffectSpec(owner.bite, ONCE, 200, {"limit": 3}, trigger="captures", risk=HARMLESS),
    "stop": EffectSpec(owner.no_op, ONCE, 130, {"turns": 1}, trigger="reaction"),
    "energy": EffectSpec(owner.energy, ONCE, -10, {"limit": 15, "regain": 2}, trigger="always"),
    "ignore-check": EffectSpec(owner.ignore_check, ONCE, 0, trigger="always"),
    "doll": EffectSpec(owner.doll, ONCE, 0, trigger="always"),
    "immune": EffectSpec(owner.no_op, ONCE, 0, {"to": None}, trigger="always"),
}
