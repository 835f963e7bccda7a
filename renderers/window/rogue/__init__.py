"""The screens of the roguelike run."""
