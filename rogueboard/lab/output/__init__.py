"""A study's result in words, for the terminal and for the HTML page in `report`."""
