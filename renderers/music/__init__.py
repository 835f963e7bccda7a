"""The music: its scores, the synthesizer that renders them, and the mixer that loops them. It opens no device."""
