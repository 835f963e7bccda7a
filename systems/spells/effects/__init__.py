"""The effects that abilities are composed of. `catalogue.py` lists them."""
