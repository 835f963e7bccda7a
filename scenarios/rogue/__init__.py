"""The roguelike run: a branching route of generated levels and bosses, fought by one army with one life."""
