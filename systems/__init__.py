"""The rules: a folder for each rule set, and the bots. Knows nothing of files, clocks or screens."""
