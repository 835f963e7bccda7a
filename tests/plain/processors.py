"""What the enemies do. Queries are sorted because esper's order is arbitrary and entity ids follow spawn order."""

from collections import deque

import esper

from tests.plain.components import Enemy, Piece, Position, Push, Retreat, Target, Telegraph


def collision(board, entity, position, enemy_type, place):
    """Move an enemy to `place` if its whole footprint there is free, and say whether it was."""
    tiles = enemy_type.footprints.get(place)
    if tiles is None:
        return False
    for tile in tiles:
        if tile in board.pieces or board.enemies.get(tile, entity) != entity:
            return False
    for tile in enemy_type.footprints[position.tile]:
        del board.enemies[tile]
    for tile in tiles:
        board.enemies[tile] = entity
    position.tile = place
    return True


def pieces_in_reach(board, enemy_type, place):
    (x, y), reach, pieces = place, enemy_type.reach, board.pieces
    files = range(max(x - reach, 0), min(x + enemy_type.width + reach, board.width))
    ranks = range(max(y - reach, 0), min(y + enemy_type.height + reach, board.height))
    return [(file, rank) for rank in ranks for file in files if (file, rank) in pieces]


def clearance(board, enemy_type, place):
    """The distance to the nearest piece, counted no farther than the enemy's reach."""
    near = pieces_in_reach(board, enemy_type, place)
    return min((enemy_type.distance(place, tile) for tile in near), default=enemy_type.reach)


def choices(board, entity, enemy_type, origin):
    """Yield each place that one move leads to, and whether it is free of other enemies."""
    for dx, dy in enemy_type.steps:
        place = origin[0] + dx, origin[1] + dy
        while (tiles := enemy_type.footprints.get(place)) and board.pieces.keys().isdisjoint(tiles):
            free = all(board.enemies.get(tile, entity) == entity for tile in tiles)
            yield place, free
            if not (enemy_type.slides and free):
                break
            place = place[0] + dx, place[1] + dy


def straightest(enemy_type, origin, places, tile):
    """Break a tie between steps towards `tile`."""
    line_x, line_y = enemy_type.offset(origin, tile)

    def order(place):
        x, y = enemy_type.offset(place, tile)
        return abs(x * line_y - y * line_x), x * x + y * y, place[1], place[0]

    return min(places, key=order)


class BoardProcessor(esper.Processor):
    def __init__(self, board):
        self.board = board


class Knockback(BoardProcessor):
    def __init__(self, board, interrupts):
        super().__init__(board)
        self.interrupts = interrupts

    def process(self):
        for entity, (position, enemy, push) in sorted(esper.get_components(Position, Enemy, Push)):
            esper.remove_component(entity, Push)
            x, y = position.tile
            moved = collision(self.board, entity, position, enemy.type, (x + push.dx, y + push.dy))
            if moved and self.interrupts and esper.has_component(entity, Telegraph):
                esper.remove_component(entity, Telegraph)


class Strike(BoardProcessor):
    """Lands the warnings, then tests for defeat."""

    def process(self):
        board = self.board
        king_fell = False
        # Every warning is one round old, so oldest first is spawn order.
        for entity, (position, enemy, telegraph) in sorted(esper.get_components(Position, Enemy, Telegraph)):
            esper.remove_component(entity, Telegraph)
            enemy.struck_on = board.turn
            for tile in telegraph.tiles:
                if tile in board.pieces:
                    victim = board.lift_piece(tile)
                    king_fell |= esper.component_for_entity(victim, Piece).kind == "king"
                    esper.delete_entity(victim, immediate=True)
            if telegraph.landing:
                collision(board, entity, position, enemy.type, telegraph.landing)
        if king_fell:
            board.outcome = "black", "king-struck"
        elif not board.pieces:
            board.outcome = "black", "wiped-out"


class Detection(BoardProcessor):
    def process(self):
        board = self.board
        if board.outcome:
            return
        # Nothing moves here, so the order does not matter.
        for entity, (position, enemy) in esper.get_components(Position, Enemy):
            if enemy.struck_on == board.turn:
                continue
            target = self.find_target(enemy.type, position.tile)
            if target is None:
                continue
            backs_off = enemy.type.ai == "keep-distance" and enemy.struck_on == board.turn - 1
            refuge = backs_off and self.find_refuge(entity, enemy.type, position.tile, target.tile)
            esper.add_component(entity, Retreat(refuge) if refuge else target)

    def find_target(self, enemy_type, place):
        seen = []
        for x, y in pieces_in_reach(self.board, enemy_type, place):
            piece = esper.component_for_entity(self.board.pieces[x, y], Piece)
            seen.append((enemy_type.distance(place, (x, y)), -piece.value, y, x))
        for distance, _, y, x in sorted(seen):
            if enemy_type.attack == "ranged" or (enemy_type.attack == "both" and distance > 1):
                return Target((x, y), None)
            if landing := self.find_landing(enemy_type, place, (x, y)):
                return Target((x, y), landing)
        return None

    @staticmethod
    def find_landing(enemy_type, origin, tile):
        def shift(place):
            dx, dy = place[0] - origin[0], place[1] - origin[1]
            return max(abs(dx), abs(dy)), dx * dx + dy * dy, place[1], place[0]

        covering = [(tile[0] - dx, tile[1] - dy) for dx in range(enemy_type.width) for dy in range(enemy_type.height)]
        return min((place for place in covering if place in enemy_type.footprints), key=shift, default=None)

    def find_refuge(self, entity, enemy_type, origin, tile):
        distance = enemy_type.distance(origin, tile)
        if distance >= enemy_type.reach:
            return None
        refuges = []
        for place, free in choices(self.board, entity, enemy_type, origin):
            if free and (room := clearance(self.board, enemy_type, place)) > distance:
                x, y = enemy_type.offset(place, tile)
                refuges.append((-room, -(x * x + y * y), place[1], place))
        return min(refuges)[-1] if refuges else None


