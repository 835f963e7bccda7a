"""The messages that tell the player what a boss has adapted to."""

from rogueboard.scenarios.arena.view import BossInfo

HABIT_MESSAGES = {
    "dodge-left": "You dodge to the left",
    "dodge-right": "You dodge to the right",
    "item-spam": "You rely on your flasks",
    "passivity": "You hang back",
    "aggression": "You attack without a pause",
    "recklessness": "You do not watch its blows",
    "rhythm": "You keep to a rhythm",
    "weapon": "It has your favourite weapon",
    "class": "It knows your class",
    "deaths": "It has killed you before",
    "unlevelled": "You have no levels, so it hits harder",
    "healing": "Your healing heals it too",
    "cruelty": "You did not listen, so she hits harder",
    "grudge": "She remembers your earlier runs",
    "last-build": "It copies your last build",
    "mirror": "It copies your class",
    "phase-shard": "The Phase Shard hides you",
    "reshuffle": "It changes its moves",
}


def habit_message(cause: str) -> str:
    """Return the message for the cause of an `adapt` event."""
    return HABIT_MESSAGES.get(cause, cause.replace("-", " ").capitalize())


def boss_lines(boss: BossInfo) -> set[str]:
    """Return every line that a boss can say, for preloading."""
    lines = {line.replace("{way}", way) for said in boss.lines.values() for line in said for way in ("left", "right")}
    return {line[:1].upper() + line[1:] for line in lines}
