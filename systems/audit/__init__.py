"""The auditor's compiled searches. They play by the real rules, and no game installs them."""
