"""Draws abilities for random owners, on random terrain.

A scenario is made only of the built-in parts, and their kernels are compiled one by one, so any number of scenarios
needs no more compiling than the first few.
"""

import random

import numpy as np

from rogueboard.systems.board.components import PIECES
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.spells.components import ON_PIECE, ONCE, STATE_LABELS, TRIGGERS
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.settings import ANSWERING_TRIGGERS, AREAS
from tests.soak import positions

GENRES = {"level": 6, "chess": 3, "boss": 2, "intruders": 2, "four": 1}
SIZES = [(8, 8), (8, 8), (6, 6), (5, 7), (3, 9), (10, 9), (33, 5)]
ENEMIES = ["grunt", "imp", "ogre"]
LIKELY_TRIGGERS = {
    "enemy": ["cast", "turn-end", "removed", "attacked", "hurt", "moves", "captures", "frozen", "threatened", "always"],
    "terrain": ["entered", "entered", "turn-end"],
    "cheat": ["cast", "turn-end", "cast", "turn-end", *ANSWERING_TRIGGERS],
    "piece": [*(t for t in TRIGGERS if t not in ("hurt", "entered")), "cast", "cast", "moves", "removed"],
}
LIKELY_TRIGGERS["enemy"].append("opponent-moves")
LIKELY_TRIGGERS["relic"] = LIKELY_TRIGGERS["piece"]
SHAPES = ["centre", *AREAS, "line", "board", [[0, 0], [0, 2], [-1, 1], [29, -29]]]
FAVOURITES = "damage", "summon", "push", "pull", "ban", "become"
SLIP = 0.02  # How often a part is drawn from all there are, and not from those that suit the owner


