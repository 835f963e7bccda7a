"""Random small levels that between them reach every enemy rule."""

import random

from tests.plain.board import FILES, rectangle, tile_name

SIZES = [(1, 1)] * 11 + [(1, 2), (2, 1)] * 2 + [(2, 2)] * 4 + [(3, 2)]
MOVES = ["king"] * 4 + ["queen", "rook", "bishop", "knight", "pawn", "none", "offsets", "offsets"]


def generate(seed):
    """The settings to lay over a built-in enemy level."""
    rng = random.Random(seed)
    crowded = rng.random() < 0.04
    if crowded:
        width, height = rng.choice([14, 14, 20, 30]), 14
    elif rng.random() < 0.03:
        width, height = 30, rng.randint(4, 9)
    else:
        width = rng.randint(4, 14)
        height = width if rng.random() < 0.3 else rng.randint(4, rng.choice([8, 14]))

    symbols = crowd(rng, width) if crowded else army(rng, width, height)
    if not crowded and rng.random() < 0.55:
        symbols = dict.fromkeys(walls(rng, width, height), "#") | symbols
    planner = SpawnPlanner(rng, width, height, symbols)

    types = {name: enemy_type(rng) for name in ["brute", "imp", "ogre", "wisp"][: rng.randint(1, 4)]}
    if crowded:
        for table in types.values():
            table["move"] = "king"
        types["brute"]["size"] = [1, 1]
        spawns = [{"enemy": name, "count": 2, "ranks": list(range(7, 15))} for name in types]
        spawns.append({"enemy": "brute", "count": rng.randint(40, 50), "ranks": list(range(7, 15))})
    else:
        spawns = planner.tables(types)

    rows = ("".join(symbols.get((x, y), ".") for x in range(width)) for y in reversed(range(height)))
    return {
        "board.layout": "\n".join(rows),
        "max_turns": rng.choice([1, 4, 8, 15, 15, 25, 25, 40]),
        "rules.knight_knockback": rng.choice(["long-leg", "diagonal"]),
        "rules.knockback_interrupts": rng.random() < 0.5,
        **{f"enemy.{name}": table for name, table in types.items()},
        "spawn": spawns,
    }


def crowd(rng, width):
    tiles = rng.sample(rectangle(0, 0, width, 5), rng.randint(40, 55))
    return {tile: rng.choice("PPPNBRQ") for tile in tiles}


