"""Text for players: messages, rules, tooltips, the ASCII board and the reasons for a refusal."""
