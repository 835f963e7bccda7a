"""The static evaluation function of chess: material, positional terms, endgame scaling and the NNUE."""
