"""Prints the pages of a roguelike run: its map, its ways, its rewards, its summary and the player's records."""

from collections.abc import Sequence

from rogueboard.renderers.terminal.renderer import TerminalRenderer
from rogueboard.scenarios.app.rogue import wording
from rogueboard.scenarios.app.rogue.records import RunRecord, read_records
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.rogue.state import Soldier
from rogueboard.scenarios.rogue.view import NodeView, RogueView, join_words
from rogueboard.scenarios.text.tooltips import character_tooltip
from rogueboard.systems.board.wording import capitalize_first, pluralize, with_article

_MAX_CELL, _LISTED_RUNS = 19, 5


def print_route(run: RogueRun, renderer: TerminalRenderer) -> None:
    """Print the world's map, what each of the ways holds, and the army in brief."""
    view = run.view()
    world = f"World {view.world + 1} of {len(view.worlds)}: {view.worlds[view.world].title}"
    renderer.say(f"{world}. Battle {view.step + 1} of {view.steps}.", "bold")
    _print_map(view, renderer)
    for number, key in enumerate(view.ways, 1):
        _print_way(run, view.nodes[key], number, renderer)
    renderer.say(f"Army: {_count_soldiers(view.army)}.", "dim")
    if view.relics:
        names = join_words(relic.title for relic in view.relics)
        renderer.say(f"Relics: {names if len(names) < 140 else len(view.relics)}.", "dim")


def _print_map(view: RogueView, renderer: TerminalRenderer) -> None:
    """Print the rest of the world as a table, with a column for each step and a row for each lane."""
    nodes = [node for node in view.nodes.values() if node.world == view.worlds[view.world].key]
    nodes = [node for node in nodes if node.step > view.step or node.key in view.ways]
    steps = sorted({node.step for node in nodes})
    width = min(_MAX_CELL, (max(80, renderer.console.width) - 2) // len(steps))
    marks = {key: f"{number} " for number, key in enumerate(view.ways, 1)}
    cells = {(node.step, 1 if node.is_boss else node.lane): marks.get(node.key, "  ") + node.title for node in nodes}
    for lane in range(1 + max(lane for _, lane in cells)):
        row = "".join(cells.get((step, lane), "")[: width - 1].ljust(width) for step in steps)
        if row.strip():
            renderer.say(f"  {row}".rstrip(), "cyan")
    if len(steps) > 2:
        renderer.say("Each place leads on to the next column, in its own row or a row beside it.", "dim")


def _print_way(run: RogueRun, node: NodeView, number: int, renderer: TerminalRenderer) -> None:
    """Print a way's danger, goal, enemies and reward."""
    danger = "a boss" if node.is_boss else wording.DANGERS[wording.danger_of(run.scenario, node)].lower()
    rating = "" if node.rating is None else f", rated {node.rating}"
    renderer.say(f"{number}. {node.title} ({danger}{rating}). {node.goal_text}.", "bold")
    foes = wording.describe_opposition(run.scenario, node)
    if node.is_boss:
        foes = f"{node.description} {foes}".lstrip()
    reward = wording.describe_reward(node.rewards, node.picks) if node.next else wording.LAST_BATTLE
    renderer.say(f"   {foes}\n   {reward}.")


def _count_soldiers(army: Sequence[Soldier]) -> str:
    """Return an army in brief: its characters by name, and the number of each plain piece."""
    plain = [soldier.piece for soldier in army[1:] if not soldier.character]
    counts = ((kind, plain.count(kind)) for kind in dict.fromkeys(plain))
    named = [soldier.label for soldier in army if soldier.character or soldier is army[0]]
    return join_words([*named, *(pluralize(n, kind) if n > 1 else with_article(kind) for kind, n in counts)])


def print_army(run: RogueRun, renderer: TerminalRenderer) -> None:
    """Print every soldier, and each character's card."""
    army, cast = run.state.army, run.scenario.cast
    cards = (str(character_tooltip(cast.characters[each.character], cast)) for each in army if each.character)
    size = f"{len(army)} of {run.scenario.table.room} pieces"
    renderer.say_page([f"Your army has {size}: {wording.list_soldiers(army)}.", *cards])


def print_relics(run: RogueRun, renderer: TerminalRenderer) -> None:
    """Print what each relic does."""
    lines = [f"{relic.title}: {wording.describe_relic(run.scenario, relic)}" for relic in run.view().relics]
    renderer.say_page(lines or ["You have no relic yet."])


def print_aftermath(run: RogueRun, renderer: TerminalRenderer) -> None:
    """Print how the last battle ended, and what it did to the army."""
    battle = run.state.battles[-1]
    renderer.say(f"{wording.battle_heading(battle, run.state.node_at(battle.node).is_boss)}.", "bold")
    withdrawal = [wording.describe_withdrawal(battle)] if battle.result == "withdrew" else []
    renderer.say(" ".join([*withdrawal, *wording.describe_aftermath(battle)]))


def print_offers(run: RogueRun, renderer: TerminalRenderer) -> None:
    """Print the rewards on offer."""
    view = run.view()
    for number, offer in enumerate(view.offers, 1):
        renderer.say(f"{number}. {offer.title}{'' if offer.kind == 'pieces' else f', a {offer.kind}'}", "bold")
        about = wording.describe_offer(run.scenario, offer)
        notes = wording.describe_kin(run.scenario, offer, view.relics), wording.offer_note(run.scenario, offer)
        renderer.say(f"   {' '.join(filter(None, (about.text, *notes)))}")
        for entry in about.entries if offer.kind == "character" else ():
            renderer.say(f"   {entry.title} - {entry.text}")
    if prices := wording.explain_prices(run.scenario, view.offers):
        renderer.say(prices, "dim")
    renderer.say(f"Army: {_count_soldiers(view.army)}.", "dim")


def print_summary(record: RunRecord, renderer: TerminalRenderer) -> None:
    """Print a finished run's summary."""
    renderer.say(f"{wording.summary_heading(record)}. {record.ending}", "bold")
    renderer.say(f"{wording.how_far(record)}. {wording.record_origin(record)}.")
    renderer.say_in_columns([f"{capitalize_first(name)}: {n}" for name, n in wording.summary_figures(record).items()])
    renderer.say(f"Army: {_count_soldiers(record.army)}.")
    if record.relics:
        renderer.say(f"Relics: {join_words(relic.title for relic in record.relics)}.")
    if record.beaten:
        renderer.say(f"A new record: {join_words(record.beaten).lower()}.", "bold yellow")
    if note := wording.summary_note(record):
        renderer.say(note, "dim")
    if record.id:
        renderer.say(f"A friend can play this run with: {wording.share_command(record)}", "cyan")


def print_records(renderer: TerminalRenderer) -> None:
    """Print the player's totals, and their best, latest and daily runs."""
    try:
        records = read_records()
    except FileError as error:
        renderer.warn([str(error)])
        return
    if not records.runs:
        renderer.say("You have not finished a run yet.")
        return
    renderer.say(_figures_line(wording.record_figures(records)), "bold")
    for heading, runs in ("Best", records.best), ("Latest", records.runs[::-1]), ("Daily", records.dailies):
        if runs:
            renderer.say(heading, "cyan")
        for run in runs[:_LISTED_RUNS]:
            renderer.say(f"  {wording.how_far(run):<39} {wording.record_origin(run)}")


def _figures_line(figures: dict[str, str]) -> str:
    """Return labelled figures as sentences, as in "Runs: 3. Wins: 1."."""
    return " ".join(f"{capitalize_first(label)}: {figure}." for label, figure in figures.items())
