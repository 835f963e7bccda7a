"""Gensou Chess: characters, and the abilities that a scenario composes for them from triggers, shapes and effects."""
