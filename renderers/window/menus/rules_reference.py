"""Builds the rules reference. Its numbers, and most of its words, come from the scenarios' own settings."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window import help_text
from rogueboard.renderers.window.arena.rig.costumes import costume
from rogueboard.renderers.window.board.overlays import cheat_overlay
from rogueboard.renderers.window.menus import frame_data
from rogueboard.renderers.window.panel import relics
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import spoilers
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource, built_in_names
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.text.relic_text import describe_relic, relics_of
from rogueboard.scenarios.text.tooltips import PIECE_RULES, ability_entry, describe_piece
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.board.components import PIECES
from rogueboard.systems.board.pieces.kinds import MOVEMENT
from rogueboard.systems.board.wording import capitalize_first, pluralize
from rogueboard.systems.souls.settings import SoulsSettings
from rogueboard.systems.spells.install import characters_in_play

Tiles = frozenset[tuple[int, int]]
Sections = tuple[tuple[str, str], ...]

_CHAPTERS = "Basics", "Rogue", "Pieces", "Enemies", "Terrain", "Cheats", "Relics", "Characters", "Fighters", "Souls"
_TOPIC_PICTURES = {"Enemies": "grunt", help_text.FIGHTING: "icon-gamepad"}
_MAX_SLIDE = 3  # The tiles of a slide that a diagram shows


@dataclass(frozen=True)
class ReferenceEntry:
    """One page of the reference.

    It has either `figures` or a `summary` beside its title. If `figure` is set, `picture` is an arena boss's look.
    """

    title: str
    picture: str
    sections: Sections
    note: str = ""
    figures: Sections = ()
    summary: str = ""
    diagrams: tuple[tuple[str, palette.Colour, Tiles], ...] = ()
    hue: int = 0
    shape: tuple[int, int] = (1, 1)
    figure: bool = False


Reference = dict[str, list[ReferenceEntry]]


Chapters = dict[str, Iterable[ReferenceEntry]]
ChapterMaker = Callable[[Any, bool], Chapters]  # Takes a scenario, and whether the reference is of it alone.


def build_reference(source: ScenarioSource | None, chapters_of: ChapterMaker) -> Reference:
    """Return the reference of one scenario, or of the whole library if there is none or it has no rules of its own.

    Nothing is compiled. Raises ScenarioError.
    """
    if source:
        scenario = modes.build_scenario(deepcopy(source), interpreted=True)
        if reference := _collect_reference([scenario], chapters_of, alone=True):
            return reference
    return _library_reference(chapters_of, spoilers.unmet_bosses())


@cache
def _library_reference(chapters_of: ChapterMaker, unmet: frozenset[str]) -> Reference:
    """Build the rules reference of all the built-in scenarios. `unmet` is only part of the cache's key."""
    scenarios = (modes.load(name, interpreted=True) for name in built_in_names())
    return _collect_reference(scenarios, chapters_of, alone=False)


def _collect_reference(scenarios: Iterable[modes.AnyScenario], chapters_of: ChapterMaker, alone: bool) -> Reference:
    """Merge the scenarios' chapters. An entry that differs in a later scenario is listed again, with its title."""
    reference: Reference = {chapter: [] for chapter in _CHAPTERS}
    seen: dict[tuple[str, str], list[ReferenceEntry]] = {}
    if not alone:
        reference["Basics"] += _basics(help_text.TOPICS)
    for scenario in scenarios:
        for chapter, entries in chapters_of(scenario, alone).items():
            for entry in entries:
                if entry not in (namesakes := seen.setdefault((chapter, entry.title), [])):
                    title = f"{entry.title} ({scenario.settings.title})" if namesakes else entry.title
                    reference[chapter].append(replace(entry, title=title))
                    namesakes.append(entry)
    return {chapter: entries for chapter, entries in reference.items() if entries}


def board_chapters(scenario: BoardScenario, alone: bool) -> Chapters:
    """Return the chapters of a board game, with those on fighting if it has duels."""
    settings: Any = scenario.settings
    stage = scenario.stage
    chapters: Chapters = {
        "Pieces": _pieces(scenario),
        "Enemies": _enemies(stage, scenario.resolved),
        "Terrain": _terrain(stage),
        "Cheats": _cheats(stage, scenario.resolved),
        "Relics": _relics(stage),
        "Characters": _characters(stage, characters_in_play(settings) if stage.characters else set()),
    }
    if alone:
        chapters["Basics"] = [_overview(scenario), *_basics(help_text.topics_of(stage))]
    champions = set(scenario.resolved.get("champions", {}).values())
    return chapters | _fighting_chapters(scenario, champions, alone)


def duel_chapters(scenario: DuelScenario, alone: bool) -> Chapters:
    """Return the chapters of a duel, a boss fight or a run."""
    chapters: Chapters = {"Basics": _basics(help_text.topics_of(None, fights=True))} if alone else {}
    boss = scenario.resolved.get("souls", {}).get("boss")
    return chapters | _fighting_chapters(scenario, {boss}, alone)


