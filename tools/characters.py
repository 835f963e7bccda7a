"""Prices the characters of Gensou Chess, and tests the draft: `python -m tools.characters worth|prices|fairness`.

A character's worth is her coefficient in a logistic regression of many games' results on their random drafts. It
depends on who plays, so her price is the mean for a rated bot and a searching one, in tens of Elo. `worth` prints that
table, and `prices` also writes it into scenarios/data/characters.toml.
"""

import argparse
import re
from dataclasses import dataclass
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

import rogueboard as rb
from rogueboard.scenarios.board.play.draft import Draft
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import CHARACTERS_FILE
from tools.reference import table

Floats = NDArray[np.float64]

STANDARD = "gensou/standard"
GAMES = {"elo-1200": 8000, "low": 2400}  # For one fit
# For each bot, its fresh games and the bot whose fit judges them. A fit of `medium` would take an hour.
TRIALS = {"elo-1200": (6000, "elo-1200"), "low": (1800, "low"), "medium": (540, "low")}
PRICE_SEED, REFIT_SEED, FRESH_SEED, EXPLOIT_SEED = 100, 200, 300, 400  # Each study uses the seeds from its own on.
ELO_A_PRICE = 10
LOPSIDED = 150  # In Elo, which is a score of 70%

_ELO_A_LOGIT = 400 / log(10)
_PRIOR_ELO = 400  # The deviation of a weak prior, which keeps the worth of a character who always wins finite
_PLAIN = {f"plain-{letter}": {"piece": "pawn"} for letter in "abcdef"}  # These have no ability, and fix the zero.
_EXPLOITED_DRAFTS = 60


@dataclass(frozen=True)
class Games:
    """Some games. A row of `drafts` has 1 for each of White's characters and -1 for each of Black's."""

    drafts: Floats
    scores: Floats  # White's. A draw or a timeout is half a point.


@dataclass(frozen=True)
class Worth:
    """Each character's worth in Elo, with its standard error."""

    elo: Floats
    errors: Floats


def roster() -> list[str]:
    """Return the characters' keys, in the order of every array here."""
    return list(BoardScenario.load(STANDARD).stage.characters)


def play(bot: str, games: int, seed: int, settings: dict[str, Any]) -> Games:
    """Play games with the bot on both sides."""
    settings = settings | {"players.white": bot, "players.black": bot}
    outcomes = rb.simulate(STANDARD, games, seed, settings, workers=1).table["outcome"].to_pylist()
    scenario, keys = BoardScenario.load(STANDARD, settings), roster()
    drafts = np.zeros((games, len(keys)))
    for index in range(games):
        for unit in rb.Game(scenario, seed, index).units():
            if unit.character in keys:
                drafts[index, keys.index(unit.character)] += 1 if unit.side == "white" else -1
    return Games(drafts, np.array([{"white": 1, "black": 0}.get(outcome, 0.5) for outcome in outcomes], float))


def fit(games: Games) -> Worth:
    """Fit the worths, beside that of the first move, by Newton's method."""
    design = np.column_stack([games.drafts, np.ones(len(games.scores))])
    prior, weights = np.eye(design.shape[1]) * (_ELO_A_LOGIT / _PRIOR_ELO) ** 2, np.zeros(design.shape[1])
    for _ in range(25):
        expected = 1 / (1 + np.exp(-design @ weights))
        information = design.T @ (design * (expected * (1 - expected))[:, None]) + prior
        weights += np.linalg.solve(information, design.T @ (games.scores - expected) - prior @ weights)
    return Worth(_ELO_A_LOGIT * weights[:-1], _ELO_A_LOGIT * np.sqrt(np.diag(np.linalg.inv(information)))[:-1])


