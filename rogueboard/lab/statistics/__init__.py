"""Metrics, confidence intervals and distributions over a batch's games."""
