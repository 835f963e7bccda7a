"""The rules reference. Its numbers, and most of its words, come from the scenarios' own settings."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from rogueboard.renderers import palette, pictures
from rogueboard.renderers.window import lessons
from rogueboard.renderers.window.board import omens
from rogueboard.renderers.window.menus import frame_data
from rogueboard.scenarios import loading
from rogueboard.scenarios.arena.scenario import Arena
from rogueboard.scenarios.legend import PIECE_RULES
from rogueboard.scenarios.narrator import counted
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.scene import Stage
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.sources import Source, built_in
from rogueboard.systems.board.components import PIECES, WORTH
from rogueboard.systems.board.plan import MOVEMENT
from rogueboard.systems.souls.settings import SoulsSettings
from rogueboard.systems.spells.install import playing

Tiles = frozenset[tuple[int, int]]
Pairs = tuple[tuple[str, str], ...]

_CHAPTERS = "Basics", "Pieces", "Enemies", "Cheats", "Characters", "Fighters", "Souls"
_TOPIC_PICTURES = {"Enemies": "grunt", lessons.FIGHTING: "icon-gamepad"}
_FARTHEST = 3  # Of the tiles that a slide is drawn for


@dataclass(frozen=True)
class Entry:
    """Beside its title go either `figures` or a `summary`. With `figure`, the picture is an arena boss's look."""

    title: str
    picture: str
    sections: Pairs
    note: str = ""
    figures: Pairs = ()
    summary: str = ""
    diagrams: tuple[tuple[str, palette.Colour, Tiles], ...] = ()
    hue: int = 0
    shape: tuple[int, int] = (1, 1)
    figure: bool = False


Book = dict[str, list[Entry]]


def book_of(source: Source | None) -> Book:
    """Of one scenario, or with none of the library. It compiles nothing. Raises ScenarioError."""
    own = source and _bound([loading.checked_any(deepcopy(source), interpreted=True)], alone=True)
    return own or _library()  # A whole campaign has no rules but its stages'.


@cache
def _library() -> Book:
    return _bound((loading.load(name, interpreted=True) for name in built_in()), alone=False)


def _bound(scenarios: Iterable[object], alone: bool) -> Book:
    """What has other numbers in another scenario is listed again, under that scenario's title."""
    book: Book = {chapter: [] for chapter in _CHAPTERS}
    seen: dict[tuple[str, str], list[Entry]] = {}
    if not alone:
        book["Basics"] += _basics(lessons.TOPICS)
    for scenario in scenarios:
        if isinstance(scenario, Scenario | Arena):
            for chapter, entries in _chapters(scenario, alone).items():
                for entry in entries:
                    if entry not in (twins := seen.setdefault((chapter, entry.title), [])):
                        title = f"{entry.title} ({scenario.settings.title})" if twins else entry.title
                        book[chapter].append(replace(entry, title=title))
                        twins.append(entry)
    return {chapter: entries for chapter, entries in book.items() if entries}


def _chapters(scenario: Scenario | Arena, alone: bool) -> dict[str, Iterable[Entry]]:
    settings: Any = scenario.settings
    found: dict[str, Iterable[Entry]] = {}
    stage = scenario.stage if isinstance(scenario, Scenario) else None
    if alone:
        found["Basics"] = [*_overview(scenario), *_basics(lessons.topics_of(stage, fights=True))]
    if stage:
        found["Pieces"] = _pieces()
        found["Enemies"] = _enemies(stage, scenario.resolved)
        found["Cheats"] = _cheats(stage, scenario.resolved)
        found["Characters"] = _characters(stage, playing(settings) if stage.characters else set())
    if "fighter" in scenario.resolved:
        found["Fighters"] = [_arena(settings), *_fighters(settings)]
    if "arena_boss" in scenario.resolved:
        met = set(scenario.resolved.get("champions", {}).values()) if stage else {settings.souls.boss}
        found["Souls"] = _souls(settings, settings.arena_boss.keys() if settings.souls.run or not alone else met)
    return found


def _overview(scenario: Scenario | Arena) -> Iterator[Entry]:
    if isinstance(scenario, Scenario):
        stage = scenario.stage
        figures = [("board", f"{stage.width}×{stage.height}"), ("pieces", str(scenario.plan.pieces))]
        figures += [("turns at most", f"{stage.max_turns:,}")] if stage.max_turns else []
        sections = ("To win", scenario.first_goal), (stage.title, stage.description)
        yield Entry("This game", "icon-flag", tuple(pair for pair in sections if pair[1]), figures=tuple(figures))


