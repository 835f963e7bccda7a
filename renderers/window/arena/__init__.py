"""Fights in the window: the puppets, the bars, the controls and the screens."""
