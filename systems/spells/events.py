"""The event and the cause that all spells share. Each effect declares its own."""

from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS

ABILITY = EVENT_KINDS.declare(36, "ability")  # An ability fires. The events after it say what it did.
UNFORESEEN = EVENT_KINDS.declare(35, "unforeseen")  # A preview skips an ability whose result it cannot know.

BY_SPELL = EVENT_CAUSES.declare(42, "spell")
