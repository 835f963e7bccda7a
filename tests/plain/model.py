"""One enemy level in its own esper world. A round is `move`, `enemy_phase`, then `end_round`."""

from collections import deque
from dataclasses import dataclass
from itertools import count

import esper

from tests.plain.board import (
    FILE_INDEX,
    SLIDERS,
    STEPS,
    VALUES,
    Board,
    EnemyType,
    parse_move,
    parse_tile,
    rectangle,
    tile_name,
)
from tests.plain.components import Enemy, Health, Piece, Position, Push, Telegraph
from tests.plain.processors import Detection, Highlight, Knockback, Pursuit, Strike

WORLD_NUMBERS = count()


@dataclass(slots=True)
class Wave:
    type: EnemyType
    places: set
    turn: int
    left: int


def sign(number):
    return (number > 0) - (number < 0)


def spawn_places(table, enemy_type, board):
    """The places that a resolved [[spawn]] table allows, whoever stands on them."""
    if table.get("tile"):
        return {parse_tile(table["tile"])} & enemy_type.footprints.keys()
    if zones := table.get("zone"):
        area = set()
        for zone in [zones] if isinstance(zones, str) else zones:
            files, ranks = zip(*map(parse_tile, zone.split(":")), strict=True)
            area.update(rectangle(min(files), min(ranks), max(files) - min(files) + 1, max(ranks) - min(ranks) + 1))
    else:
        area = {(x, rank - 1) for rank in table["ranks"] for x in range(board.width)}
    places = {place for place, tiles in enemy_type.footprints.items() if area.issuperset(tiles)}
    if lane := table.get("lane"):
        return {place for place in places if place[0] == FILE_INDEX[lane]}
    return places


