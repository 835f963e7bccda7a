"""A scenario's own pictures: reading and checking them, and keeping them where renderers can find them."""
