"""The level generator: floor plans, armies and waves from a scenario's parts, fitted to a rating."""
