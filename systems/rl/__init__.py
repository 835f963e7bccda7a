"""What learning agents see and choose, as numbers, and the loop that steps many worlds for them."""
