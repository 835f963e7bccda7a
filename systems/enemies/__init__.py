"""Enemies that warn before they strike. What all of them share is here, and what sets them apart is in `behaviours`."""
