"""What the player is told that a boss has noticed."""

from rogueboard.scenarios.arena.view import BossInfo

HABIT_MESSAGES = {
    "dodge-left": "You dodge to the left",
    "dodge-right": "You dodge to the right",
    "item-spam": "You lean on your flasks",
    "passivity": "You hang back",
    "aggression": "You attack without a pause",
    "class": "It knows your class",
    "deaths": "It has killed you before",
    "unlevelled": "You have no levels, so it hits harder",
    "healing": "Your healing heals it too",
    "cruelty": "You did not listen, so she hits harder",
    "last-build": "It wears your last build",
    "mirror": "It copies your class",
    "phase-shard": "The Phase Shard hides you",
    "reshuffle": "It changes its moves",
}


def habit_message(cause: str) -> str:
    return HABIT_MESSAGES.get(cause, cause.replace("-", " ").capitalize())


def boss_lines(foe: BossInfo) -> set[str]:
    """All that it might say."""
    lines = {line.replace("{way}", way) for said in foe.lines.values() for line in said for way in ("left", "right")}
    return {line[:1].upper() + line[1:] for line in lines}
