"""Every boss against every class, with any gear, any memory, and personas or random buttons."""

import random

import pytest

from rogueboard.scenarios.arena.encounter import EncounterResult
from rogueboard.scenarios.arena.loadout import BossMemory, Build, Habits
from tests.duels.helpers import PIECES, random_buttons
from tests.duels.test_soak import ROUNDS, check
from tests.souls.fights.helpers import BOSSES, HEALTH, PHASES, events_of_kind, start_fight

PLAYERS = ("left-roller", "right-roller", "turtle", "masher", "healer", "varied", "human", "human")
WEAPONS = ("standard", "flame", "heavy")
PASSIVES = ("second-wind", "deep-flasks", "thick-hide", "keen-edge", "light-step")
HABITS = {"dodge-left", "dodge-right", "item-spam", "passivity", "aggression", "class"}
CAUSES = HABITS | {"deaths", "unlevelled", "healing", "cruelty", "last-build", "mirror", "phase-shard", "reshuffle"}
READINGS = {"rhythm", "recklessness"}  # Each is announced without a move, and then answered with moves.
CAUSES |= READINGS | {"weapon", "grudge"}


def any_encounter(chance, piece):
    def count():
        return chance.choice([0, chance.randrange(40), chance.randrange(5000), 2**31 - 1])

    levels = {stat: chance.choice([0, 3, 40]) for stat in ("health", "attack", "defense", "stamina")}
    gear = chance.choice(WEAPONS), levels, tuple(chance.sample(PASSIVES, 2)), chance.random() < 0.3
    build = Build(piece, *gear, tuple(chance.sample(BOSSES, 2)), chance.randrange(9), lore=chance.randrange(4))
    last = (chance.choice([None, *names]) for names in (WEAPONS, PIECES, WEAPONS, ("left", "right")))
    return build, BossMemory(
        Habits(*(count() for _ in range(6))), count(), count(), count(), *last, chance.choice([0, 3, 10**9])
    )


def soak(duel, chance, ticks):
    """Checks what holds of any boss, and answers with the last frame."""
    hand, before = random_buttons(chance.random()), duel.frame()
    person, phases = duel.seats["white"] == "human", len(duel.ring.boss.phases)
    for tick in range(ticks):
        answer = {f"answer-{chance.randint(1, 3)}"} if chance.random() < 0.02 else set()
        happenings = duel.tick(next(hand) | answer if person else None)
        assert all(found.amount >= 0 for found in happenings)
        assert all(found.words and "{" not in found.words for found in events_of_kind(happenings, "say"))
        assert all(
            a.cause in CAUSES and (bool(a.move) == (a.cause in HABITS) or a.cause in READINGS)
            for a in events_of_kind(happenings, "adapt")
        )
        if happenings or tick % 8 == 0:
            frame = duel.frame()
            check(frame)
            left, most = frame.health["black"]
            assert phases - frame.phase - 0.001 <= left * phases / most <= phases - frame.phase + 1.001
            assert frame.phase == before.phase + len(events_of_kind(happenings, "phase"))
            assert left <= before.health["black"][0] or events_of_kind(happenings, "heal", cause="black")
            assert sum(bool(body.move) for body in frame.fighters[1:] if body.state != "down" and not body.piece) <= 2
            assert all(body.flasks >= 0 for body in frame.fighters)
            before = frame
            if frame.outcome:
                assert frame.outcome.winner != "white" or (left, frame.phase) == (0, phases)
                break
    return before


@pytest.mark.slow
@pytest.mark.parametrize("piece", PIECES)
@pytest.mark.parametrize("boss", BOSSES)
def test_no_fight_breaks_an_invariant(boss, piece):
    for seed in range(2 * ROUNDS):
        chance = random.Random(f"{boss} {piece} {seed}")
        build, memory = any_encounter(chance, piece)
        player = PLAYERS[(BOSSES.index(boss) + PIECES.index(piece) + 4 * seed) % len(PLAYERS)]
        duel = start_fight(boss, build, memory, seed=seed, player=player)
        last = soak(duel, chance, 2000 * min(ROUNDS, 5))
        assert (last.health["black"][1], last.phase <= PHASES[boss]) == (HEALTH[boss], True)
        assert EncounterResult.of(duel.world).burnt <= build.lore * (boss == "ash-sister")