class Model:
    """The rules, from resolved settings, [(kind, tile)], [(enemy type, tile)] in spawn order and rights like "KQ"."""

    def __init__(self, settings, pieces, enemies, castling):
        self.world = f"plain-model-{next(WORLD_NUMBERS)}"
        esper.switch_world(self.world)
        self.board = board = Board.from_settings(settings["board"])
        self.max_turns = settings["max_turns"]
        self.knights_push_diagonally = settings["rules"]["knight_knockback"] == "diagonal"

        # Knockback is part of the player's move, so it stays out of esper.process().
        self.knockback = Knockback(board, settings["rules"]["knockback_interrupts"])
        for order, processor in enumerate((Strike, Detection, Highlight, Pursuit)):
            esper.add_processor(processor(board), priority=-order)

        for kind, name in pieces:
            tile = parse_tile(name)
            board.pieces[tile] = esper.create_entity(Position(tile), Piece(kind, VALUES[kind]))
        for side, file in (("K", board.width - 1), ("Q", 0)):
            if side in castling:
                board.castling[side] = (board.width // 2, 0), (file, 0)

        types = {name: EnemyType(name, table, board) for name, table in settings["enemy"].items()}
        self.waves = []
        for table in settings["spawn"]:
            enemy_type = types[table["enemy"]]
            self.waves.append(Wave(enemy_type, spawn_places(table, enemy_type, board), table["turn"], table["count"]))
        self._admit(enemies)
        assert not self.waiting(), "an opening enemy had no room, so the level should have been refused"

    def close(self):
        esper.switch_world("default")  # esper refuses to delete the active world
        esper.delete_world(self.world)

    def legal_moves(self):
        esper.switch_world(self.world)
        board = self.board
        if board.outcome:
            return set()
        moves = set()
        for _, (position, piece) in esper.get_components(Position, Piece):
            origin, pawn = tile_name(position.tile), piece.kind == "pawn"
            for tile in self._pawn_targets(position.tile) if pawn else self._targets(piece.kind, position.tile):
                if pawn and tile[1] == board.height - 1:
                    moves.update(origin + tile_name(tile) + letter for letter in "qrbn")
                else:
                    moves.add(origin + tile_name(tile))
        for (king, _), (rook, _) in board.castling.values():
            step = sign(rook - king)
            if all(board.is_empty((x, 0)) for x in range(king + step, rook, step)):
                moves.add(tile_name((king, 0)) + tile_name((king + 2 * step, 0)))
        return moves or {"pass"}

    def move(self, text):
        """Play one of `legal_moves()`, with its hit and knockback, then test for victory."""
        esper.switch_world(self.world)
        board = self.board
        board.turn += 1
        if text != "pass":
            origin, target, promotion = parse_move(text)
            piece = esper.component_for_entity(board.pieces[origin], Piece)
            dx, dy = target[0] - origin[0], target[1] - origin[1]
            if target in board.enemies:
                self._hit(board.enemies[target], piece.kind, dx, dy)
            if target not in board.enemies:
                self._relocate(origin, target)
                if promotion:
                    piece.kind, piece.value = promotion, VALUES[promotion]
                if piece.kind == "king" and abs(dx) == 2:
                    self._relocate((board.width - 1 if dx > 0 else 0, 0), (origin[0] + sign(dx), 0))
            elif piece.kind in SLIDERS and max(abs(dx), abs(dy)) > 1:
                self._relocate(origin, (target[0] - sign(dx), target[1] - sign(dy)))
        if not board.enemies and not any(wave.left for wave in self.waves):
            board.outcome = "white", "cleared"

    def enemy_phase(self):
        """Strike, the test for defeat, detection, highlight and pursuit."""
        esper.switch_world(self.world)
        if not self.board.outcome:
            esper.process()

    def end_round(self, arrivals):
        """Admit the [(enemy type, tile)] that the engine drew, asserting that they are just what was due."""
        esper.switch_world(self.world)
        if self.board.outcome:
            assert not arrivals, f"{arrivals} arrived after the end"
            return
        self._admit(arrivals)
        if self.board.turn >= self.max_turns:
            self.board.outcome = None, "timeout"

    def pieces(self):
        """{tile: kind}"""
        esper.switch_world(self.world)
        return {tile_name(position.tile): piece.kind for _, (position, piece) in esper.get_components(Position, Piece)}

    def enemies(self):
        """[(type, tile, HP)] in spawn order."""
        esper.switch_world(self.world)
        found = sorted(esper.get_components(Enemy, Position, Health))
        return [(enemy.type.name, tile_name(position.tile), health.hp) for _, (enemy, position, health) in found]

    def marks(self):
        """[(index in `enemies()`, marked tiles)] in strike order."""
        esper.switch_world(self.world)
        return [
            (index, set(map(tile_name, telegraph.tiles)))
            for index, (entity, _) in enumerate(sorted(esper.get_component(Enemy)))
            if (telegraph := esper.try_component(entity, Telegraph))
        ]

    def castling(self):
        """The rights as FEN writes them."""
        return "".join(self.board.castling) or "-"

    def outcome(self):
        """None, or (winner, reason)."""
        return self.board.outcome

    def waiting(self):
        """How many enemies are due but have found no room."""
        return sum(wave.left for wave in self.waves if wave.turn <= self.board.turn)

    def _targets(self, kind, origin):
        board = self.board
        for dx, dy in STEPS[kind]:
            tile = origin[0] + dx, origin[1] + dy
            while tile in board.floor and tile not in board.pieces:
                yield tile
                if kind not in SLIDERS or tile in board.enemies:
                    break
                tile = tile[0] + dx, tile[1] + dy

    def _pawn_targets(self, origin):
        board, (x, y) = self.board, origin
        if board.is_empty((x, y + 1)):
            yield x, y + 1
            if y == 1 and board.is_empty((x, y + 2)):
                yield x, y + 2
        yield from (tile for tile in ((x - 1, y + 1), (x + 1, y + 1)) if tile in board.enemies)

    def _relocate(self, origin, target):
        entity = self.board.pieces[target] = self.board.lift_piece(origin)
        esper.component_for_entity(entity, Position).tile = target

    def _hit(self, entity, kind, dx, dy):
        health = esper.component_for_entity(entity, Health)
        health.hp -= 1
        if health.hp == 0:
            position, enemy = esper.try_components(entity, Position, Enemy)
            for tile in enemy.type.footprints[position.tile]:
                del self.board.enemies[tile]
            esper.delete_entity(entity, immediate=True)
            return
        if kind == "knight" and not self.knights_push_diagonally:
            dx, dy = (dx, 0) if abs(dx) == 2 else (0, dy)
        esper.add_component(entity, Push(sign(dx), sign(dy)))
        self.knockback.process()

    def _admit(self, arrivals):
        board, arrivals = self.board, deque(arrivals)
        for wave in self.waves:
            name, footprints = wave.type.name, wave.type.footprints
            while wave.left and wave.turn <= board.turn:
                if not any(all(map(board.is_empty, footprints[place])) for place in wave.places):
                    break
                assert arrivals, f"a {name} was due and had room, but did not arrive"
                arrived, tile = arrivals.popleft()
                place = parse_tile(tile)
                assert arrived == name, f"a {name} was due and had room, but a {arrived} arrived on {tile}"
                assert place in wave.places, f"the {name} on {tile} is outside its area"
                assert all(map(board.is_empty, footprints[place])), f"the {name} on {tile} overlaps another unit"
                entity = esper.create_entity(Position(place), Enemy(wave.type), Health(wave.type.hp))
                board.enemies.update(dict.fromkeys(footprints[place], entity))
                wave.left -= 1
        assert not arrivals, f"{list(arrivals)} arrived without being due"
