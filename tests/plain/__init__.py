"""The enemy levels in ordinary esper: the engine's oracle in tests and its speed peer in benchmarks.

It was written from docs/enemy-rules.md alone and must share no code with the engine.
"""
