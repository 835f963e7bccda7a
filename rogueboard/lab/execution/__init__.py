"""Runs a study's games on threads or Dask, with checkpoints and a locked output folder."""
