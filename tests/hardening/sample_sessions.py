"""A game of each kind, caught in the middle, and a way to play any of them on."""

import rogueboard as rb

BUTTONS = ("right", "right", "left", "attack", "jump", "dodge", "block")


def board(name, plies, settings=None):
    for seed in range(3, 50):
        game = rb.load(name, seed, settings)
        for _ in range(plies):
            if not game.outcome:
                game.step(game.suggest("greedy"))
        if not game.outcome:
            return game
    raise AssertionError("no game lasts so long")


def play_frames(duel, frames):
    for frame in range(frames):
        if not duel.outcome:
            held = {"right", "attack"} if frame % 20 == 19 else {"right"}
            duel.tick(**{side: held for side, player in duel.seats.items() if player == "human"})
    return duel


def fight(name, frames=150):
    return play_frames(rb.load(name, 3), frames)


def mixed(duels=2):
    """In the middle of a person's duel, after they have had the others fought out."""
    game = rb.load("mix/everything", 3)
    while True:
        if game.duel and "human" in game.duel.seats.values():
            play_frames(game.duel, 90)
            if not (duels := duels - 1):
                return game
        game.step(game.suggest("greedy"))


def run(fighting):
    """On the second floor, after a bot has won the first for the player."""
    for seed in range(50):
        played = rb.load("souls/run", seed, {"duel.stand_in": "expert"})
        while not played.outcome and not (played.duel and played.journey.floor == 2):
            played.leave_fight(auto=True) if played.duel else played.step()
        if not played.outcome:
            play_frames(played.duel, 120) if fighting else played.leave_fight()
            return played
    raise AssertionError("the expert never passes the first floor")


def campaign():
    """Three stages cleared, and two moves into the fourth."""
    played = rb.load("campaign", 3)
    while len(played.cleared) < 3:
        game = played.begin()
        while not game.outcome:
            game.play(game.suggest())
        played.finish()
    game = played.begin()
    for _ in range(2):
        game.play(game.suggest())
    return played


def rogue():
    """One level won and its reward taken, and a move into the second."""
    played = rb.load("rogue", 3)
    game = played.begin()
    while not game.outcome:
        game.play(game.suggest())
    played.finish()
    while played.phase == "reward":
        played.take(played.suggest())
    played.begin().play(played.current.suggest())
    return played


def play_randomly(played, dice, steps=12):
    """Look at it and act at random, as a renderer and its player would."""
    for _ in range(steps):
        str(played), played.digest()
        if played.outcome:
            return
        if isinstance(played, rb.Campaign):
            play_randomly(played.current or played.begin(), dice, steps // 2)
            played.finish()
            play_randomly(played.current or played.begin(), dice, 1)
            return
        if isinstance(played, rb.RogueRun):
            if game := played.current:
                play_randomly(game, dice, 3)
                while not game.outcome:
                    game.step(game.suggest("greedy"))
            played.apply(dice.choice(played.legal_actions()))
            played.view()
            if played.current:
                return
        elif isinstance(played, rb.Duel):
            for _ in range(10):
                if not played.outcome:
                    played.tick(**{s: {dice.choice(BUTTONS)} for s, who in played.seats.items() if who == "human"})
        elif played.duel:
            play_randomly(played.duel, dice, 3)
            played.leave_fight() if isinstance(played, rb.Run) else played.step("auto")
        elif isinstance(played, rb.Run):
            played.choose(dice.choice([choice.key for choice in played.page().choices if choice.available]))
        else:
            action = played.suggest("greedy") if dice.random() < 0.2 else dice.choice(played.legal_actions())
            list(map(str, [*played.preview(action), *played.step(action)]))
