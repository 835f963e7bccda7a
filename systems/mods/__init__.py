"""What mods' rules are given to work with, and the rules that fit them into the game."""
