"""The owners of abilities other than named characters: kinds of piece, relics, enemy types and terrain."""
