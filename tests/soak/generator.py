"""Seeded scenarios of every kind. The schema gives the keys and their ranges; this file knows what they name."""

from functools import cache

import numpy as np

from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.souls.memory import Memory
from rogueboard.systems.board.components import PIECE_LETTERS, PIECES, SIDES
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.cheats.settings import PORTRAITS, TAUNT_MOMENTS
from rogueboard.systems.duel.builder import ON_BUTTONS
from rogueboard.systems.looks import DIGEST_DIGITS, ENEMY_LOOKS
from rogueboard.systems.spells import settings as spells
from rogueboard.systems.spells.components import CENTRES, ON_TILE, ONCE, TARGET_SIDES, TRIGGERS
from rogueboard.systems.spells.effects import EFFECTS
from tests.soak import positions
from tests.soak.schema_sampler import SchemaSampler, tables

GENRES = {"level": 4, "chess": 5, "boss": 4, "four": 1, "duel": 2, "souls": 3, "run": 1, "campaign": 0.3}
ARENA_KEYS = ("duel", "fighter", "move", "duelist")
SOULS_KEYS = ("souls", "arena_boss", "weapon", "passive")
STAGES = ["enemies/level-1", "enemies/level-7", "chess", "bosses/jester", "gensou/standard", "souls/run"]
KEYS = [key for key in tables()["Scenario"]["properties"] if key not in ("mods", "extends", "ours")]
BASES = {"level": ["enemies/level-1"], "boss": ["chess", "chess", "bosses/king", "bosses/kings-son"]}
OWN_PIECES = {"amazon": "A", "camel": "C", "hawk": "H"}
OWN_MOVES = [
    "queen + knight",
    "none",
    {"slides": [[1, 2]]},
    {"like": "king", "leaps": [[0, 2]]},
    {"slides": [[1, 1]], "range": 2},
]
BOSS_MOVES = ("strike", "shot", "pillar", "counter")
BOTS = ["human", "random", "greedy", "low", "medium", "strong"]


@cache
def built_in():
    return ScenarioSource.read("gensou/standard", {"champions": {}}).values


