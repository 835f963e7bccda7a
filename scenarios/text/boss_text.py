"""The words of a chess boss's entrance and of the end of its game, for the window and the terminal."""

from rogueboard.scenarios.view import Boss


def greeting(boss: Boss) -> str:
    """Return what the boss says as it enters, which may be nothing."""
    return next(iter(boss.taunts.get("start", ())), "")


def summary(boss: Boss) -> str:
    """Return a line on how the boss cheats: its own, or else the titles of its cheats."""
    if boss.summary or not boss.cheats:
        return boss.summary
    return f"Watch out for {', '.join(f'“{cheat.title}”' for cheat in boss.cheats)}"


def verdict(boss: Boss, winner: str | None) -> str:
    """Return the headline for the end of the boss's game."""
    return {"black": f"{boss.name} wins", None: f"{boss.name} is unbeaten"}.get(winner, f"{boss.name} is beaten")


def last_words(boss: Boss, winner: str | None) -> str:
    """Return what the boss says when its game ends, which may be nothing."""
    moment = {"black": "victory", None: "draw"}.get(winner, "defeat")
    return next(iter(boss.taunts.get(moment, ())), "")
