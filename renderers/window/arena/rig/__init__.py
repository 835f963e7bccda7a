"""The fighters' 2D rig: its skeleton, its poses and the animator that blends them."""