def _fighting_chapters(scenario: BoardScenario | DuelScenario, bosses_met: Iterable[str], alone: bool) -> Chapters:
    """Return the chapters on fighters and on arena bosses, where the scenario has those."""
    settings: Any = scenario.settings
    chapters: Chapters = {}
    if "fighter" in scenario.resolved:
        boss_damage = scenario.resolved.get("souls", {}).get("damage", 100)
        chapters["Fighters"] = [_arena(settings), *_fighters(settings, boss_damage)]
    if "arena_boss" in scenario.resolved:
        unmet = spoilers.unmet_bosses()
        bosses = settings.arena_boss.keys() - unmet if settings.souls.run or not alone else bosses_met
        chapters["Souls"] = _souls(settings, bosses, unmet)
    return chapters


def _overview(scenario: BoardScenario) -> ReferenceEntry:
    """Return the entry on this game's board and goal."""
    stage = scenario.stage
    figures = [("board", f"{stage.width}×{stage.height}"), ("pieces", str(scenario.builder.pieces))]
    if stage.max_turns:
        figures.append(("turns at most", f"{stage.max_turns:,}"))
    sections = ("To win", scenario.first_goal), (stage.title, stage.description)
    return ReferenceEntry("This game", "icon-flag", tuple(pair for pair in sections if pair[1]), figures=tuple(figures))


def _basics(topics: dict[str, tuple[help_text.HelpEntry, ...]]) -> Iterator[ReferenceEntry]:
    """Yield an entry for each topic of the help dialog."""
    for topic, entries in topics.items():
        if topic in help_text.TOPICS:  # The cheats have a chapter.
            sections = tuple((entry.heading, entry.words) for entry in entries)
            yield ReferenceEntry(
                topic, _TOPIC_PICTURES.get(topic, entries[0].picture), sections, summary=help_text.SUMMARIES[topic]
            )


def _reach(steps: Iterable[Any], slides: bool = False) -> Tiles:
    """Return the offsets that a unit reaches with these steps, for a diagram."""
    return frozenset((dx * n, dy * n) for dx, dy in steps for n in range(1, (_MAX_SLIDE if slides else 1) + 1))


def _pieces(scenario: BoardScenario) -> Iterator[ReferenceEntry]:
    """Yield a reference page for each kind of piece, the scenario's own included."""
    for kind in scenario.builder.piece_kinds:
        piece, worth = kind.name, kind.worth
        ranges = {(0, 1): 2} if piece == "pawn" else kind.ranges
        tiles = ((dx * n, dy * n) for (dx, dy), most in ranges.items() for n in range(1, min(most, _MAX_SLIDE) + 1))
        diagrams = [("Moves", palette.BLUE, frozenset(tiles))]
        if piece == "pawn":
            diagrams.append(("Takes", palette.GOLD, _reach([(-1, 1), (1, 1)])))
        summary = (
            "The piece that the game is about." if piece == "king" else f"It is worth {pluralize(worth, 'point')}."
        )
        sections = ("Moves", describe_piece(scenario.stage, piece)), *_abilities(scenario.stage, f"piece.{piece}")
        picture = assets.kind_sprite(piece, "white", scenario.stage)
        yield ReferenceEntry(piece.title(), picture, sections, summary=summary, diagrams=tuple(diagrams))


def _abilities(stage: BoardInfo, owner: str) -> Sections:
    """Return a section for each ability of an owner, such as "enemy.bomber"."""
    return tuple((entry.title, entry.text) for entry in map(ability_entry, stage.abilities_of(owner)))


def _relics(stage: BoardInfo) -> Iterator[ReferenceEntry]:
    """Yield a reference page for each relic of any side."""
    for relic in (relic for side in stage.players for relic in relics_of(stage, side)):
        sections = (("What it does", describe_relic(stage, relic)),)
        yield ReferenceEntry(
            relic.title, relics.sprite_of(stage, relic), sections, summary="It belongs to a whole side."
        )


def _terrain(stage: BoardInfo) -> Iterator[ReferenceEntry]:
    """Yield a reference page for each kind of terrain on the board."""
    for key, terrain in stage.terrain.items():
        sections = (("What it does", "\n".join(f"{trait}." for trait in terrain.traits) or "Nothing."),)
        picture, abilities = assets.terrain_sprite(key, terrain), _abilities(stage, f"terrain.{key}")
        yield ReferenceEntry(capitalize_first(terrain.name), picture, sections + abilities, summary=terrain.description)


