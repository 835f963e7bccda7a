"""The arena: fights in real time, at 60 frames a second, between one fighter and one or many."""