class AbilityGenerator(random.Random):
    """`base` and `settings` are what `rogueboard.load` takes."""

    def __init__(self, seed):
        super().__init__(seed)
        (self.genre,) = self.choices(list(GENRES), list(GENRES.values()))
        self.base = "enemies/level-1" if self.genre == "level" else "chess"
        self.has_enemies = self.genre in ("level", "intruders") or (self.genre == "boss" and self.often(0.5))
        self.settings = {"ability": {}, "max_turns": 40, "bots": {"low": 20}}
        self.board()
        if self.has_enemies:
            self.enemies()
        if self.genre != "four":
            self.terrain()
        if self.genre == "boss":
            self.boss()
        for piece in self.sample(PIECES, self.choice([0, 1, 3])):
            self.settings.setdefault("piece", {})[piece] = {"abilities": self.abilities("piece", piece)}
        for side in ["white", "black"][: 1 + (self.genre != "level")]:
            if self.often(0.4):
                self.settings.setdefault("relics", {})[side] = self.abilities("relic", "rook")
        if self.often(0.1):
            self.settings["spells"] = {"draft": 4}

    def often(self, share):
        return self.random() < share

    def board(self):
        sides = {"level": 1, "four": 4}.get(self.genre, 2)
        width, height = (8, 8) if sides == 4 else self.choice(SIZES)
        self.cells = np.full((height, width), ".")
        while not 0.08 < np.char.isalpha(self.cells).mean() < 0.4:
            self.cells = positions.cells(self, width, height, sides, walls=self.often(0.3))
        self.free = [tile_name(x, y) for y, x in np.argwhere(self.cells == ".").tolist()]
        self.shuffle(self.free)
        self.settings["board"] = {"layout": positions.layout(self.cells)} | ({"sides": 4} if sides == 4 else {})

    def some_tiles(self, most):
        return [self.free.pop() for _ in range(min(len(self.free), self.randint(1, most)))]

    def enemies(self):
        self.settings["enemy"] = {
            name: {
                "hp": self.choice([1, 1, 2, 4]),
                "sight": self.choice([1, 1, 3]),
                "attack": self.choice(["melee", "melee", "ranged", "none", "charge"]),
                "ai": self.choice(["chase", "chase", "hold", "keep-distance"]),
                "abilities": self.abilities("enemy", name),
            }
            | ({"push": 2} if self.often(0.1) else {})
            for name in ENEMIES
        }
        self.settings["enemy"]["ogre"]["size"] = [2, 2]
        spawns = [{"enemy": self.choice(ENEMIES[:2]), "tile": tile} for tile in self.some_tiles(5)]
        spawns += [{"enemy": "ogre", "turn": self.choice([1, 3])}] * self.often(0.5)
        self.settings["spawn"] = [] if self.genre == "boss" and self.often(0.5) else spawns
        self.settings["allow_enemies_with_boss"] = True
        self.settings["rules"] = {"friendly_fire": self.often(0.3), "collision_damage": self.choice([0, 0, 2])}

    def terrain(self):
        kinds = {"hole": {"deadly": True}, "glaze": {"slippery": True}, "rune": {}, "trap": {}}
        for name in self.sample(list(kinds), self.randint(0, 4)):
            table = kinds[name] | {"zone": self.some_tiles(8)}
            if not kinds[name] or self.often(0.2):
                table["abilities"] = self.abilities("terrain", name)
            self.settings.setdefault("terrain", {})[name] = table

    def boss(self):
        self.settings["boss"] = {"cheats_can_mate": self.often(0.5), "level": "low"}
        self.settings["cheats"] = {
            f"own-{number}": {"ability": key} | self.schedule(self.settings["ability"][key]["trigger"])
            for number, key in enumerate(self.abilities("cheat", "king"))
        }
        if self.cells.shape == (8, 8) and "#" not in self.cells:
            for name in self.sample(["shake", "slam", "mind-control", "on-top", "back-off", "enchant", "horses"], 2):
                self.settings["cheats"][name] = {"enabled": True}

    def schedule(self, trigger):
        return {} if trigger in ANSWERING_TRIGGERS else {"first": self.randint(1, 3), "every": self.randint(1, 3)}

    def condition(self):
        test = {"shape": self.choice(SHAPES[1:]), "side": self.choice(["any", "own", "enemy"])}
        test |= {"only": self.choice([[], "pawn", *STATE_LABELS])}
        return {self.choice(["when", "unless"]): self.choice([test, test, "threatened", self.choice(STATE_LABELS)])}

    def abilities(self, role, name):
        keys = [f"art-{len(self.settings['ability']) + number}" for number in range(self.randint(1, 3))]
        self.settings["ability"] |= {key: self.ability(role, name) for key in keys}
        return keys

    def ability(self, role, name):
        trigger = self.choice(TRIGGERS if self.often(SLIP) else LIKELY_TRIGGERS[role])
        fitting = [
            effect for effect in EFFECTS.values() if self.suits(effect, role, name, trigger) or self.often(SLIP / 9)
        ]
        fitting += [effect for effect in fitting if effect.trigger or effect.key in FAVOURITES] * 2
        effects = self.choices(fitting or list(EFFECTS.values()), k=self.choice([1, 1, 2, 3]))
        table = {"trigger": trigger, "effects": [self.effect(effect, role) for effect in effects]}
        if trigger == "always":
            statuses = ["ban", *["shield"] * (name != "king"), *["root"] * (role == "enemy")]
            condition = self.condition() if self.often(0.8) else {}
            return table | {"effects": self.choices(statuses, k=2)} | condition if self.often(0.6) else table
        table |= self.condition() if self.often(0.2) else {}
        table |= self.choice([{}, {}, {"charges": self.choice([1, 3, "none"])}, {"cooldown": self.randint(1, 3)}])
        if trigger not in ("cast", "reaction") and role != "cheat" and "charges" not in table and self.often(0.15):
            table["after"] = self.randint(1, 2)
        if trigger != "reaction":
            table |= self.aim(effects, trigger)
        if trigger == "cast" and role != "cheat" and table["pick"] < 2 and self.often(0.4):
            table["takes_turn"] = False
        if trigger not in ("cast", "reaction") and self.often(0.2):
            table["chance"] = 50
        return table

    def suits(self, effect, role, name, trigger):
        if trigger in ("always", "reaction"):
            fits = effect.trigger == trigger or (trigger == "always" and effect.can_be_passive)
        else:
            fits = effect.trigger in (None, trigger)
        for_others = {
            "aura",
            "ignore-check" if name != "king" else "respawn",
            "transparent" if self.has_enemies else "heal",
        }
        return (
            fits
            and (role in effect.owners or (role == "cheat" and effect.moves_owner and trigger in ANSWERING_TRIGGERS))
            and effect.key not in for_others
            and not (effect.moves_owner and name == "ogre")
        )

    def effect(self, effect, role):
        table = {"do": effect.key}
        table |= {key.name: self.choice([1, 1, 2, 5]) for key in effect.keys if key.limits and self.often(0.6)}
        if effect.key == "summon" and (role in ("enemy", "terrain") or (self.has_enemies and self.often(0.5))):
            table["enemy"] = self.choice(ENEMIES) if self.has_enemies else "grunt"
        elif effect.key == "become" and self.has_enemies and (role == "enemy" or self.often(0.3)):
            table["enemy"] = self.choice(ENEMIES[:2])
        elif effect.key in ("summon", "become"):
            table["piece"] = self.choice([*PIECES[:-1], *["copy"] * (effect.key == "summon" and role == "piece")])
        return table | ({"to": "art-0"} if effect.key == "immune" else {})

    def aim(self, effects, trigger):
        if all(effect.on == ONCE for effect in effects):
            return {"pick": 0}
        needs_pick, on_units = any(e.needs_pick for e in effects), all(e.on in (ON_PIECE, ONCE) for e in effects)
        table = {
            "shape": self.choice(SHAPES if on_units else SHAPES[1:]),
            "range": self.choice([1, 1, 2, 4]),
            "hits": self.choice([1, 2]),
            "side": self.choice(["any", "any", "enemy", "own"]),
            "pick": self.choice([1, 1, 2] if needs_pick else [0, 0, 0, 1, 3]),
        }
        if trigger in (
            "attacked",
            "removed",
            "hurt",
            "frozen",
            "threatened",
            "entered",
            "opponent-moves",
        ) and self.often(0.3):
            table["centre"] = "other"
        if not needs_pick and self.often(0.2):
            table |= {"area": self.choice([*AREAS, [[0, 1], [0, 0]]]), "pick": self.choice([1, 1, 2])}
        if self.often(0.15):
            table[self.choice(["only", "spares"])] = self.sample(
                [*PIECES, *STATE_LABELS, *ENEMIES * self.has_enemies], 3
            )
        return table
