"""Makes each capture on a board a duel."""

from rogueboard.systems.board.opening import Opening
from rogueboard.systems.board.plan import Plan, RuleSet
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.contest import advice, duels
from rogueboard.systems.contest import components as c
from rogueboard.systems.duel.plan import choose
from rogueboard.systems.duel.settings import DuelSettings

_HUMAN = "human"


def arrange(start: Opening, settings: DuelSettings) -> None:
    for key in {"spawn", "boss", "cheats", "spells", "characters", "character", "ability"} & settings.model_fields_set:
        if getattr(settings, key):
            raise SettingError(key, "a scenario with duels can have no enemies, boss, cheats or characters")
    if not start.has_rivals(settings.players):
        raise SettingError(start.key, 'duels need two armies or four; try extends = "bloody/board"')
    if settings.duel.training:
        raise SettingError("duel.training", "a duel for a capture must have a loser")
    if settings.duel.persistent_wounds and settings.duel.resolve == "odds":
        raise SettingError(
            "duel.persistent_wounds", 'only a duel that is fought leaves wounds; set duel.resolve = "fight"'
        )


def install(plan: Plan, settings: DuelSettings) -> None:
    duel, duelists, champions = settings.duel, list(settings.duelist), []
    stand_in = choose("duel.stand_in", duel.stand_in, duelists, "duelist")
    for side, name in duel.bots:
        if side in plan.sides:
            name = name or (_HUMAN if getattr(settings.players, side) == _HUMAN else duel.stand_in)
            row = choose(f"duel.bots.{side}", name, [*duelists, _HUMAN], "duelist")
            champions.append((stand_in if name == _HUMAN else row, name == _HUMAN))
        elif name:
            raise SettingError(f"duel.bots.{side}", f"{side.title()} plays only where board.sides = 4")
    plan.duels, plan.sealed, plan.events = True, False, plan.events + 4
    plan.goal = "Beat the other king in a duel. Every capture is one."
    plan.tables |= {c.Terms: [(duel.resolve == "fight", duel.persistent_wounds)], c.Champion: champions}
    plan.sizes |= {c.Challenge: 1, c.Mettle: len(plan.sides) * advice.KINDS}
    plan.components.append(c.Wounds)
    plan.rules += [duels.challenge, duels.offer_to_resolve, duels.settle_duel, advice.odds_of_challenge]
    plan.rules += [advice.size_up_armies, advice.evaluate_fighters, advice.promise_of_duel]
    plan.rules += [duels.bear_wounds] * duel.persistent_wounds
    plan.kernels += [duels.stage_duel, duels.result_of, advice.odds_of]


CONTEST = RuleSet(DuelSettings, install, lambda _, settings: settings.duel.captures, arrange)