def _enemies(stage: BoardInfo, settings: dict[str, Any]) -> Iterator[ReferenceEntry]:
    """Yield a reference page for each of the board's enemy types."""
    for name, kind in stage.enemies.items():
        table, (look, hue) = settings["enemy"][name], assets.enemy_sprite(name, kind.look)
        (files, ranks), move = table["size"], table["move"]
        steps = None
        if isinstance(move, list):
            steps = _reach(move)
        elif move in PIECE_RULES and move != "pawn":
            steps = _reach(*MOVEMENT[move])
        figures = (
            ("HP", str(kind.hp)),
            ("size", f"{files}×{ranks}"),
            ("sight", str(table["sight"])),
            ("reach", str(kind.reach)),
        )
        duels = (("In a duel", f"It fights as a {table['fighter']}."),) if stage.duels and table.get("fighter") else ()
        yield ReferenceEntry(
            capitalize_first(stage.kind_name(name)),
            look,
            (
                ("What it does", "\n".join([kind.description, *(f"{trait}." for trait in kind.traits)]).strip()),
                *_abilities(stage, f"enemy.{name}"),
                *duels,
            ),
            figures=figures,
            diagrams=(("Moves", palette.AMBER, steps),) if steps and table["ai"] != "hold" else (),
            hue=hue,
            shape=(files, ranks),
        )


def _cheats(stage: BoardInfo, settings: dict[str, Any]) -> Iterator[ReferenceEntry]:
    """Yield a reference page for each of the boss's cheats."""
    for cheat in stage.boss.cheats if stage.boss else ():
        assert stage.boss
        table = settings["cheats"][cheat.key]
        labels = {
            "first": "first on turn",
            "every": f"{table.get('counts', 'turns')} apart",
            "lost_turns": "turns it can cost",
        }
        figures = tuple((label, str(table[key])) for key, label in labels.items() if key in table)
        yield ReferenceEntry(
            cheat.title,
            assets.own_cheat_sprite(cheat.key, stage) or cheat_overlay.cheat_icon(cheat.key),
            (("What happens", cheat.rule),),
            stage.boss.name,
            figures,
        )


def _characters(stage: BoardInfo, in_play: set[str]) -> Iterator[ReferenceEntry]:
    """Yield a reference page for each character in `in_play`, those with abilities first."""
    for key, character in sorted(stage.characters.items(), key=lambda item: (not item[1].abilities, item[1].name)):
        if key in in_play:
            abilities = [stage.abilities[name] for name in character.abilities]
            sections = tuple((ability.title, f"{ability.rule} {ability.price}".rstrip()) for ability in abilities)
            yield ReferenceEntry(
                character.name,
                assets.character_portrait(key, stage),
                sections or (("No abilities", "She only moves and takes."),),
                ", ".join(character.tags).capitalize(),
                summary=character.moves,
            )


def _arena(settings: SoulsSettings) -> ReferenceEntry:
    """Return the reference page for the rules that all duels share."""
    summary = "What holds for every fighter. Times are in frames, of which a second has 60."
    return ReferenceEntry("The arena", "icon-duel", frame_data.describe_arena(settings.duel), summary=summary)


def _fighters(settings: SoulsSettings, boss_damage: int) -> Iterator[ReferenceEntry]:
    """Yield a reference page for each piece as a fighter in duels."""
    for piece, fighter in settings.fighter.items():
        figures = tuple(
            (stat, str(getattr(fighter, stat))) for stat in ("health", "attack", "defense", "stamina", "speed")
        )
        sections = frame_data.describe_fighter(fighter, settings.move, boss_damage)
        body = next(name for name in (fighter.look, fighter.like, piece, "pawn") if name in PIECES)
        head = costume(body, "white", fighter.look or "").portrait
        shape = round(head.width), round(head.height)
        yield ReferenceEntry(piece.title(), head.name, sections, fighter.role, figures, shape=shape)


def _souls(settings: SoulsSettings, bosses: Iterable[str], unmet: frozenset[str]) -> Iterator[ReferenceEntry]:
    """Yield entries on these arena bosses, without naming an `unmet` one, and on the weapons and passive skills."""
    for key in sorted(settings.arena_boss.keys() & set(bosses), key=list(settings.arena_boss).index):
        boss = settings.arena_boss[key]
        figures = tuple((stat, str(getattr(boss, stat))) for stat in ("health", "attack", "defense"))
        figures += ("phases", str(len(boss.phases))), ("insight", f"{boss.insight}%")
        sections = frame_data.describe_boss(boss, settings)
        for name in (settings.arena_boss[other].name for other in unmet & settings.arena_boss.keys() - {key}):
            sections = tuple((heading, words.replace(name, "one who is hidden")) for heading, words in sections)
        yield ReferenceEntry(boss.name, boss.look, sections, figures=figures, figure=True)
    for title, picture, tables, story in (
        ("Weapons", "souls-weapon-standard", settings.weapon, STORY.weapon),
        ("Passive skills", "souls-ashlight", settings.passive, STORY.passive),
    ):
        sections = tuple(
            (story[key].title if key in story else key, frame_data.describe_gear(t)) for key, t in tables.items()
        )
        yield ReferenceEntry(title, picture, sections, summary="What each changes in a fight against a boss.")
