"""Boss fights in the window: their screens, skins, poses, telegraphs and captions."""
