"""What a soak can find wrong. Compiled code answers with a fault's number."""

FAULTS = [
    "",
    "a side has no action, or is out of the game and yet to move",
    "an action is offered that a frozen piece makes, or that takes a friend, or a king or piece that cannot be taken",
    "a king that check binds is attacked while it waits",
    "a king has left without being captured",
    "the key, an army's count or the tiles are wrong",
    "a component is on the wrong kind of unit, or an enemy has no hit points",
    "a gap lies under a unit, or a pawn stands on its last rank",
    "a trial, a chain, a push, a duel or a strike is unfinished",
    "a warning is not listed once",
    "a charge, a purse, an energy bar or a freeze is out of range",
    "a doll is not one of its owner's pawns, or is missing",
    "a fighter or a shot is outside the arena",
    "a fighter's health, stamina or flasks are out of range",
    "the game does not end",
    "an enemy has more hit points than its type, or armour or a warning is out of step with its unit",
]
STUCK, BAD_MOVE, KING_EXPOSED, KING_GONE, BOARD, STRAY, MISPLACED, UNFINISHED, WARNING, RANGE, DOLL = range(1, 12)
OUTSIDE, VITALS, ENDLESS, OWNER = range(12, len(FAULTS))
