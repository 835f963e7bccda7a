"""What is drawn over the board's tiles: telegraphs, cheats, spells, zones, arrows and badges."""
