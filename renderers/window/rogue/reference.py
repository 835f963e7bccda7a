"""What the Rules screen and the list of saves say of a roguelike run."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rogueboard.renderers import assets
from rogueboard.renderers.window import help_text
from rogueboard.renderers.window.menus import file_preview, rules_reference
from rogueboard.renderers.window.menus.file_preview import FilePreview
from rogueboard.renderers.window.menus.rules_reference import Chapters, ReferenceEntry
from rogueboard.renderers.window.rogue.route_map import REWARD_SPRITES
from rogueboard.scenarios.app.rogue import hints, wording
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.view import join_words, read_relic
from rogueboard.systems.board.wording import capitalize_first, pluralize, with_article


def rogue_chapters(scenario: RogueScenario, alone: bool) -> Chapters:
    """Return the chapter on the run. In the run's own rules, its enemies, characters and relics have theirs too."""
    chapters: Chapters = {"Rogue": list(_entries(scenario))}
    if alone:
        board = rules_reference.board_chapters(scenario.cast_board, alone=False)
        chapters |= {chapter: board[chapter] for chapter in ("Pieces", "Enemies", "Characters")}
    return chapters | {"Relics": list(_relics(scenario))}


def _entries(scenario: RogueScenario) -> Iterator[ReferenceEntry]:
    """Yield the pages on the run as a whole, its army, its roads and its records."""
    table, tips = scenario.table, help_text.TOPICS[help_text.RUN]
    summary = help_text.SUMMARIES[help_text.RUN]
    yield ReferenceEntry("The run", "icon-map", tuple((tip.heading, tip.words) for tip in tips), summary=summary)
    volunteers = join_words(map(with_article, table.volunteers))
    army = {
        "Room": f"The army holds {table.room} pieces. If a reward brings too many, those that are worth least leave.",
        "Promotion": f"In each world, {pluralize(table.promotions, 'promoted pawn')} may stay promoted after a battle.",
        "Bosses": "If you beat a boss, every piece that you lost in that game comes back.",
        "Volunteers": volunteers and f"If you have only your king and pawns left, {volunteers} will join you.",
        "Hints": f"You may ask for {hints.HINTS_PER_RUN} hints in a run.",
    }
    sections = tuple((heading, words) for heading, words in army.items() if words)
    yield ReferenceEntry(
        "Your army", "king", sections, summary="It is the same army from the first battle to the last."
    )
    for key, way in table.way.items():
        harder = f"{abs(way.rating)} {'above' if way.rating > 0 else 'below'}" if way.rating else "the same as"
        sections = (
            ("Danger", f"Its rating is {harder} what is usual at that point of the run."),
            ("Reward", f"{wording.describe_reward(way.rewards, way.picks)}."),
        )
        picture = REWARD_SPRITES[way.rewards[0]] if way.rewards else "icon-map"
        yield ReferenceEntry(way.title or capitalize_first(key), picture, sections, summary=way.description)
    sections = (
        ("The daily run", "Its seed is the date, so everyone who plays on that day gets the same map."),
        ("First attempts", "Only your first run with a seed can set a record. A later one is marked as a repeat."),
    )
    yield ReferenceEntry("Records", "map-star", sections, summary="Every standard run that you finish is kept.")


def _relics(scenario: RogueScenario) -> Iterator[ReferenceEntry]:
    """Yield a page for each relic that the run can give."""
    for key, table in scenario.relics.items():
        if table.weight or key in scenario.table.relics:
            relic = read_relic(scenario, key)
            words = wording.describe_relic(scenario, relic)
            sections, summary = (("What it does", words),), "It is a reward in a run, and lasts until that ends."
            picture = assets.relic_sprite(relic.look)
            yield ReferenceEntry(relic.title, picture, sections, table.family.capitalize(), summary=summary)


def preview_save(data: dict[str, Any]) -> FilePreview:
    """Return how far a saved run has got, and its army and relics, with its battle's position if it is in one."""
    run = RogueRun.from_data(data | {"current": None, "state": data["state"] | {"node": None}})
    view = run.view()
    words = f"Your army: {wording.list_soldiers(view.army)}."
    if view.relics:
        words += f" Your relics: {join_words(relic.title for relic in view.relics)}."
    facts = view.worlds[view.world].title, wording.format_duration(run.notes.seconds), wording.run_name(run)
    battle = file_preview.of_board_save(data["current"]) if data.get("current") else FilePreview()
    return replace(battle, words=words, facts=facts)
