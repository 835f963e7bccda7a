"""The rules that every board scenario shares: tiles, units, chess movement and turns."""
