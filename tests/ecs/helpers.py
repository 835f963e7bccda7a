"""What the tests that compare compiled and interpreted play share."""

from rogueboard.ecs.world import HashedWord


def hashed_state(session):
    """Return the bytes that the digest covers. Hashing them takes the interpreter longer than playing does."""
    return session.world.columns[HashedWord].tobytes()