def army(rng, width, height):
    """{tile: letter}. No pawn starts on the last rank."""
    style = rng.choice(["full", "castling", "castling", "promoting", "pawns", "small", "small", "scattered"])
    home, anywhere = rectangle(0, 0, width, height // 2), rectangle(0, 0, width, height - 1)
    kings = rng.choice([0, 0, 1, 1, 2])
    pieces = {}
    if style == "full":
        pieces = {(x, 0): rng.choice("NBRQ") for x in range(width)} | {(x, 1): "P" for x in range(width)}
    elif style == "pawns":  # soon blocked, so the player has to pass
        return dict.fromkeys(rng.sample(home, rng.randint(1, 3)), "P")
    elif style == "promoting":
        tiles = rng.sample(rectangle(0, height - 3, width, 2), rng.randint(2, 4))
        pieces = dict.fromkeys(tiles, "P")
    else:
        tiles = (
            rng.sample(anywhere, len(anywhere) // 6) if style == "scattered" else rng.sample(home, rng.randint(1, 4))
        )
        pieces = {tile: rng.choice("PPNNBRQ") for tile in tiles}
    if style in ("full", "castling"):
        pieces |= dict.fromkeys(rng.choice([[(0, 0)], [(width - 1, 0)], [(0, 0), (width - 1, 0)]]), "R")
        pieces[width // 2, 0] = "K"
        kings -= 1
    return pieces | dict.fromkeys(rng.sample(home, max(kings, 0)), "K")


def walls(rng, width, height):
    density = rng.choice([0.03, 0.1, 0.2, 0.3])
    tiles = [tile for tile in rectangle(0, 0, width, height) if rng.random() < density]
    if rng.random() < 0.3:  # a barrier forces a detour, or without its gap leaves no path
        gap = rng.choice([0, 1, 2])
        start, y = rng.randint(0, width - gap), rng.randint(1, height - 2)
        tiles += [(x, y) for x in range(width) if not start <= x < start + gap]
    return tiles


def offsets(rng, radius, most, *, centre):
    pool = [[x, y] for x, y in rectangle(-radius, -radius, 2 * radius + 1, 2 * radius + 1) if centre or x or y]
    return rng.sample(pool, rng.randint(1, most))


def enemy_type(rng):
    move = rng.choice(MOVES)
    table = {
        "hp": rng.choice([1, 2, 2, 3, 5]),
        "size": list(rng.choice(SIZES)),
        "sight": rng.choice([1, 1, 1, 2, 2, 3, 5]),
        "attack": rng.choice(["melee", "melee", "ranged", "both"]),
        "strike": rng.choice([[1, 1], [1, 1], [rng.randint(1, 4), rng.randint(1, 3)], offsets(rng, 1, 5, centre=True)]),
        "move": offsets(rng, rng.choice([1, 2, 3]), 6, centre=False) if move == "offsets" else move,
        "ai": rng.choice(["chase"] * 4 + ["keep-distance"] * 2 + ["hold"]),
    }
    if table["ai"] == "keep-distance":
        table["sight"] = rng.randint(1, 4)
    if rng.random() < 0.5:
        table["range"] = rng.randint(1, 4)
    return table


class SpawnPlanner:
    """Draws each area around a free footprint, so that few levels are refused for want of room."""

    def __init__(self, rng, width, height, symbols):
        self.rng, self.width, self.height = rng, width, height
        self.free = set(rectangle(0, 0, width, height)) - symbols.keys()

    def tables(self, types):
        rng, tables = self.rng, []
        for name in [*types, *rng.choices(list(types), k=rng.randint(0, 2))]:
            area = self.area(*types[name]["size"])
            if area is None:
                continue
            table = {"enemy": name}
            if tables and rng.random() < 0.3:
                # A wave may outnumber its area, and so have to wait.
                table |= {"turn": rng.randint(1, 6), "count": rng.randint(1, 3)}
            elif "ranks" in area and "lane" not in area and len(self.free) > 30:
                table["count"] = rng.randint(1, 3)
            # Some areas become the type's default. An empty area would inherit that, so it never follows one.
            if area and rng.random() < 0.15 and all(other["enemy"] != name for other in tables):
                types[name]["spawn"] = area
            elif area or "spawn" not in types[name]:
                table |= area
            else:
                continue
            tables.append(table)
        rng.shuffle(tables)
        # Exact tiles go first, or a random spawn could take one.
        tables.sort(key=lambda table: "tile" not in table or "turn" in table)
        return tables or [{"enemy": "brute"}]

    def area(self, files, ranks):
        rng = self.rng
        places = [place for place in sorted(self.free) if self.free.issuperset(rectangle(*place, files, ranks))]
        if not places:
            return None
        x, y = max(rng.choices(places, k=2), key=lambda place: place[1])
        self.free.difference_update(rectangle(x, y, files, ranks))
        left, right = rng.randint(0, x), rng.randint(x + files - 1, self.width - 1)
        bottom, top = rng.randint(max(y - 2, 0), y), rng.randint(y + ranks - 1, self.height - 1)
        band = list(range(bottom + 1, top + 2))

        def zone(first, last):
            return f"{tile_name((first, bottom))}:{tile_name((last, top))}"

        forms = [
            {"tile": tile_name((x, y))},
            {"zone": zone(left, right)},
            {"zone": [zone(left, x), zone(min(x + 1, right), right)]},  # a wide enemy may straddle the two
            {"ranks": band},
            {"ranks": sorted({*band, rng.randint(1, self.height)})},
            {"lane": FILES[x], "ranks": band},
        ]
        if y >= self.height - 3:
            forms += [{}, {"lane": FILES[x]}]
        return rng.choice(forms)
