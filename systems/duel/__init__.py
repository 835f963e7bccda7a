"""The rules of a duel: a real-time fight at 60 frames a second, between one fighter and one or more others."""
