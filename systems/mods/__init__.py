"""The functions and hooks that mods' rules use, and the rules that connect them to the game."""