class ScenarioGenerator(SchemaSampler):
    """`base` and `settings` are what `rogueboard.load` takes."""

    def __init__(self, seed):
        super().__init__(seed)
        self.cells = np.full((8, 8), ".")
        self.new = {group: [f"new-{n}" for n in range(self.choice([1, 2, 3]))] for group in built_in()}
        self.new |= {"enemy": ["grunt", "imp", "ogre"], "stage": ["s", "t"], "world": ["w"], "difficulty": ["d", "e"]}
        self.made = {group: [] for group in self.new}
        (self.genre,) = self.choices(list(GENRES), list(GENRES.values()))
        self.settings = {}
        self.some("title", "description", "expect")
        self.add(*self.sample(KEYS, 2) * self.often(0.05))  # Perhaps of another kind of scenario
        kinds = {"duel": self.duel, "souls": self.souls, "run": self.souls, "campaign": self.campaign}
        self.base = kinds.get(self.genre, self.board)()

    def add(self, *keys):
        for key in keys:
            self.settings |= self.keys("Scenario", [key])
        for name, move in self.settings.get("move", {}).items():
            if name in built_in()["move"]:  # Or every boss that has it would be refused
                move.pop("kind", None)

    def some(self, *keys):
        self.add(*(key for key in keys if self.often(max(0.3, self.fullness))))

    # Kinds of scenario

    def board(self):
        sides = {"level": 1, "four": 4}.get(self.genre, 2)
        casting, duelling = self.often(0.55), self.often(0.25)
        self.position(sides, small=casting)
        self.some("theme", "scenery", "bots", "players", *["chess"] * (sides > 1))
        self.add("max_turns")
        if self.genre == "boss":
            self.add("boss", "cheats")
            cheats = list(tables()["CheatsTable"]["properties"])
            self.settings["cheats"] |= self.keys("CheatsTable", self.sample(cheats, 3))
            for cheat in self.settings["cheats"].values():
                cheat.setdefault("enabled", True)
                cheat |= {key: self.randint(1, 3) for key in ("first", "every") if key in cheat and self.often(0.7)}
        if sides == 1 or self.often(0.35):
            self.add("enemy", "spawn", "allow_enemies_with_boss")
            self.some("rules", "enemies")
            for spawn in self.settings["spawn"]:
                spawn |= {key: self.randint(key == "count", 4) for key in ("count", "turn") if self.often(0.7)}
        if sides < 4 and self.often(0.25):
            self.add("goal")
        if casting:
            self.roster()
        if duelling:
            self.contest()
        return self.choice(BASES.get(self.genre, ["chess"]))

    def position(self, sides, small):
        size = self.choice(positions.HUGE if self.often(0.01 if small else 0.1) else positions.SIZES)
        width, height = (8, 8) if self.genre == "boss" and self.often(0.97) else size
        if sides == 4:
            width = height = max(3, min(width, 64))
        self.cells = positions.cells(self, width, height, sides, walls=self.genre != "boss")
        if self.often(0.3):
            self.own_pieces()
        forms = {"fen": positions.fen(self, self.cells)}, {"layout": positions.layout(self.cells)}
        drawn = forms[self.often(0.7)]
        more = self.keys("BoardTable", [self.choice(["width", "height", "sides"])] * self.often(0.1))
        self.written |= {"Scenario.board", *(f"BoardTable.{key}" for key in drawn)}
        if sides == 4 or self.often(0.9):
            self.settings["board"] = drawn | more | ({"sides": 4} if sides == 4 else {})
        if "board" in self.settings and self.often(0.15):
            self.settings["board"] |= self.keys("BoardTable", [self.choice(["castling", "castling", "castles_to"])])
        if sides < 4 and self.often(0.08):
            self.written.add("BoardTable.shuffle")
            self.cells = np.array([list(rank) for rank in ("RNBQKBNR", "P" * 8, *["." * 8] * 4, "p" * 8, "rnbqkbnr")])
            self.cells[self.cells.shape[0] - 2 * (sides == 1) :] = "."
            self.settings["board"] = {"layout": positions.layout(self.cells), "shuffle": self.choice([True, 0, 959])}
        self.add(*["army"] * self.often(0.1))

    def own_pieces(self):
        """Add kinds of piece, and put them in the places of some usual ones."""
        self.written.add("Scenario.piece")
        self.settings["piece"] = {}
        for name in self.sample(list(OWN_PIECES), self.randint(1, len(OWN_PIECES))):
            keys = [key for key in ("worth", "promotion", "description", "look") if self.often(self.fullness)]
            moves = self.choice(OWN_MOVES) if self.often(0.7) else self.keys("PieceTable", ["moves"])["moves"]
            self.settings["piece"][name] = self.keys("PieceTable", keys) | {"moves": moves}
            usual = self.choice("NBRQ")
            self.cells[self.cells == usual] = OWN_PIECES[name]
            self.cells[self.cells == usual.lower()] = OWN_PIECES[name].lower()

    def roster(self):
        self.add("ability", "character", "spells", *["relics"] * self.often(0.1))
        new = self.settings["character"]
        for name in self.made["ability"]:
            others = self.sample(self.names("ability"), self.randint(0, 2))
            self.choice(list(new.values()))["abilities"] = [name, *others]
        if self.often(0.6):
            self.written.add("Scenario.characters")
            cast = {name: built_in()["character"].get(name, {}) | new.get(name, {}) for name in self.names("character")}
            self.settings["characters"] = {
                tile: self.choice(own if (own := [name for name in fit if name in new]) and self.often(0.7) else fit)
                for tile, piece in self.pieces()[: self.choice([2, 8, 200])]
                if (fit := [name for name, table in cast.items() if table["piece"] == piece])
            }

    def contest(self):
        """Any change to the fighters has their odds measured again, so most boards keep them, and fights are short."""
        duel = self.keys("DuelTable", [key for key in ("bots", "resolve", "persistent_wounds") if self.often(0.4)])
        if self.often(0.1):
            self.some(*ARENA_KEYS)
            duel |= {key: value for key, value in self.settings.get("duel", {}).items() if key not in SIDES}
        self.settings["duel"] = duel | {"captures": self.often(0.9), "seconds": 1, "apart": 60}
        if self.often(0.3):
            self.some(*SOULS_KEYS * self.often(0.2))
            self.add("champions")
            self.settings["souls"] = self.settings.get("souls", {}) | {"seconds": 2}

    def duel(self):
        self.add("move", "fighter", "duel")
        self.some("duelist", "players")
        return self.choice(["bloody/duel", "bloody/duel", "bloody/training"])

    def souls(self):
        self.some(*ARENA_KEYS, "weapon", "passive", "players", *["ashlight", "camp"] * (self.genre == "run"))
        self.add("arena_boss", "souls")
        self.settings["duel"] = {key: value for key, value in self.settings.get("duel", {}).items() if key not in SIDES}
        self.settings["souls"] |= {"run": self.genre == "run", "boss": self.choice(list(self.settings["arena_boss"]))}
        return "souls/run" if self.genre == "run" else "souls/entity"

    def campaign(self):
        self.add("difficulty", "stage", "world", "campaign")
        self.settings["world"]["w"]["stages"] = list(self.settings["stage"])
        self.settings["campaign"]["worlds"] = ["w"]
        return "campaign"

    # Tables whose keys depend on each other. A few are left to chance, to be refused.

    def table(self, model):
        table = super().table(model)
        if (key := {"ExpectTable": "wins", "PhaseTable": "moves", "AnswerTable": "move"}.get(model)) and self.often(
            0.98
        ):
            word = self.word(f"{model}.{key}")
            table[key] = [*table.get(key, []), word] if key == "moves" else word
        if model == "GoalTable" and self.often(0.9):
            table |= {key: self.randint(1, 6) + 6 * (key == "within") for key in ("survive", "within") if key in table}
            table = {key: value for key, value in table.items() if key != "piece" or table.get("reach")}
        mend = {"AbilityTable": self.fit_ability, "MoveTable": self.fit_move}.get(model)
        if model in ("SpawnTable", "AreaTable") and self.often(0.95):
            for key in self.sample(["tile", "zone", "lane", "ranks"], 3):
                table.pop(key, None)
        return mend(table) if mend and self.often(0.95) else table

    def fit_ability(self, table):
        trigger = table["trigger"] = self.choice([*TRIGGERS[:-2], "cast", "cast", "cast"])
        passive = trigger in ("always", "reaction")
        fitting = [do for do, how in EFFECTS.items() if how.trigger == trigger or not (how.trigger or passive)]
        names = self.choices(fitting, k=self.choice([1, 1, 2, 3, 6]))
        recipes = [EFFECTS[do] for do in names]
        table["effects"] = [
            self.keys(
                "EffectTable",
                [key.name for key in EFFECTS[do].keys if key.name != "enemy" and (not key.default or self.often(0.6))],
            )
            | {"do": do}
            for do in names
        ]
        if any(how.on == ON_TILE for how in recipes) or self.often(0.6):
            table["shape"] = self.choice([*spells.SHAPES[1:-1], [[0, 1], [-29, 29], [0, 0], [1, -1]]])
        if any(how.needs_pick for how in recipes):
            table["pick"] = self.number(1, 8)
        if "aura" in names:
            table |= {"shape": "rectangle", "pick": 0, "centre": "self"}
        chosen, answers = trigger in ("cast", "reaction"), trigger in ("attacked", "removed", "frozen", "threatened")
        idle = ["shape"] * passive + ["pick"] * all(how.on == ONCE for how in recipes)
        idle += ["takes_turn"] * (trigger != "cast" or table.get("pick", 0) > 1) + ["cooldown"] * (trigger == "always")
        idle += ["area", "radius"] * (passive or self.often(0.8))
        idle += ["by", "centre"] * (not answers)
        idle += ["chance", "boosted_chance"] * (chosen or passive) + ["cost"] * (not chosen)
        idle += [key for key in ("only", "by", "barred") if self.often(0.6)]  # Or little would ever fire
        return {key: value for key, value in table.items() if key not in idle}

    def fit_move(self, table):
        kind = table["kind"]
        idle = ["charge_to"] * (kind != "shot") + ["longest"] * (kind not in ("stance", "flight"))
        idle += ["active", "hits"] * (kind in ("stance", "flight", "blink", "warp"))
        return {"speed": 700, "startup": 1} | {key: value for key, value in table.items() if key not in idle}

    # What strings name

    def names(self, group):
        return [*built_in().get(group, ()), *self.made[group]] or self.new[group]

    def known(self, group):
        return self.choice(self.made[group] if self.made[group] and self.often(0.6) else self.names(group))

    def pieces(self):
        found = np.argwhere(np.isin(np.char.upper(self.cells), list(PIECE_LETTERS))).tolist()
        self.shuffle(found)
        return [(tile_name(x, y), PIECES[PIECE_LETTERS.index(self.cells[y, x].upper())]) for y, x in found]

    def tile(self):
        return tile_name(self.randrange(self.cells.shape[1]), self.randrange(self.cells.shape[0]))

    def zone(self):
        return self.choice([f"{self.tile()}:{self.tile()}", f"a1:{tile_name(*np.subtract(self.cells.shape[::-1], 1))}"])

    def name(self, key):
        group = key.partition(".")[2]
        if key == "Scenario.fighter":
            return self.choice([*PIECES, "ninja"])
        if key == "Scenario.piece":
            return self.choice([*PIECES, *OWN_PIECES])
        if group in self.new:
            name = self.choice(self.new[group] if self.often(0.7) else self.names(group))
            self.made[group] += [name] * (name not in self.made[group])
            return name
        return {
            "taunts": lambda: self.choice(TAUNT_MOMENTS),
            "riddles": lambda: self.choice("abc"),
            "camp": lambda: self.known("duelist"),
            "on": lambda: self.known("difficulty"),
            "champions": lambda: (self.pieces() or [("e8", "")])[0][0],
            "characters": self.tile,
            "terrain": lambda: self.choice(["ice", "lava", "bog"]),
        }[group]()

    def word(self, key):
        model, _, field = key.partition(".")
        if model == "PlayersTable" and self.genre in ("duel", "souls", "run"):
            return self.known("duelist")
        if key in ("PhaseTable.moves", "AnswerTable.move") and self.often(0.99):
            moves = self.settings.get("move", {}) | built_in()["move"]
            return self.choice([name for name, move in moves.items() if move["kind"] in BOSS_MOVES])
        if model == "GoalTable":
            white = [tile_name(x, y) for y, x in np.argwhere(np.char.isupper(self.cells)).tolist()] or ["a1"]
            words = {"slay": self.new["enemy"], "reach": [self.tile()], "piece": ["any", "king", self.choice(white)]}
            return self.choice(words.get(field, white))
        if key in ("PieceTable.moves", "CharacterTable.moves"):
            return self.choice(CHOICES["PieceTable.moves"])
        if group := NAMED.get(key) or NAMED.get(model) or NAMED.get(field):
            return self.known(group)
        if choices := CHOICES.get(key) or CHOICES.get(model) or CHOICES.get(field):
            return self.choice(choices)
        made = {
            "tile": self.tile,
            "homes": self.tile,
            "zone": self.zone,
            "lane": lambda: self.tile().rstrip("0123456789"),
            "fen": lambda: positions.fen(self, positions.cells(self, 8, 8, 2, walls=False)),
            "layout": lambda: positions.layout(self.cells),
            "remembered": self.memory,
        }.get(field)
        return made and made()

    def memory(self):
        counts = [key for key, field in Memory.model_fields.items() if field.annotation is int]
        tallies = {"class_usage": self.choice(PIECES), "items_used": "flask", "total_deaths_to_boss": "all"}
        found = {key: self.number(0, 2**40) for key in counts}
        return found | {key: {name: self.number(0, 2**40)} for key, name in tallies.items()}


