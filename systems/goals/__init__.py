"""Goals: White's other ways to win, and the conditions that it must keep meanwhile. Each goal is one module."""

from rogueboard.systems.board.mechanic import load_mechanics
from rogueboard.systems.goals.goal import Goal

GOALS: list[Goal] = load_mechanics(__name__, ["slay", "survive", "reach", "within", "protect", "bare"])
