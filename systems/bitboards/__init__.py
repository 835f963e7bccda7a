"""Bitboards: an index of the units and their attacks, for a board of up to 64 tiles.

Its tables are built from the same movement data as the mailbox's vectors. A *square* is a tile's bit, counted rank by
rank from a1.
"""
