"""Writes the transcripts again: `python -m tests.transcripts [SCENARIO...]`. Read their diff before you commit it."""

import os
import sys
import tempfile

import rogueboard as rb
from tests.transcripts.recording import FOLDER, path_of, transcript

with tempfile.TemporaryDirectory() as home:
    os.environ["ROGUEBOARD_HOME"] = home  # The bosses must not remember whoever runs this.
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or rb.list_scenarios():
        path_of(name).write_text(transcript(name), encoding="utf-8", newline="\n")
