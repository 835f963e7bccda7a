"""The sentences about a run that the window and the terminal both show."""

from collections.abc import Iterable, Sequence

from rogueboard.scenarios.app.rogue import daily
from rogueboard.scenarios.app.rogue.autosave import day_of
from rogueboard.scenarios.app.rogue.records import Records, RunRecord
from rogueboard.scenarios.event import ENDINGS
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.state import KING, Battle, Soldier
from rogueboard.scenarios.rogue.view import NodeView, Offer, RelicView, join_words
from rogueboard.scenarios.text.tooltips import Tooltip, TooltipEntry, character_tooltip, describe_piece
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.board.wording import capitalize_first, pluralize, with_article

DANGERS = "Easy", "Fair", "Hard", "Very hard"
GIVE_UP = "Give this run up? It ends here, for good."
NOT_RECORDED = "This run is not kept in your records, since it is not the standard game."
REPEAT = "You have played this seed before, so this run sets no record."
LAST_BATTLE = "Win here, and you win the run"
SLEEPS = "It does nothing against a boss."

_PRICES = "A character's uses and points start afresh in every battle. Kills earn points."
_DANGER_FROM = -150, 50, 300  # What a way adds to its level's rating, at each danger after the first
_REWARD_NOUNS = {"pieces": "pieces", "character": "characters", "relic": "relics"}


def run_name(run: RogueRun) -> str:
    """Return what tells a run from others: "Daily run, 31 Jan 2027" or "Seed 7"."""
    if day := day_of(run):
        return f"Daily run, {daily.format_day(day)}"
    return f"Seed {run.seed}, game {run.index}" if run.index else f"Seed {run.seed}"


def describe_unfinished(new: RogueRun, progress: str) -> str:
    """Return what a player who starts a new run is told of the one in progress."""
    which = "Today's daily run is" if new.notes.daily else "You have a run"
    return f"{which} in progress, at {progress or 'its start'}. Starting a new one keeps it."


def danger_of(scenario: RogueScenario, node: NodeView) -> int:
    """Return the index in `DANGERS` of a node, which compares it with what is usual at that point of the run."""
    if node.is_boss:
        return len(DANGERS) - 1
    return sum(scenario.table.way[node.way].rating >= least for least in _DANGER_FROM)


def explain_danger(node: NodeView) -> str:
    """Return what a node's danger and rating mean."""
    if node.rating is None:
        return "A boss plays chess, and cheats. If you win, every piece that you lose in that game comes back."
    return (
        f"This compares it with other battles at this point of the run. Its rating is {node.rating}: a chess player "
        "of that rating, with the starting army and no relics, wins half of such battles and loses only pawns."
    )


def list_enemies(node: NodeView, cast: BoardInfo) -> str:
    """Return a level's enemies, as in "3 grunts and an archer"."""
    names = ((cast.kind_name(kind), count) for kind, count in node.enemies)
    return join_words(pluralize(count, name) if count > 1 else with_article(name) for name, count in names)


def describe_opposition(scenario: RogueScenario, node: NodeView, to_come: int = 0) -> str:
    """Return a level's enemies, of which `to_come` are not on its board yet, or how long a boss's game may last."""
    if node.is_boss and (boss := scenario.table.world[node.world].boss):
        stakes = "earns nothing, and your losses stay" if node.next else "ends the run"
        return f"After {pluralize(boss.moves, 'move')} it is a draw, which {stakes}."
    later = f" {to_come} of them will come later." if to_come else ""
    return capitalize_first(f"{list_enemies(node, scenario.cast)}.{later}")


def describe_reward(rewards: Sequence[str], picks: int) -> str:
    """Return what a way earns, given the kind of each offer, as in "Choose 1 of 3 rewards: relics"."""
    nouns = join_words(_REWARD_NOUNS[kind] for kind in dict.fromkeys(rewards))
    return f"Choose {min(picks, len(rewards))} of {len(rewards)} rewards: {nouns}" if rewards else "There is no reward"


def describe_offer(scenario: RogueScenario, offer: Offer) -> Tooltip:
    """Return what a reward does, with an entry for each of a character's abilities or each kind of piece."""
    cast = scenario.cast
    if offer.kind == "character":
        character = cast.characters[offer.items[0]]
        role = "She becomes your king." if character.piece == KING else f"She joins as {with_article(character.piece)}."
        moves = "" if character.moves == f"Moves as {with_article(character.piece)}." else character.moves
        return Tooltip(offer.title, f"{role} {moves}".strip(), character_tooltip(character, cast).entries)
    kinds = dict.fromkeys(offer.items if offer.kind == "pieces" else ())
    entries = tuple(TooltipEntry(kind.title(), describe_piece(cast, kind)) for kind in kinds)
    return Tooltip(offer.title, offer.description, entries)


def explain_prices(scenario: RogueScenario, offers: Iterable[Offer]) -> str:
    """Return what the uses and points on the offered characters' cards mean in a run, or "" if none has any."""
    cast = scenario.cast
    keys = (key for offer in offers if offer.kind == "character" for key in cast.characters[offer.items[0]].abilities)
    return _PRICES if any(cast.abilities[key].price for key in keys) else ""


