"""The duel's bots: what they see of a foe, how they defend, and which buttons they press."""
