"""Each kind of study and its result: simulate, compare, sweep, ablate, tune, expect, matrix and bench."""
