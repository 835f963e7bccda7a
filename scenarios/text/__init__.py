"""Text for players: messages, rules, tooltips, the ASCII board and the reasons for a refusal.

It is all in English: there is no localization (i18n) layer.
"""
