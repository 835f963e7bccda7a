"""Runs a study's games on threads or Dask, and keeps them: checkpoints, tables and a locked output folder."""
