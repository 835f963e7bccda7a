"""Plays seeded games of a scenario between bots, and writes down what happened.

A transcript lists the start of one game, event by event, and then how several whole games ended. Its digests cover
all the state that the lines leave out. Its players are not rated, so that a new fit of the rated bots changes only
their own transcript, and a change in any other is a change of the rules.
"""

from pathlib import Path

import rogueboard as rb
from rogueboard.systems.ai.ratings import rating_of

FOLDER = Path(__file__).with_name("expected")
RATED_PATH = Path(__file__).with_name("rated.txt")

SEED = 1
DECISIONS, FIGHT_EVENTS, CHOICES = 40, 30, 25
WHOLE_GAMES = 6
MOST_EVENTS = 12  # Of one decision, since a horde has thousands

# Small budgets and short games keep every transcript quick.
QUICK_BOTS = {"bots.low": 60, "bots.medium": 120, "bots.strong": 240}
SETTINGS = {
    "enemies/horde": {"max_turns": 4},
    "enemies/horde-256": {"max_turns": 1},
    "rogue": {"rogue.world.overworld.boss.set.boss.level": "medium"} | QUICK_BOTS,
    "bloody/training": {"duel.seconds": 10},
}
BOSS_LEVELS = {"The Queen": "low", "The King": "strong"}  # Any other boss is `medium`.
RATED_SCENARIOS = "chess", "enemies/level-9", "bosses/queen", "bosses/jester", "gensou/standard", "gensou/four-player"


def path_of(name):
    return FOLDER / f"{name.replace('/', '-')}.txt"


def transcript(name):
    settings = SETTINGS.get(name, {})
    game = rb.load(name, SEED, settings)
    if isinstance(game, rb.Game) and "bots" in game.settings:
        settings = settings | QUICK_BOTS
    lines = [f"{name}, seed {SEED}", *(f"  {key} = {value}" for key, value in settings.items()), ""]
    bot = None
    if isinstance(game, rb.Game):
        settings = settings | searching_opponents(game.settings)
        game = rb.load(name, SEED, settings)
        bot = "medium" if game.scene().stage.is_chess else "greedy"
    lines += PLAYERS[type(game)](game)
    lines += [f"digest {game.digest()}"]
    if not isinstance(game, rb.Campaign | rb.RogueRun):
        lines += ["", *whole_games(name, settings, bot)]
    return "\n".join(lines) + "\n"


def searching_opponents(settings):
    seats = {f"players.{side}": "medium" for side, player in settings["players"].items() if rating_of(player)}
    if "boss" in settings:
        seats["boss.level"] = BOSS_LEVELS.get(settings["boss"]["name"], "medium")
    return seats


def rated_transcript():
    lines = []
    for name in RATED_SCENARIOS:
        for bot, max_turns in ("elo-700", 200), ("elo-1900", 12):
            lines += [name, *whole_games(name, {"max_turns": max_turns}, bot, games=2)]
    return "\n".join(lines) + "\n"


def board(game, decisions=DECISIONS):
    for _ in range(decisions):
        if game.outcome:
            break
        side, action = game.to_move, game.suggest(game.bot_to_move or "greedy")
        yield f"{side} {action}"
        events = [event for event in game.step(action) if (event.kind, event.cause) != ("move", "move")]
        yield from (f"    {board_event(event)}" for event in events[:MOST_EVENTS])
        if len(events) > MOST_EVENTS:
            yield f"    and {len(events) - MOST_EVENTS} more"
    yield ending(game)


def board_event(event):
    words = [f"{event.kind} ({event.cause})", event.side, event.character or event.name, event.ability]
    words += ["-".join(tile for tile in (event.source, event.target) if tile)]
    words += [event.other_name and f"with {event.other_name}", event.hp is not None and f"hp {event.hp}"]
    words += [event.amount is not None and f"amount {event.amount}", event.tiles and f"[{' '.join(event.tiles)}]"]
    return " ".join(word for word in words if word)


def fight(duel):
    """White walks in and attacks in a fixed rhythm, against the scenario's own opponent."""
    lines = []
    while not duel.outcome and len(lines) < FIGHT_EVENTS and (frame := duel.frame().number) < 900:
        held = {"right", "attack"} if frame % 30 == 29 else {"dodge"} if frame % 100 == 50 else {"right"}
        for event in duel.tick(held):
            fighter = {0: "white", 1: "black"}.get(event.fighter)
            words = [f"{event.kind} ({event.cause})", fighter, event.move, event.amount and f"{event.amount:g}"]
            lines.append(f"frame {event.frame}: {' '.join(word for word in words if word)}")
    return [*lines, ending(duel)]


def souls_run(run):
    for _ in range(CHOICES):
        if run.outcome:
            break
        if run.duel:
            run.leave_fight(auto=True)
        else:
            run.step()
        page = run.page()
        yield f"floor {page.sheet.floor}, {page.place}: {page.title} ({page.sheet.ashlight} ashlight)"
    yield ending(run)


def campaign(played):
    for _ in range(4):
        game = played.begin()
        yield f"stage {played.stage}"
        yield from (f"  {line}" for line in board(game, 30))
        played.finish()
    yield f"cleared {', '.join(played.cleared)}"


def rogue_run(run):
    yield from str(run).splitlines()
    while not run.outcome and len(run.state.battles) < 4:
        action = run.suggest()
        if run.phase == "reward":
            yield f"of {', '.join(run.legal_actions())}: {action}"
            run.take(action)
            continue
        game = run.begin(action)
        yield f"{action}: {game.settings['title']}"
        yield from (f"  {line}" for line in board(game, 12))
        while not game.outcome:
            game.step(game.suggest(game.bot_to_move or "medium"))
        battle = run.finish()
        yield f"{battle.result} ({battle.reason}) after {battle.moves} moves; {str(run).partition('Army: ')[2]}"
    yield ending(run)


def ending(played):
    return f"{played.outcome.winner or 'nobody'} wins: {played.outcome.reason}" if played.outcome else "and so on"


def whole_games(name, settings, bot, games=WHOLE_GAMES):
    games = 1 if name == "enemies/horde-256" else games
    summary = rb.simulate(name, games, SEED, settings, bot=bot, workers=1)
    yield f"Whole games, with {', '.join(f'{side} played by {bot}' for side, bot in summary.bots.items())}"
    for row in summary.table.to_pylist():
        yield f"  {row['outcome']} ({row['reason']}) after {row['turns']} turns, digest {row['digest']}"


PLAYERS = {rb.Game: board, rb.Duel: fight, rb.Run: souls_run, rb.Campaign: campaign, rb.RogueRun: rogue_run}
