"""Questions about a scenario that many games can answer."""
