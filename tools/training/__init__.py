"""Trains the chess evaluation on Rogueboard's own games.

python -m tools.training play FOLDER --minutes 60    # one for each core
python -m tools.training fit FOLDER                  # rewrites network.npy and weights.py in systems/chess
"""