def _basics(topics: dict[str, tuple[lessons.Lesson, ...]]) -> Iterator[Entry]:
    for topic, taught in topics.items():
        if topic in lessons.TOPICS:  # The cheats have a chapter.
            sections = tuple((lesson.heading, lesson.words) for lesson in taught)
            yield Entry(
                topic, _TOPIC_PICTURES.get(topic, taught[0].picture), sections, summary=lessons.SUMMARIES[topic]
            )


def _reach(steps: Iterable[Any], slides: bool = False) -> Tiles:
    return frozenset((dx * n, dy * n) for dx, dy in steps for n in range(1, (_FARTHEST if slides else 1) + 1))


def _pieces() -> Iterator[Entry]:
    for piece, worth in zip(PIECES, WORTH, strict=True):
        diagrams = [("Moves", palette.BLUE, _reach([(0, 1), (0, 2)]) if piece == "pawn" else _reach(*MOVEMENT[piece]))]
        diagrams += [("Takes", palette.GOLD, _reach([(-1, 1), (1, 1)]))] * (piece == "pawn")
        summary = "The piece that the game is about." if piece == "king" else f"It is worth {counted(worth, 'point')}."
        yield Entry(piece.title(), piece, (("Moves", PIECE_RULES[piece]),), summary=summary, diagrams=tuple(diagrams))


def _enemies(stage: Stage, settings: dict[str, Any]) -> Iterator[Entry]:
    for name, kind in stage.enemies.items():
        table, (look, hue) = settings["enemy"][name], pictures.costume(name, kind.look)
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
        yield Entry(
            name[:1].upper() + name[1:],
            look,
            (("What it does", "\n".join(f"{trait}." for trait in kind.traits)), *duels),
            figures=figures,
            diagrams=(("Moves", palette.AMBER, steps),) if steps and table["ai"] != "hold" else (),
            hue=hue,
            shape=(files, ranks),
        )


def _cheats(stage: Stage, settings: dict[str, Any]) -> Iterator[Entry]:
    for cheat in stage.boss.cheats if stage.boss else ():
        assert stage.boss
        table = settings["cheats"][cheat.key]
        labels = {
            "first": "first on turn",
            "every": f"{table.get('counts', 'turns')} apart",
            "lost_turns": "turns it can cost",
        }
        figures = tuple((label, str(table[key])) for key, label in labels.items() if key in table)
        yield Entry(cheat.title, omens.icon_of(cheat.key), (("What happens", cheat.rule),), stage.boss.name, figures)


def _characters(stage: Stage, in_play: set[str]) -> Iterator[Entry]:
    for key, character in sorted(stage.characters.items(), key=lambda item: (not item[1].abilities, item[1].name)):
        if key in in_play:
            abilities = [stage.abilities[name] for name in character.abilities]
            sections = tuple((ability.title, f"{ability.rule} {ability.price}".rstrip()) for ability in abilities)
            yield Entry(
                character.name,
                pictures.emblem_of(key, stage),
                sections or (("No abilities", "She only moves and takes."),),
                ", ".join(character.tags).capitalize(),
                summary=character.moves,
            )


def _arena(settings: SoulsSettings) -> Entry:
    summary = "What holds for every fighter. Times are in frames, of which a second has 60."
    return Entry("The arena", "icon-duel", frame_data.of_arena(settings.duel), summary=summary)


def _fighters(settings: SoulsSettings) -> Iterator[Entry]:
    for piece, fighter in settings.fighter.items():
        figures = tuple(
            (stat, str(getattr(fighter, stat))) for stat in ("health", "attack", "defense", "stamina", "speed")
        )
        sections = frame_data.of_fighter(fighter, settings.move)
        yield Entry(piece.title(), f"fighter-{piece}-head", sections, fighter.role, figures, shape=(76, 68))


def _souls(settings: SoulsSettings, bosses: Iterable[str]) -> Iterator[Entry]:
    for key in sorted(settings.arena_boss.keys() & set(bosses), key=list(settings.arena_boss).index):
        boss = settings.arena_boss[key]
        figures = tuple((stat, str(getattr(boss, stat))) for stat in ("health", "attack", "defense"))
        figures += ("phases", str(len(boss.phases))), ("insight", f"{boss.insight}%")
        yield Entry(boss.name, boss.look, frame_data.of_boss(boss, settings), figures=figures, figure=True)
    for title, picture, tables, told in (
        ("Weapons", "souls-weapon-standard", settings.weapon, STORY.weapon),
        ("Passive skills", "souls-ashlight", settings.passive, STORY.passive),
    ):
        sections = tuple((told[key].title if key in told else key, frame_data.of_gear(t)) for key, t in tables.items())
        yield Entry(title, picture, sections, summary="What each changes in a fight against a boss.")
