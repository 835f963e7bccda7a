"""The static evaluation of chess: material, positional terms, endgame scaling and the NNUE."""
