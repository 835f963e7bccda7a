"""Real-time duels in the window: their screens, view, HUD, controls and fighter rig."""
