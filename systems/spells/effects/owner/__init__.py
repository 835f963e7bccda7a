"""Effects on the ability's owner, which need no target: its defences, its rewards and its passive abilities."""
