"""The rules reference. Its numbers, and most of its words, come from the scenarios' own settings."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window import help_text
from rogueboard.renderers.window.board.overlays import cheat_overlay
from rogueboard.renderers.window.menus import frame_data
from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource, built_in_names
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.text.messages import pluralize
from rogueboard.scenarios.text.tooltips import PIECE_RULES
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.board.builder import MOVEMENT
from rogueboard.systems.board.components import PIECE_POINTS, PIECES
from rogueboard.systems.souls.settings import SoulsSettings
from rogueboard.systems.spells.install import characters_in_play

Tiles = frozenset[tuple[int, int]]
Sections = tuple[tuple[str, str], ...]

_CHAPTERS = "Basics", "Pieces", "Enemies", "Cheats", "Characters", "Fighters", "Souls"
_TOPIC_PICTURES = {"Enemies": "grunt", help_text.FIGHTING: "icon-gamepad"}
_MAX_SLIDE = 3  # Of the tiles that a slide is drawn for


@dataclass(frozen=True)
class ReferenceEntry:
    """Beside its title go either `figures` or a `summary`. With `figure`, the picture is an arena boss's look."""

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


def build_reference(source: ScenarioSource | None) -> Reference:
    """Of one scenario, or with none of the library. It compiles nothing. Raises ScenarioError."""
    own = source and _collect_reference([modes.build_scenario(deepcopy(source), interpreted=True)], alone=True)
    return own or _library_reference()  # A whole campaign has no rules but its stages'.


@cache
def _library_reference() -> Reference:
    return _collect_reference((modes.load(name, interpreted=True) for name in built_in_names()), alone=False)


def _collect_reference(scenarios: Iterable[object], alone: bool) -> Reference:
    """What has other numbers in another scenario is listed again, under that scenario's title."""
    book: Reference = {chapter: [] for chapter in _CHAPTERS}
    seen: dict[tuple[str, str], list[ReferenceEntry]] = {}
    if not alone:
        book["Basics"] += _basics(help_text.TOPICS)
    for scenario in scenarios:
        if isinstance(scenario, BoardScenario | DuelScenario):
            for chapter, entries in _chapters(scenario, alone).items():
                for entry in entries:
                    if entry not in (twins := seen.setdefault((chapter, entry.title), [])):
                        title = f"{entry.title} ({scenario.settings.title})" if twins else entry.title
                        book[chapter].append(replace(entry, title=title))
                        twins.append(entry)
    return {chapter: entries for chapter, entries in book.items() if entries}


def _chapters(scenario: BoardScenario | DuelScenario, alone: bool) -> dict[str, Iterable[ReferenceEntry]]:
    settings: Any = scenario.settings
    found: dict[str, Iterable[ReferenceEntry]] = {}
    stage = scenario.stage if isinstance(scenario, BoardScenario) else None
    if alone:
        found["Basics"] = [*_overview(scenario), *_basics(help_text.topics_of(stage, fights=True))]
    if stage:
        found["Pieces"] = _pieces()
        found["Enemies"] = _enemies(stage, scenario.resolved)
        found["Cheats"] = _cheats(stage, scenario.resolved)
        found["Characters"] = _characters(stage, characters_in_play(settings) if stage.characters else set())
    if "fighter" in scenario.resolved:
        found["Fighters"] = [_arena(settings), *_fighters(settings)]
    if "arena_boss" in scenario.resolved:
        met = set(scenario.resolved.get("champions", {}).values()) if stage else {settings.souls.boss}
        found["Souls"] = _souls(settings, settings.arena_boss.keys() if settings.souls.run or not alone else met)
    return found


def _overview(scenario: BoardScenario | DuelScenario) -> Iterator[ReferenceEntry]:
    if isinstance(scenario, BoardScenario):
        stage = scenario.stage
        figures = [("board", f"{stage.width}×{stage.height}"), ("pieces", str(scenario.plan.pieces))]
        figures += [("turns at most", f"{stage.max_turns:,}")] if stage.max_turns else []
        sections = ("To win", scenario.first_goal), (stage.title, stage.description)
        yield ReferenceEntry(
            "This game", "icon-flag", tuple(pair for pair in sections if pair[1]), figures=tuple(figures)
        )


def _basics(topics: dict[str, tuple[help_text.HelpEntry, ...]]) -> Iterator[ReferenceEntry]:
    for topic, taught in topics.items():
        if topic in help_text.TOPICS:  # The cheats have a chapter.
            sections = tuple((lesson.heading, lesson.words) for lesson in taught)
            yield ReferenceEntry(
                topic, _TOPIC_PICTURES.get(topic, taught[0].picture), sections, summary=help_text.SUMMARIES[topic]
            )


