"""The review under a replay's board: a graph of the chances, and the moves on which the game turned."""

from collections.abc import Callable
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.board.overlays.annotations import draw_tile_arrow
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.jobs import Jobs
from rogueboard.scenarios.audit.review import ReviewedStep, TurningMove, game_of, review
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.text.messages import hero_side
from rogueboard.systems.board.geometry import tile_xy

HEIGHT = 176

_MAX_BUTTONS, _MAX_POINTS = 4, 160


class ReviewPane:
    """Reviews a replay on another thread, and shows what has been found so far. `go_to` is given a step to show."""

    def __init__(self, jobs: Jobs, replay: Replay, go_to: Callable[[int], None]) -> None:
        self._replay, self._go_to, self._side = replay, go_to, hero_side(replay.stage) or "white"
        self.steps: list[ReviewedStep] = []  # The other thread appends to it.
        self.is_done, self.problem = False, ""
        self._is_wanted, self._drawn, self._graph = True, 0, Rect(0, 0, 0, 0)
        jobs.start(self._work, self._finish, self._refuse)

    def _work(self) -> None:
        """Review the steps, until the last or until the pane is closed."""
        for step in review(game_of(self._replay)):
            self.steps.append(step)
            if not self._is_wanted:
                return

    def _finish(self, _: None) -> None:
        self.is_done = True

    def _refuse(self, error: RogueboardError) -> None:
        self.is_done, self.problem = True, str(error)

    def close(self) -> None:
        """Stop the work."""
        self._is_wanted = False

    @property
    def has_news(self) -> bool:
        """Whether more steps have been reviewed than were last drawn."""
        return len(self.steps) != self._drawn

    @property
    def turning_moves(self) -> list[TurningMove]:
        """The turning moves that have been found, in the order of play."""
        return [step.turning_move for step in self.steps[:] if step.turning_move]

    def go_to_next(self, shown: int) -> None:
        """Show the next turning move after that step, or else the first."""
        if moves := self.turning_moves:
            self._go_to(next((move for move in moves if move.step > shown), moves[0]).step)

    def press(self, point: Point) -> bool:
        """Show the step under the point, if that is on the graph. Return whether it is."""
        if is_on_graph := self._graph.contains(point):
            self._go_to(round((point[0] - self._graph.x) / self._graph.width * self._replay.length))
        return is_on_graph

    def draw_arrows(self, canvas: Canvas, camera: Camera, shown: int) -> None:
        """Draw the turning move from the position on the board in red, and the better one in green."""
        for move in (move for move in self.turning_moves if move.step == shown):
            for action, colour in (move.played, palette.RED), (move.better, palette.GREEN):
                if action.source and action.target:
                    draw_tile_arrow(canvas, camera, action.source, action.target, colour)
                elif tile := action.target or action.source:
                    canvas.frame(camera.rect(*tile_xy(tile)), colour, 4)

    def draw(self, ui: Ui, area: Rect, shown: int) -> None:
        """Draw the pane, for the position after step `shown`."""
        self._drawn, moves = len(self.steps), self.turning_moves
        ui.fill(area, palette.PANEL)
        x, y, width, _ = area.inset(12)
        ui.text(self._caption(shown), (x, y + 10), 16, weight="SemiBold", room=width)
        if self.problem:
            return
        self._graph = Rect(x, y + 28, width, 82)
        self._draw_graph(ui, shown)
        worst = sorted(moves, key=lambda move: (move.side != self._side, move.after - move.before))[:_MAX_BUTTONS]
        places = Rect(x, self._graph.bottom + 8, width, 36).columns(_MAX_BUTTONS, 8)
        for place, move in zip(places, sorted(worst, key=lambda move: move.step), strict=False):
            button = Button(move.label, partial(self._go_to, move.step))
            ui.button_background(place, button, palette.LIT if move.step == shown else palette.RAISED)
            ui.text(move.label, place.centre, 16, _colour(move), "Bold", 0.5, room=place.width - 12)

    def _caption(self, shown: int) -> str:
        """Return the line above the graph: the turning move on the board, the progress, or the chances."""
        moves = self.turning_moves
        if self.problem or (move := next((move for move in moves if move.step == shown), None)):
            return self.problem or str(move)
        if not self.is_done:
            return f"Reviewing the game: {len(self.steps) / (self._replay.length + 1):.0%}"
        advice = "Choose a move below, or click the graph." if moves else "No single move turned this game."
        return f"{self._side.title()}'s chances here are about {self._chance(shown):.0%}. {advice}"

    def _chance(self, step: int) -> float:
        """Return the chances of the side that the graph is drawn for."""
        return self.steps[step].chance if self._side == "white" else 1 - self.steps[step].chance

    def _draw_graph(self, ui: Ui, shown: int) -> None:
        """Draw the chances as a filled curve, with a dot on each turning move and a line at the step on the board."""
        graph, length = self._graph, max(1, self._replay.length)

        def point(step: int) -> Point:
            return graph.x + graph.width * step / length, graph.bottom - graph.height * self._chance(step)

        ui.fill(graph, palette.NIGHT)
        ui.fill(Rect(graph.x, graph.centre[1], graph.width, 1), palette.LIT)
        stride = 1 + length // _MAX_POINTS
        for step in range(0, self._drawn - 1, stride):
            start, end = point(step), point(min(step + stride, self._drawn - 1))
            top = max(start[1], end[1])
            ui.fill(Rect(start[0], top, end[0] - start[0], graph.bottom - top), palette.PAPER, 0.14)
            ui.line(start, end, palette.PAPER, 2)
        ui.fill(Rect(graph.x + graph.width * shown / length - 1, graph.y, 2, graph.height), palette.BLUE)
        for move in self.turning_moves:
            ui.disc(point(move.step), 13, palette.INK)
            ui.disc(point(move.step), 9, _colour(move))


def _colour(move: TurningMove) -> palette.Colour:
    return palette.ROSE if move.is_blunder else palette.AMBER
