"""The parts of playing a `Game` that stand beside its rules: reading what a player means, and timing the players."""
