"""Sphinx's settings. Build the site with `sphinx-build --fail-on-warning --conf-dir docs . build/site`."""

import re

project = html_title = "Rogueboard"
extensions = ["myst_parser"]
html_theme = "furo"
html_show_copyright = False
root_doc = "docs/index"
include_patterns = ["docs/**", "CHANGELOG.md", "CONTRIBUTING.md"]
exclude_patterns = [".*", "build"]
myst_heading_anchors = 3
smartquotes = False  # They would turn the hyphens of an option into a dash.


def add_navigation(app, name, source):
    """Make the sidebar from the tables of the index, which thus stays plain Markdown."""
    if name != root_doc:
        return
    for section in source[0].split("\n## ")[1:]:
        caption = section.partition("\n")[0]
        pages = "\n".join(re.findall(r"^\| \[.*?\]\((\S+)\.md\)", section, re.MULTILINE))
        source[0] += f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{pages}\n```\n"


def setup(app):
    app.connect("source-read", add_navigation)
