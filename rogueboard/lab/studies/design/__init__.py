"""The studies that choose their own changes: `tune` without `--vary`, and `generate`."""
