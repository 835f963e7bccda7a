"""Finds, merges and validates scenario files, and writes their templates and schema."""
