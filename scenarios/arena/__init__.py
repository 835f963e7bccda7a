"""Fights in real time: their scenarios, a duel being fought, and what renderers see of it."""
