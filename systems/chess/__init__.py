"""The laws of chess on top of the board: check, mate and the draws, and the evaluation."""