def offer_note(scenario: RogueScenario, offer: Offer) -> str:
    """Return any drawback of a reward."""
    sleeps = offer.kind == "relic" and not scenario.relics[offer.items[0]].bosses
    return SLEEPS if sleeps else offer.note


def describe_kin(scenario: RogueScenario, offer: Offer, held: Iterable[RelicView]) -> str:
    """Return which of the player's relics are of an offered relic's family, or "" if none is."""
    family = scenario.relics[offer.items[0]].family if offer.kind == "relic" else ""
    kin = [relic.title for relic in held if family and scenario.relics[relic.key].family == family]
    return f"It goes well with your {join_words(kin[:3])}." if kin else ""


def describe_relic(scenario: RogueScenario, relic: RelicView) -> str:
    """Return what a relic does, and whether it fails against a boss."""
    return relic.description if scenario.relics[relic.key].bosses else f"{relic.description} {SLEEPS}"


def battle_heading(battle: Battle, is_boss: bool) -> str:
    """Return a heading for a battle that the king has lived through."""
    if battle.result != "won":
        return "You withdraw"
    return f"{battle.title} is beaten" if is_boss else "The battle is won"


def describe_withdrawal(battle: Battle) -> str:
    """Return why a battle was not won, and that the run goes on."""
    why = "You ran out of moves." if battle.reason == "timeout" else ENDINGS.get(battle.reason, "")
    return f"{why} Your king lives, so the run goes on, but you get no reward.".strip()


def describe_aftermath(battle: Battle) -> list[str]:
    """Return a sentence for each thing that a battle has done to the army, beginning with its losses."""
    sentences = [f"You lost {list_soldiers(battle.lost)}." if battle.lost else "You lost nobody."]
    if battle.returned:
        names = list_soldiers(battle.returned) if len(battle.returned) < 4 else pluralize(len(battle.returned), "piece")
        sentences.append(capitalize_first(f"{names} fell, and came back."))
    sentences += [f"{soldier.name or 'A pawn'} stays {with_article(soldier.piece)}." for soldier in battle.promoted]
    if battle.joined:
        sentences.append(capitalize_first(f"{list_soldiers(battle.joined)} joined you."))
    return sentences


def list_soldiers(soldiers: Iterable[Soldier]) -> str:
    """Return the soldiers' names, as in "Cirno and Ada the rook"."""
    return join_words(soldier.label for soldier in soldiers)


def format_duration(seconds: int) -> str:
    """Return a time as "41:07" or "1:02:30"."""
    hours, rest = divmod(seconds, 3600)
    return f"{hours}:{rest // 60:02}:{rest % 60:02}" if hours else f"{rest // 60}:{rest % 60:02}"


def summary_heading(record: RunRecord) -> str:
    """Return the heading of a finished run's summary."""
    return "The run is won" if record.is_won else "The run is over"


def how_far(record: RunRecord) -> str:
    """Return how far a finished run got, as in "Battle 7 of 15, The Pirate Seas"."""
    if record.is_won:
        return f"Won, in {pluralize(record.moves, 'move')}"
    return f"Battle {record.reached} of {record.battles}, {record.world}"


def record_origin(record: RunRecord) -> str:
    """Return when a finished run was played, and whether it was a daily run or a repeat."""
    if record.daily:
        return f"Daily run, {daily.format_day(record.daily)}, {'repeat' if record.is_repeat else 'first attempt'}"
    return f"{daily.format_day(record.ended_on)}, seed {record.seed}{', repeat' if record.is_repeat else ''}"


def summary_figures(record: RunRecord) -> dict[str, str]:
    """Return a finished run's figures, by their labels."""
    return {
        "battles won": f"{record.battles_won} of {record.battles}",
        "moves": f"{record.moves:,}",
        "time": format_duration(record.seconds),
        "enemies slain": f"{record.slain:,}",
        "pieces lost": str(len(record.fallen)),
    }


def summary_note(record: RunRecord) -> str:
    """Return why a finished run sets no record, or "" if it can."""
    if not record.id:
        return NOT_RECORDED
    return REPEAT if record.is_repeat else ""


def share_command(record: RunRecord) -> str:
    """Return the command with which a friend plays the same standard run."""
    return f"rogueboard play rogue --seed {record.seed}" + (f" --game {record.game}" if record.game else "")


def record_figures(records: Records) -> dict[str, str]:
    """Return the player's totals and bests, by their labels."""
    runs = records.counted
    wins = [run for run in runs if run.is_won]
    return {
        "run" if len(runs) == 1 else "runs": str(len(runs)),
        "win" if len(wins) == 1 else "wins": str(len(wins)),
        "furthest battle": str(max((run.reached for run in runs), default="-")),
        "fastest win": format_duration(min(win.seconds for win in wins)) if wins else "-",
        "daily streak": str(records.daily_streak(daily.today())),
    }