def measure(bot: str, games: int, seed: int) -> Worth:
    """Return the worths for that bot.

    Most games have six characters a side and none over the price cap, since those drown out the others.
    """
    draft = Draft(rb.Game(BoardScenario.load(STANDARD)))
    ordinary = [key for key in draft.prices if not draft.is_over_cap(key)]
    at_random = {"spells.budget": "none", "character": _PLAIN}
    parts = (
        play(bot, games - games // 6, seed, at_random | {"spells.draft": 6, "spells.pool": [*ordinary, *_PLAIN]}),
        play(bot, games // 6, seed + 1, at_random | {"spells.pool": "all"}),
    )
    return fit(Games(np.vstack([part.drafts for part in parts]), np.concatenate([part.scores for part in parts])))


def prices_of(worths: dict[str, Worth]) -> dict[str, int]:
    """Return each character's price."""
    means = np.mean([worth.elo for worth in worths.values()], axis=0)
    return {key: max(0, round(mean / ELO_A_PRICE)) for key, mean in zip(roster(), means.tolist(), strict=True)}


def with_prices(toml: str, prices: dict[str, int]) -> str:
    """Return the text of the characters' file with those prices."""
    for key, price in prices.items():
        toml = re.sub(rf"^({key} = .*\bprice = )\d+", rf"\g<1>{price}", toml, flags=re.M)
    return toml


def worth_table(worths: dict[str, Worth]) -> str:
    """Return the table of each character's price, and her worth to each bot with its 95% margin."""
    cards, prices = BoardScenario.load(STANDARD).stage.characters, prices_of(worths)
    rows = [
        (card.name, str(prices[key]), *(f"{w.elo[row]:+.0f} ± {1.96 * w.errors[row]:.0f}" for w in worths.values()))
        for row, (key, card) in enumerate(cards.items())
    ]
    return table(("Character", "Price", *(f"`{bot}`" for bot in worths)), sorted(rows, key=lambda row: -int(row[1])))


def mean_with_margin(scores: Floats) -> str:
    """Return the mean score with its 95% margin."""
    return f"{scores.mean():.1%} ± {1.96 * scores.std() / len(scores) ** 0.5:.1%}"


def better_side_scores(games: Games, worth: Floats) -> Floats:
    """Return the scores of the side whose draft is worth more, in the games that have one."""
    lead = games.drafts @ worth
    return np.where(lead > 0, games.scores, 1 - games.scores)[lead != 0]


def exploit(bot: str, worth: Worth, games: int) -> Floats:
    """Return, for each of some drafts, the score of a side that picks the best value for money against the seed.

    Its value for money is the worth, less what the price would buy of the pool as a whole. Its last pick is simply
    the best that it can afford.
    """
    scenario, elo, scores = BoardScenario.load(STANDARD), dict(zip(roster(), worth.elo.tolist(), strict=True)), []
    for number in range(_EXPLOITED_DRAFTS):
        seed, side = EXPLOIT_SEED + number, ("white", "black")[number % 2]
        draft = Draft(rb.Game(scenario, seed))
        ordinary = [key for key in draft.prices if not draft.is_over_cap(key)]
        going_rate = sum(elo[key] for key in ordinary) / sum(draft.prices[key] for key in ordinary)
        draft.pick_for_bots({side: "human"})
        while draft.to_pick:
            rate = going_rate if len(draft.characters_of(side)) < draft.size - 1 else 0
            values = {key: elo[key] - rate * draft.prices[key] for key in draft.offers if key in ordinary}
            draft.pick(max(values, key=values.__getitem__))
            draft.pick_for_bots({side: "human"})
        white = play(bot, max(1, games // _EXPLOITED_DRAFTS), seed, draft.settings()).scores.mean()
        scores.append(white if side == "white" else 1 - white)
    return np.array(scores)


def fairness_row(bot: str, games: int, worth: Worth) -> tuple[str, ...]:
    """Return how the better draft fares in fresh games, judged by a fit that had no part in the prices."""
    fresh = play(bot, games, FRESH_SEED, {})
    leads = np.abs(fresh.drafts @ worth.elo)
    is_top = leads >= np.quantile(leads, 0.9)
    return (
        f"`{bot}`",
        mean_with_margin(better_side_scores(fresh, worth.elo)),
        f"{np.median(leads):.0f}",
        f"{np.mean(leads > LOPSIDED):.0%}",
        mean_with_margin(better_side_scores(Games(fresh.drafts[is_top], fresh.scores[is_top]), worth.elo)),
        mean_with_margin(exploit(bot, worth, games // 3)),
    )


def measure_all(seed: int, scale: float) -> dict[str, Worth]:
    """Return the worths for each bot, from `scale` times the usual number of games."""
    return {bot: measure(bot, max(6, round(games * scale)), seed) for bot, games in GAMES.items()}


def fairness_table(worths: dict[str, Worth], scale: float) -> str:
    """Return the table of how fair the standard draft is for each bot."""
    rows = [fairness_row(bot, max(6, round(games * scale)), worths[judge]) for bot, (games, judge) in TRIALS.items()]
    headings = "Both players", "The better draft scores", "Its median lead in Elo", f"Leads over {LOPSIDED}"
    return table((*headings, "In the most lopsided tenth it scores", "A bargain hunter scores"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=["worth", "prices", "fairness"])
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    arguments = parser.parse_args()
    if arguments.study == "fairness":
        print(fairness_table(measure_all(REFIT_SEED, arguments.scale), arguments.scale))
        return
    worths = measure_all(PRICE_SEED, arguments.scale)
    print(worth_table(worths))
    if arguments.study == "prices":
        toml = with_prices(CHARACTERS_FILE.read_text("utf-8"), prices_of(worths))
        CHARACTERS_FILE.write_text(toml, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
