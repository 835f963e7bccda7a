"""A run's help for the player: a few hints of moves, and the campaign's tutorial in words that suit one life."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rogueboard.scenarios.campaign import tutorial
from rogueboard.scenarios.campaign.tutorial import TutorialHint
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.view import Event, Scene

HINTS_PER_RUN = 3  # A hint can prove a win, so without a limit they would play the run.
NO_HINTS_LEFT = f"A run has {HINTS_PER_RUN} hints, and you have used them"

INTRODUCTION = TutorialHint(
    "run",
    "One life, one army",
    "Choose a road, win its battle, and take a reward. A piece that you lose stays lost, and no move can be taken "
    "back. If your king falls, the run is over. It is saved after every move, so you can stop at any time.",
    "king",
)

# What a run says in place of the campaign's hint with that key
_OWN_HINTS = {
    "loss": TutorialHint(
        "run-loss",
        "A piece has fallen",
        "It stays lost for the rest of the run. Rewards bring new pieces, so give one up when that saves your king.",
        "icon-skull",
    ),
    "chess": TutorialHint(
        "run-boss",
        "This one is chess",
        "One capture takes a piece. Checkmate the king, or take all the other pieces. If you win, every piece that you "
        "lose here comes back.",
        "black-king",
    ),
}


def hints_left(run: RogueRun) -> int:
    """Return how many hints of moves the player may still ask for."""
    return max(0, HINTS_PER_RUN - run.notes.hints)


def due_hints(scene: Scene, events: Sequence[Event], taught: Collection[str]) -> list[TutorialHint]:
    """Return the tutorial hints that a battle calls for, less those already `taught`."""
    hints = (_OWN_HINTS.get(hint.key, hint) for hint in tutorial.due_hints(scene, events, ()))
    return [
        replace(hint, text=hint.text.replace("The stage", "The battle")) for hint in hints if hint.key not in taught
    ]
