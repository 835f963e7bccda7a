"""The rules of a duel against a boss, who remembers how the player fights."""