class Highlight(BoardProcessor):
    def process(self):
        for entity, (position, enemy, target) in sorted(esper.get_components(Position, Enemy, Target)):
            esper.remove_component(entity, Target)
            x, y = target.tile
            tiles = {(x + dx, y + dy) for dx, dy in enemy.type.pattern} & self.board.floor
            if target.landing:
                footprints = enemy.type.footprints
                tiles |= set(footprints[target.landing]).difference(footprints[position.tile])
            esper.add_component(entity, Telegraph(tiles, target.landing))


class Pursuit(BoardProcessor):
    def process(self):
        board = self.board
        if board.outcome:
            return
        # Most valuable first, then lowest: every later tie between pieces goes to the earlier one.
        ranked = sorted((-piece.value, at.tile[1], at.tile) for _, (at, piece) in esper.get_components(Position, Piece))
        prey = [tile for _, _, tile in ranked]
        fields = {}
        for entity, (position, enemy) in sorted(esper.get_components(Position, Enemy)):
            enemy_type = enemy.type
            if enemy.struck_on == board.turn or enemy_type.ai == "hold" or esper.has_component(entity, Telegraph):
                continue
            if esper.has_component(entity, Retreat):
                place = esper.remove_component(entity, Retreat).place
            elif enemy_type.walks_straight:
                place = self.step_in_the_open(enemy_type, position.tile, prey)
            elif enemy_type.steps:
                if enemy_type not in fields:
                    fields[enemy_type] = self.score_field(enemy_type, prey)
                place = self.step_by_field(entity, enemy_type, position.tile, prey, fields[enemy_type])
            else:
                continue
            if place:
                collision(board, entity, position, enemy_type, place)

    @staticmethod
    def nearest(enemy_type, place, prey):
        """The nearest piece and its distance. This is the hottest loop, so it compares rather than calls."""
        left, bottom = place
        right, top = left + enemy_type.width - 1, bottom + enemy_type.height - 1
        best, least = None, 1 << 20
        for x, y in prey:
            dx = left - x if x < left else x - right
            if dx < least:
                dy = bottom - y if y < bottom else y - top
                if dy < least:
                    best, least = (x, y), max(dx, dy)
        return best, least

    def step_in_the_open(self, enemy_type, origin, prey):
        """Without walls a king's path is its distance. No piece is within reach, so none is in the way either."""
        tile, distance = self.nearest(enemy_type, origin, prey)
        x, y = origin
        closer = [
            place
            for dx, dy in enemy_type.steps
            if (place := (x + dx, y + dy)) in enemy_type.footprints and enemy_type.distance(place, tile) < distance
        ]
        return straightest(enemy_type, origin, closer, tile)

    def score_field(self, enemy_type, prey):
        """Map each place that has a path to (moves, index in `prey`), searching backwards from the pieces."""
        board, reach, places = self.board, enemy_type.reach, enemy_type.footprints
        scores = {}
        for index, (x, y) in enumerate(prey):
            for rank in range(max(y - reach - enemy_type.height + 1, 0), min(y + reach + 1, board.height)):
                for file in range(max(x - reach - enemy_type.width + 1, 0), min(x + reach + 1, board.width)):
                    place = file, rank
                    if place not in scores and place in places:
                        scores[place] = 0, index
        # The queue stays in order of score, so the first score that reaches a place is its best.
        queue = deque(scores)
        while queue:
            x, y = queue.popleft()
            moves, index = scores[x, y]
            for dx, dy in enemy_type.steps:
                place = x - dx, y - dy
                while place in places:
                    if place not in scores:
                        scores[place] = moves + 1, index
                        queue.append(place)
                    if not enemy_type.slides:
                        break
                    place = place[0] - dx, place[1] - dy
        return scores

    def step_by_field(self, entity, enemy_type, origin, prey, scores):
        places = [place for place, _ in choices(self.board, entity, enemy_type, origin)]
        if enemy_type.ai == "keep-distance":
            places = [place for place in places if clearance(self.board, enemy_type, place) == enemy_type.reach]
        if origin in scores:
            best = min((scores[place] for place in places if place in scores), default=None)
            if best is None or best[0] > scores[origin][0]:
                return None
            tile = prey[best[1]]
            tied = [place for place in places if scores.get(place) == best]
        else:
            tile, distance = self.nearest(enemy_type, origin, prey)
            least = min((enemy_type.distance(place, tile) for place in places), default=distance)
            if least >= distance:
                return None
            tied = [place for place in places if enemy_type.distance(place, tile) == least]
        return straightest(enemy_type, origin, tied, tile)
