"""What an ability can ask of the position: its `when` and `unless`, and the labels that units gain and lose in play."""
