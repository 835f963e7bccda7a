"""What F1 says in the editor."""

from rogueboard.renderers.window.help_text import HelpEntry, OwnHelp

_PAINTING = (
    HelpEntry(
        "wall",
        "Paint",
        "Choose a brush, and click or drag on the board. Shift paints a rectangle, and the right button erases.",
    ),
    HelpEntry(
        "grunt",
        "Place enemies",
        "A click puts one on that tile. A drag makes a zone in which they appear at random, marked by a die.",
    ),
    HelpEntry(
        "wave", "Add waves", "Under the board, add a wave and choose its turn. The enemies that you paint then join it."
    ),
    HelpEntry(
        "icon-save",
        "Nothing is lost",
        "Each edit is saved at once, and Undo works even after you close the editor. You may edit the file's text too.",
    ),
)
_TUNING = (
    HelpEntry(
        "icon-dice",
        "Read the panel",
        "After each edit, bots rated 800, 1200 and 1600 play your level. The figures sharpen as their games come in.",
    ),
    HelpEntry("icon-film", "Click a figure", "It opens a game of that kind. Red tiles are where pieces die."),
    HelpEntry(
        "icon-switches",
        "Make it easier or harder",
        "These buttons look for the smallest edits that do so. Point at one to see it, and click it to make it.",
    ),
    HelpEntry(
        "icon-pack", "Hand it to a friend", "Pack makes one file of the level and its art, to drop on their window."
    ),
)
_KEYS = {
    "Arrows": "move the cursor",
    "SPACE": "paint; hold to drag",
    "DELETE": "erase",
    "[ ]": "other brush",
    "V": "move",
    "E": "erase",
    "I": "pick",
    "W": "wall",
    "Ctrl+Z": "undo",
    "Ctrl+Y": "redo",
    "Ctrl+Arrow": "resize",
    ", .": "other wave",
    "1–5": "tabs",
    "P": "play, and come back",
    "+ −": "zoom",
    "Tab": "next button",
}

EDITOR_HELP = OwnHelp("How to make a level", {"Painting": _PAINTING, "Tuning": _TUNING}, _KEYS)
