"""Every effect that an ability may name, with its keys and what the rules need to know of it."""

from dataclasses import dataclass, field

from rogueboard.ecs.kernels import AnyRule
from rogueboard.systems.spells.components import ON_PIECE, ON_TILE, ONCE
from rogueboard.systems.spells.effects import owner, pieces, places

# How much an effect can change what attacks what
HARMLESS, GENTLE, DANGEROUS = range(3)  # A gentle one cannot expose its owner's king.


@dataclass(frozen=True)
class Recipe:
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


CATALOGUE = {
    "destroy": Recipe(pieces.destroy, ON_PIECE, 110, hostile=True, spares_royals=True, removes=True),
    "annihilate": Recipe(pieces.annihilate, ON_PIECE, 260, hostile=True, spares_royals=True, removes=True),
    "freeze": Recipe(pieces.freeze, ON_PIECE, 40, {"turns": 1}, hostile=True, boosts=True),
    "root": Recipe(pieces.root, ON_PIECE, 40, {"turns": 1}, risk=GENTLE, hostile=True, boosts=True),
    "thaw": Recipe(pieces.thaw, ON_PIECE, 4),
    "shield": Recipe(pieces.shield, ON_PIECE, 30, {"turns": 1}, spares_enemies=True, boosts=True),
    "recharge": Recipe(pieces.recharge, ON_PIECE, 8, risk=HARMLESS),
    "enrage": Recipe(pieces.enrage, ON_PIECE, 4, risk=HARMLESS, spares_enemies=True),
    "become": Recipe(
        pieces.become, ON_PIECE, 20, {"piece": "queen"}, hostile=True, spares_royals=True, spares_enemies=True
    ),
    "swap": Recipe(places.swap, ON_PIECE, 24, hostile=True, spares_royals=True, needs_pick=True),
    "push": Recipe(places.push, ON_PIECE, 20, {"tiles": 1}, hostile=True, spares_royals=True, boosts=True),
    "teleport": Recipe(places.teleport, ON_TILE, 40, needs_pick=True),
    "summon": Recipe(places.summon, ON_TILE, 50, {"piece": "pawn", "limit": 8}, risk=GENTLE),
    "gap": Recipe(places.gap, ON_TILE, 16, {"turns": 1}, risk=HARMLESS),
    "aura": Recipe(places.aura, ONCE, 10, trigger="cast", risk=HARMLESS),
    "points": Recipe(owner.points, ONCE, 10, {"amount": 1}, risk=HARMLESS, boosts=True),
    "dodge": Recipe(owner.dodge, ONCE, 250, trigger="attacked"),
    "block": Recipe(owner.block, ONCE, 200, trigger="attacked"),
    "respawn": Recipe(owner.respawn, ONCE, 260, trigger="removed"),
    "bite": Recipe(owner.bite, ONCE, 200, {"limit": 3}, trigger="captures", risk=HARMLESS),
    "stop": Recipe(owner.stand_by, ONCE, 130, {"turns": 1}, trigger="reaction"),
    "energy": Recipe(owner.energy, ONCE, -10, {"limit": 15, "regain": 2}, trigger="always"),
    "ignore-check": Recipe(owner.ignore_check, ONCE, 0, trigger="always"),
    "doll": Recipe(owner.doll, ONCE, 0, trigger="always"),
    "immune": Recipe(owner.stand_by, ONCE, 0, {"to": None}, trigger="always"),
}
