"""Makes each capture on a board a duel."""

from rogueboard.systems.board.opening import Opening
from rogueboard.systems.board.plan import Plan, RuleSet
from rogueboard.systems.board.settings import SettingError, blame
from rogueboard.systems.contest import advice, champions, duels
from rogueboard.systems.contest import components as c
from rogueboard.systems.contest.settings import ChampionSettings
from rogueboard.systems.duel.plan import choose
from rogueboard.systems.duel.settings import DuelSettings

_HUMAN = "human"


def arrange(start: Opening, settings: DuelSettings) -> None:
    if settings.duel.training:
        raise SettingError("duel.training", "a duel for a capture must have a loser")
    if settings.duel.persistent_wounds and settings.duel.resolve == "odds":
        problem = "only a duel that is fought leaves wounds"
        raise SettingError("duel.persistent_wounds", f'{problem}; set duel.resolve = "fight"')


def install(plan: Plan, settings: DuelSettings) -> None:
    duel, duelists, seats = settings.duel, list(settings.duelist), []
    stand_in = choose("duel.stand_in", duel.stand_in, duelists, "duelist")
    for side, name in duel.bots:
        if side in plan.sides:
            name = name or (_HUMAN if getattr(settings.players, side) == _HUMAN else duel.stand_in)
            row = choose(f"duel.bots.{side}", name, [*duelists, _HUMAN], "duelist")
            seats.append((stand_in if name == _HUMAN else row, name == _HUMAN))
        elif name:
            raise SettingError(f"duel.bots.{side}", f"{side.title()} plays only where board.sides = 4")
    plan.duels, plan.sealed, plan.events = True, False, plan.events + 4
    plan.goal = "Beat the other king in a duel. Every capture is one." if duel.captures else "Take the other king."
    plan.tables |= {c.Terms: [(duel.resolve == "fight", duel.persistent_wounds, duel.captures)], c.Duelist: seats}
    plan.sizes |= {c.Challenge: 1, c.Mettle: len(plan.sides) * advice.KINDS}
    plan.components.append(c.Wounds)
    plan.rules += [duels.challenge, duels.offer_to_resolve, duels.settle_duel, advice.odds_of_challenge]
    plan.rules += [duels.bow, duels.forget_wounds, duels.heal_eater, advice.evaluate_fighters]
    if plan.alternates:
        plan.rules.append(advice.promise_of_duel)
    if plan.alternates and duel.captures:
        plan.rules.append(advice.size_up_armies)
    if duel.persistent_wounds:
        plan.rules.append(duels.bear_wounds)
    plan.kernels += [duels.stage_duel, duels.result_of, advice.odds_of]


def add_champions(plan: Plan, settings: ChampionSettings) -> None:
    rows, pledges = {starter[0]: row for row, starter in enumerate(plan.starters(plan.opening))}, {}
    for name, boss in _pledged(settings).items():
        with blame(key := f"champions.{name}"):
            tile = plan.geometry.tile(*plan.geometry.read_tile(name))
        if tile not in rows:
            raise SettingError(key, f"no piece stands on {name}")
        if rows[tile] in pledges:
            raise SettingError(key, "that tile is named twice")
        pledges[rows[tile]] = choose(key, boss, list(settings.arena_boss), "arena boss")
    if "flasks" not in settings.souls.model_fields_set:
        settings.souls.flasks = 0
    plan.champions, plan.tables[c.Pledge] = list(settings.arena_boss), list(pledges.items())
    plan.components.append(c.Champion)
    plan.rules += [champions.pledge_champions, champions.pledge_again, champions.release_champion]
    plan.rules.append(champions.fingerprint_champions)
    plan.kernels.append(duels.stage_boss_fight)


def _pledged(settings: ChampionSettings) -> dict[str, str]:
    return {tile: boss for tile, boss in settings.champions.items() if boss != "none"}


CONTEST = RuleSet(
    DuelSettings, install, lambda _, settings: settings.duel.captures or bool(_pledged(settings)), arrange
)
CHAMPIONS = RuleSet(ChampionSettings, add_champions, lambda _, settings: bool(_pledged(settings)))
