"""The screens that the main menu leads to."""
