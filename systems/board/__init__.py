"""The board that every board scenario stands on: tiles, units, chess movement and turns."""
