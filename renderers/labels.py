"""The names by which the screens call players."""

from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.text.bot_names import rating_label
from rogueboard.systems.ai.ratings import rating_of


def player_label(player: str, short: bool = False) -> str:
    """Return "You" for a human, or a bot's label such as "Beginner (900)" or "Computer (Strong)".

    The `short` labels of those two are "900" and "Strong".
    """
    if player == HUMAN:
        return "You"
    if player == "boss":
        return "The boss"
    if rating := rating_of(player):
        return str(rating) if short else rating_label(rating)
    level = player[:1].upper() + player[1:]
    return level if short else f"Computer ({level})"
