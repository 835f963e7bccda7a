"""Adds the rules for capture duels and champions to a BoardBuilder."""

from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.settings import SettingError, as_setting_error
from rogueboard.systems.board.start_position import StartPosition
from rogueboard.systems.contest import champions, duels, evaluation
from rogueboard.systems.contest import components as c
from rogueboard.systems.contest.settings import ChampionSettings
from rogueboard.systems.duel.builder import index_of_choice
from rogueboard.systems.duel.roster import read_fighters
from rogueboard.systems.duel.settings import DuelSettings

_HUMAN = "human"


def arrange(start: StartPosition, settings: DuelSettings) -> None:
    """Raise a SettingError if the duel settings cannot settle a capture."""
    if settings.duel.training:
        raise SettingError("duel.training", "a duel for a capture must have a loser")
    if settings.duel.persistent_wounds and settings.duel.resolve == "odds":
        problem = "only a duel that is fought leaves wounds"
        raise SettingError("duel.persistent_wounds", f'{problem}; set duel.resolve = "fight"')


def install(builder: BoardBuilder, settings: DuelSettings) -> None:
    """Add the columns and rules that settle captures by duels."""
    duel, duelists, seats = settings.duel, list(settings.duelist), []
    stand_in = index_of_choice("duel.stand_in", duel.stand_in, duelists, "duelist")
    for side, name in duel.bots:
        if side in builder.sides:
            name = name or (_HUMAN if getattr(settings.players, side) == _HUMAN else duel.stand_in)
            row = index_of_choice(f"duel.bots.{side}", name, [*duelists, _HUMAN], "duelist")
            seats.append((stand_in if name == _HUMAN else row, name == _HUMAN))
        elif name:
            raise SettingError(f"duel.bots.{side}", f"{side.title()} plays only where board.sides = 4")
    _assign_fighters(builder, settings)
    builder.duels, builder.no_spawns, builder.events = True, False, builder.events + 4
    builder.goal = "Beat the other king. Every capture is a duel." if duel.captures else "Take the other king."
    builder.tables |= {
        c.ContestRules: [(duel.resolve == "fight", duel.persistent_wounds, duel.captures, len(builder.fighters))],
        c.DuelSeat: seats,
    }
    builder.sizes |= {c.PendingCapture: 1, c.DuelValue: len(builder.sides) * len(builder.fighters)}
    builder.components.append(c.Wounds)
    builder.rules += [duels.start_duel, duels.generate_duel_actions, duels.resolve_duel, evaluation.pending_duel_odds]
    builder.rules += [duels.bow, duels.clear_wounds, duels.heal_chain_capturer, evaluation.evaluate_fighters]
    builder.rules.append(evaluation.expect_duel)
    if builder.has_opponent:
        builder.rules.append(evaluation.duel_order_score)
    if builder.has_opponent and duel.captures:
        builder.rules.append(evaluation.compute_duel_values)
    if duel.persistent_wounds:
        builder.rules.append(duels.clamp_wounds)
    builder.kernels += [duels.set_up_duel, duels.result_action, evaluation.win_odds]


def _assign_fighters(builder: BoardBuilder, settings: DuelSettings) -> None:
    """List the fighters, and give each kind of piece the one that its table names, or else the one of its own name."""
    builder.fighters = read_fighters(settings)
    for name, table in settings.piece.items():
        if table.fighter or name in builder.fighters:
            row = index_of_choice(f"piece.{name}.fighter", table.fighter or name, builder.fighters, "fighter")
            builder.set_fighter(builder.kinds.index(name), row)


def add_champions(builder: BoardBuilder, settings: ChampionSettings) -> None:
    """Check the [champions] table, and add its champions and their rules."""
    rows, bosses_by_piece = {starter[0]: row for row, starter in enumerate(builder.start_pieces(builder.opening))}, {}
    for name, boss in _champions_by_tile(settings).items():
        with as_setting_error(key := f"champions.{name}"):
            tile = builder.geometry.tile(*builder.geometry.read_tile(name))
        if tile not in rows:
            raise SettingError(key, f"no piece stands on {name}")
        if rows[tile] in bosses_by_piece:
            raise SettingError(key, "that tile is named twice")
        bosses_by_piece[rows[tile]] = index_of_choice(key, boss, list(settings.arena_boss), "arena boss")
    if "flasks" not in settings.souls.model_fields_set:
        settings.souls.flasks = 0
    builder.champions, builder.tables[c.ChampionAssignment] = list(settings.arena_boss), list(bosses_by_piece.items())
    builder.components.append(c.Champion)
    builder.rules += [champions.assign_champions, champions.reassign_champions, champions.release_champion]
    builder.rules.append(champions.champions_position_key)
    builder.kernels.append(duels.set_up_boss_fight)


def _champions_by_tile(settings: ChampionSettings) -> dict[str, str]:
    """Return the boss named as each tile's champion, leaving out those set to "none"."""
    return {tile: boss for tile, boss in settings.champions.items() if boss != "none"}


CONTEST = RuleSet(
    DuelSettings, install, lambda _, settings: settings.duel.captures or bool(_champions_by_tile(settings)), arrange
)
CHAMPIONS = RuleSet(ChampionSettings, add_champions, lambda _, settings: bool(_champions_by_tile(settings)))