def _each(value, *keys):
    return dict.fromkeys(keys, value)


# By "Model.key", "Model" or "key": the group of tables that it names one of, or else its choices.
NAMED = {"enemy": "enemy", "weapon": "weapon", "passives": "passive", "difficulty": "difficulty", "worlds": "world"}
NAMED |= _each("move", "CountersTable", "AnswerTable", "chain", "then", "moves", *ON_BUTTONS)
NAMED |= _each("duelist", "DuelBotsTable", "stand_in", "mirror") | _each("stage", "stage", "stages")
NAMED |= _each("arena_boss", "champions", "boss", "met", "borrows", "borrows_if_met")
NAMED |= _each("character", "characters", "pool", "picks", "emblem", "recruits") | _each("ability", "abilities", "to")
NAMED |= {"RelicsTable": "ability", "ability": "ability"}
CHOICES = {"trigger": TRIGGERS, "area": spells.AREAS, "centre": CENTRES, "shape": spells.SHAPES, "side": TARGET_SIDES}
CHOICES |= _each(list(EFFECTS), "do", "effects")
CHOICES |= {"AbilityTable.look": spells.LOOKS, "EnemyTable.look": ENEMY_LOOKS, "PlayersTable": BOTS, "bot": BOTS[1:]}
CHOICES |= {"CharacterTable.piece": PIECES, "EffectTable.piece": [*PIECES[:-1], "copy"], "tags": ["fairy", "oni"]}
CHOICES |= {"memory": ["no-such-memory.json"], "scenario": STAGES}
CHOICES |= _each([*PIECES, "fairy", "cirno"], "by", "only", "spares") | _each(SIDES[:2], "barred", "sides")
CHOICES |= _each([*PIECES, "threatened", "last-moved"], "when", "unless")
CHOICES |= _each(["..5%", "55..70%"], "wins", "ExpectTable.black", "draws", "timeouts")
CHOICES |= _each(["2..30"], "turns", "pieces_lost")
CHOICES |= _each([{}, {"max_turns": 9}], "set", "on")
LOST_PICTURE = "art/lost.png#" + "0" * DIGEST_DIGITS  # As in a save whose art has gone
CHOICES |= _each([LOST_PICTURE], "SceneryTable", "theme", "map", "portrait_gloating", "portrait_beaten")
CHOICES |= {"portrait": [*PORTRAITS, LOST_PICTURE]}
CHOICES |= _each([*PIECES, *PIECES, "ninja"], "DuelTable.white", "DuelTable.black", "fighter")
CHOICES |= _each(PIECES[1:], "PieceTable.moves", "PieceMovesTable.like") | {"ArmyTable.piece": PIECES, "letter": "ZYK"}
CHOICES |= _each(["archbishop", "rook", "ogre"], "PieceTable.look", "FighterTable.look", "CharacterTable.look") | {
    "castles_to": "bcg"
}
CHOICES |= {"symbol": "~%", "colour": ["teal"], "TerrainTable.look": ["ice", "pit"]}
CHOICES |= {"loop": ["every 56: towards, dodge 0, attack 22"]}
CHOICES |= {"rating": ["1000..1400"], "BossTable.level": ["low", "medium", "elo-900"]}
