"""Enemies that warn before they strike."""
