"""The rated bots, which play like people: a policy network fitted to their games, and a short search."""
