"""The ability language, whose triggers, shapes and effects serve every kind of owner, and Gensou's characters."""
