"""Writes the transcripts again: `python -m tests.transcripts [SCENARIO...]`. Read their diff before you commit it.

The name `rated` stands for the rated bots' transcript.
"""

import os
import sys
import tempfile

import rogueboard as rb
from tests.transcripts.recording import FOLDER, RATED_PATH, path_of, rated_transcript, transcript

with tempfile.TemporaryDirectory() as home:
    os.environ["ROGUEBOARD_HOME"] = home  # The bosses must not remember whoever runs this.
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or [*rb.list_scenarios(), "rated"]:
        path, text = (RATED_PATH, rated_transcript()) if name == "rated" else (path_of(name), transcript(name))
        path.write_text(text, encoding="utf-8", newline="\n")
