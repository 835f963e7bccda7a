"""The rules that settle a capture on the board by a duel."""
