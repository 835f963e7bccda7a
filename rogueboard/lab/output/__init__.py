"""A study's result as text, JSON, Parquet, CSV and pictures. The HTML page is in `report`."""
