"""A game on a board: its scenario, view, previews, notation, saves and replays."""