def _reach(steps: Iterable[Any], slides: bool = False) -> Tiles:
    return frozenset((dx * n, dy * n) for dx, dy in steps for n in range(1, (_MAX_SLIDE if slides else 1) + 1))


def _pieces() -> Iterator[ReferenceEntry]:
    for piece, worth in zip(PIECES, PIECE_POINTS, strict=True):
        diagrams = [("Moves", palette.BLUE, _reach([(0, 1), (0, 2)]) if piece == "pawn" else _reach(*MOVEMENT[piece]))]
        diagrams += [("Takes", palette.GOLD, _reach([(-1, 1), (1, 1)]))] * (piece == "pawn")
        summary = (
            "The piece that the game is about." if piece == "king" else f"It is worth {pluralize(worth, 'point')}."
        )
        yield ReferenceEntry(
            piece.title(), piece, (("Moves", PIECE_RULES[piece]),), summary=summary, diagrams=tuple(diagrams)
        )


def _enemies(stage: BoardInfo, settings: dict[str, Any]) -> Iterator[ReferenceEntry]:
    for name, kind in stage.enemies.items():
        table, (look, hue) = settings["enemy"][name], assets.enemy_sprite(name, kind.look)
        (files, ranks), move = table["size"], table["move"]
        steps = (
            _reach(move)
            if isinstance(move, list)
            else _reach(*MOVEMENT[move])
            if move in PIECE_RULES.keys() - {"pawn"}
            else None
        )
        figures = (
            ("HP", str(kind.hp)),
            ("size", f"{files}×{ranks}"),
            ("sight", str(table["sight"])),
            ("reach", str(kind.reach)),
        )
        duels = (("In a duel", f"It fights as a {table['fighter']}."),) if stage.duels and table.get("fighter") else ()
        yield ReferenceEntry(
            name[:1].upper() + name[1:],
            look,
            (("What it does", "\n".join(f"{trait}." for trait in kind.traits)), *duels),
            figures=figures,
            diagrams=(("Moves", palette.AMBER, steps),) if steps and table["ai"] != "hold" else (),
            hue=hue,
            shape=(files, ranks),
        )


def _cheats(stage: BoardInfo, settings: dict[str, Any]) -> Iterator[ReferenceEntry]:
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
            cheat.title, cheat_overlay.cheat_icon(cheat.key), (("What happens", cheat.rule),), stage.boss.name, figures
        )


def _characters(stage: BoardInfo, in_play: set[str]) -> Iterator[ReferenceEntry]:
    for key, character in sorted(stage.characters.items(), key=lambda item: (not item[1].abilities, item[1].name)):
        if key in in_play:
            abilities = [stage.abilities[name] for name in character.abilities]
            sections = tuple((ability.title, f"{ability.rule} {ability.price}".rstrip()) for ability in abilities)
            yield ReferenceEntry(
                character.name,
                assets.character_emblem(key, stage),
                sections or (("No abilities", "She only moves and takes."),),
                ", ".join(character.tags).capitalize(),
                summary=character.moves,
            )


def _arena(settings: SoulsSettings) -> ReferenceEntry:
    summary = "What holds for every fighter. Times are in frames, of which a second has 60."
    return ReferenceEntry("The arena", "icon-duel", frame_data.describe_arena(settings.duel), summary=summary)


def _fighters(settings: SoulsSettings) -> Iterator[ReferenceEntry]:
    for piece, fighter in settings.fighter.items():
        figures = tuple(
            (stat, str(getattr(fighter, stat))) for stat in ("health", "attack", "defense", "stamina", "speed")
        )
        sections = frame_data.describe_fighter(fighter, settings.move)
        yield ReferenceEntry(piece.title(), f"fighter-{piece}-head", sections, fighter.role, figures, shape=(76, 68))


def _souls(settings: SoulsSettings, bosses: Iterable[str]) -> Iterator[ReferenceEntry]:
    for key in sorted(settings.arena_boss.keys() & set(bosses), key=list(settings.arena_boss).index):
        boss = settings.arena_boss[key]
        figures = tuple((stat, str(getattr(boss, stat))) for stat in ("health", "attack", "defense"))
        figures += ("phases", str(len(boss.phases))), ("insight", f"{boss.insight}%")
        yield ReferenceEntry(
            boss.name, boss.look, frame_data.describe_boss(boss, settings), figures=figures, figure=True
        )
    for title, picture, tables, told in (
        ("Weapons", "souls-weapon-standard", settings.weapon, STORY.weapon),
        ("Passive skills", "souls-ashlight", settings.passive, STORY.passive),
    ):
        sections = tuple(
            (told[key].title if key in told else key, frame_data.describe_gear(t)) for key, t in tables.items()
        )
        yield ReferenceEntry(title, picture, sections, summary="What each changes in a fight against a boss.")
