"""The names by which the screens call players."""

from rogueboard.scenarios.config.scenario_base import HUMAN

_LEVELS = {"low": "Easy", "strong": "Hard"}  # Any other bot is shown by its own name.


def player_label(player: str, short: bool = False) -> str:
    """Return "You" for a human, or a bot's label such as "Computer (Easy)". A `short` label is only "Easy"."""
    if player == HUMAN:
        return "You"
    if player == "boss":
        return "The boss"
    level = _LEVELS.get(player, player[:1].upper() + player[1:])
    return level if short else f"Computer ({level})"
