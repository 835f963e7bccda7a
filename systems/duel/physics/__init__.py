"""Movement, knockback and collision of the fighters' bodies."""
