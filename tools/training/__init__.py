"""Trains the chess network on Rogueboard's own games.

python -m tools.training play FOLDER --minutes 60    # one for each core
python -m tools.training fit FOLDER                  # rewrites systems/chess/evaluation/nnue.npy
"""
