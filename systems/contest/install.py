"""Makes each capture on a board a duel."""

from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.settings import SettingError, as_setting_error
from rogueboard.systems.board.start_position import StartPosition
from rogueboard.systems.contest import champions, duels, evaluation
from rogueboard.systems.contest import components as c
from rogueboard.systems.contest.settings import ChampionSettings
from rogueboard.systems.duel.builder import index_of_choice
from rogueboard.systems.duel.settings import DuelSettings

_HUMAN = "human"


def arrange(start: StartPosition, settings: DuelSettings) -> None:
    if settings.duel.training:
        raise SettingError("duel.training", "a duel for a capture must have a loser")
    if settings.duel.persistent_wounds and settings.duel.resolve == "odds":
        problem = "only a duel that is fought leaves wounds"
        raise SettingError("duel.persistent_wounds", f'{problem}; set duel.resolve = "fight"')


def install(plan: BoardBuilder, settings: DuelSettings) -> None:
    duel, duelists, seats = settings.duel, list(settings.duelist), []
    stand_in = index_of_choice("duel.stand_in", duel.stand_in, duelists, "duelist")
    for side, name in duel.bots:
        if side in plan.sides:
            name = name or (_HUMAN if getattr(settings.players, side) == _HUMAN else duel.stand_in)
            row = index_of_choice(f"duel.bots.{side}", name, [*duelists, _HUMAN], "duelist")
            seats.append((stand_in if name == _HUMAN else row, name == _HUMAN))
        elif name:
            raise SettingError(f"duel.bots.{side}", f"{side.title()} plays only where board.sides = 4")
    plan.duels, plan.no_spawns, plan.events = True, False, plan.events + 4
    plan.goal = "Beat the other king in a duel. Every capture is one." if duel.captures else "Take the other king."
    plan.tables |= {
        c.ContestRules: [(duel.resolve == "fight", duel.persistent_wounds, duel.captures)],
        c.DuelSeat: seats,
    }
    plan.sizes |= {c.PendingCapture: 1, c.DuelValue: len(plan.sides) * evaluation.PIECE_KINDS}
    plan.components.append(c.Wounds)
    plan.rules += [duels.start_duel, duels.generate_duel_actions, duels.resolve_duel, evaluation.pending_duel_odds]
    plan.rules += [duels.bow, duels.clear_wounds, duels.heal_chain_capturer, evaluation.evaluate_fighters]
    if plan.has_opponent:
        plan.rules.append(evaluation.duel_order_score)
    if plan.has_opponent and duel.captures:
        plan.rules.append(evaluation.compute_duel_values)
    if duel.persistent_wounds:
        plan.rules.append(duels.clamp_wounds)
    plan.kernels += [duels.set_up_duel, duels.result_action, evaluation.win_odds]


def add_champions(plan: BoardBuilder, settings: ChampionSettings) -> None:
    rows, pledges = {starter[0]: row for row, starter in enumerate(plan.start_pieces(plan.opening))}, {}
    for name, boss in _champions_by_tile(settings).items():
        with as_setting_error(key := f"champions.{name}"):
            tile = plan.geometry.tile(*plan.geometry.read_tile(name))
        if tile not in rows:
            raise SettingError(key, f"no piece stands on {name}")
        if rows[tile] in pledges:
            raise SettingError(key, "that tile is named twice")
        pledges[rows[tile]] = index_of_choice(key, boss, list(settings.arena_boss), "arena boss")
    if "flasks" not in settings.souls.model_fields_set:
        settings.souls.flasks = 0
    plan.champions, plan.tables[c.ChampionAssignment] = list(settings.arena_boss), list(pledges.items())
    plan.components.append(c.Champion)
    plan.rules += [champions.assign_champions, champions.reassign_champions, champions.release_champion]
    plan.rules.append(champions.champions_position_key)
    plan.kernels.append(duels.set_up_boss_fight)


def _champions_by_tile(settings: ChampionSettings) -> dict[str, str]:
    return {tile: boss for tile, boss in settings.champions.items() if boss != "none"}


CONTEST = RuleSet(
    DuelSettings, install, lambda _, settings: settings.duel.captures or bool(_champions_by_tile(settings)), arrange
)
CHAMPIONS = RuleSet(ChampionSettings, add_champions, lambda _, settings: bool(_champions_by_tile(settings)))
