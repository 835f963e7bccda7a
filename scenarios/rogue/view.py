"""What a renderer sees of a run between its boards: frozen values, with their words for players."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rogueboard.scenarios.config.rogue_settings import CHARACTER, PIECES, RELIC
from rogueboard.scenarios.event import ENDINGS
from rogueboard.scenarios.rogue.boards import SURVIVAL_TURNS, as_leader
from rogueboard.scenarios.rogue.rewards import army_after
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.state import KING, Battle, Node, Reward, RogueState, Soldier
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.board.wording import capitalize_first, pluralize, with_article

ROUTE, BOARD, REWARD, OVER = "route", "board", "reward", "over"  # The phases

_GOALS = {
    "slay": "Slay every enemy",
    "leader": "Slay the {leader}",
    "survive": f"Survive {SURVIVAL_TURNS} turns",
    "reach": "Bring your king to the far side",
    "protect": "Slay every enemy, and protect a piece",
    "within": "Slay every enemy in time",
    "boss": "Checkmate the king, or take all the other pieces",
}
_REWARD_NOUNS = {PIECES: "pieces", CHARACTER: "characters", RELIC: "relics"}


@dataclass(frozen=True, slots=True)
class WorldView:
    """One world. `music` is empty if its theme chooses the track."""

    key: str
    title: str
    theme: str
    music: str


@dataclass(frozen=True, slots=True)
class NodeView:
    """One stop on the route. The fields up to `next` are those of `Node`.

    `enemies` has each type with its number, and `rewards` the kind of each offer, of which `picks` may be taken.
    `goal_text` and `reward_text` have no full stop. Only a boss has a `portrait`.
    """

    key: str
    step: int
    lane: int
    world: str
    way: str
    goal: str
    rating: int | None
    next: tuple[str, ...]
    is_boss: bool
    title: str
    description: str
    goal_text: str
    enemies: tuple[tuple[str, int], ...]
    rewards: tuple[str, ...]
    picks: int
    reward_text: str
    portrait: str


@dataclass(frozen=True, slots=True)
class RelicView:
    """A relic's card."""

    key: str
    title: str
    description: str
    look: str


@dataclass(frozen=True, slots=True)
class Offer:
    """A reward's card. `key` is the action that takes it, and `items` are its pieces, its character or its relic.

    `note` says who would leave the army to make room, if anyone would.
    """

    key: str
    kind: str
    items: tuple[str, ...]
    title: str
    description: str
    note: str


@dataclass(frozen=True, slots=True)
class RogueView:
    """A run as it stands. `phase` is "route", "board", "reward" or "over".

    `step` counts the finished boards, out of `steps`, and `world` indexes `worlds`. `path` has the keys of the nodes
    that have been entered, and `ways` those that can be entered next. The king comes first in `army`, which has `room`
    for so many. `promotions` are those that may still be kept in this world. `ending` is empty until the run is over.
    """

    phase: str
    worlds: tuple[WorldView, ...]
    world: int
    nodes: dict[str, NodeView]
    step: int
    steps: int
    path: tuple[str, ...]
    ways: tuple[str, ...]
    army: tuple[Soldier, ...]
    room: int
    promotions: int
    relics: tuple[RelicView, ...]
    offers: tuple[Offer, ...]
    picks: int
    battles: tuple[Battle, ...]
    outcome: Outcome | None
    ending: str

    @property
    def won(self) -> int:
        """The number of boards that have been won."""
        return sum(battle.result == "won" for battle in self.battles)

    @property
    def moves(self) -> int:
        """The player's moves on all the finished boards."""
        return sum(battle.moves for battle in self.battles)

    @property
    def slain(self) -> int:
        """The enemies and black pieces that have fallen."""
        return sum(battle.slain for battle in self.battles)

    @property
    def fallen(self) -> tuple[Soldier, ...]:
        """The soldiers who have been lost, the earliest first."""
        return tuple(soldier for battle in self.battles for soldier in battle.lost)


def phase_of(state: RogueState) -> str:
    """Return what the run waits for."""
    if state.outcome:
        return OVER
    if state.node:
        return BOARD
    return REWARD if state.offers else ROUTE


def read_view(scenario: RogueScenario, state: RogueState, seed: int) -> RogueView:
    """Return the view of a run's state."""
    table, phase = scenario.table, phase_of(state)
    path = (*(battle.node for battle in state.battles), *filter(None, [state.node]))
    here = state.node_at(path[-1]) if path and phase != ROUTE else state.ways[0]
    worlds = [(key, table.world[key]) for key in table.worlds]
    return RogueView(
        phase=phase,
        worlds=tuple(WorldView(key, world.title or key, world.theme, world.music or "") for key, world in worlds),
        world=table.worlds.index(here.world),
        nodes={node.key: _read_node(scenario, node) for node in state.route},
        step=len(state.battles),
        steps=state.steps,
        path=path,
        ways=tuple(node.key for node in state.ways) if phase in (ROUTE, REWARD) else (),
        army=state.army,
        room=table.room,
        promotions=state.promotions,
        relics=tuple(read_relic(scenario, key) for key in state.relics),
        offers=tuple(_read_offer(scenario, state, reward, seed) for reward in state.offers),
        picks=state.picks,
        battles=state.battles,
        outcome=state.outcome,
        ending=_ending(scenario, state),
    )


def read_relic(scenario: RogueScenario, key: str) -> RelicView:
    """Return a relic's card."""
    relic = scenario.relics[key]
    return RelicView(key, relic.name(key), relic.description, relic.look)


def _read_node(scenario: RogueScenario, node: Node) -> NodeView:
    """Return the view of a node."""
    table, portrait = scenario.rewards_at(node), ""
    if node.is_boss:
        settings = scenario.boss_settings[node.world]
        title, description, portrait = settings.title, settings.description, settings.boss.portrait
    else:
        way = scenario.table.way[node.way]
        title, description = way.title or node.way, way.description
    rewards = tuple(table.rewards) if node.next else ()
    nouns = join_words([_REWARD_NOUNS[kind] for kind in dict.fromkeys(rewards)])
    return NodeView(
        key=node.key,
        step=node.step,
        lane=node.lane,
        world=node.world,
        way=node.way,
        goal=node.goal,
        rating=node.rating,
        next=node.next,
        is_boss=node.is_boss,
        title=title,
        description=description,
        goal_text=_GOALS[node.goal].format(
            leader=as_leader(scenario.enemies[node.enemies[0]]).title if node.enemies else ""
        ),
        enemies=tuple(Counter(node.enemies).items()),
        rewards=rewards,
        picks=table.picks,
        reward_text=f"Choose {table.picks} of {len(rewards)}: {nouns}" if rewards else "",
        portrait=portrait,
    )


def _read_offer(scenario: RogueScenario, state: RogueState, reward: Reward, seed: int) -> Offer:
    """Return a reward's card."""
    first = reward.items[0]
    if reward.kind == RELIC:
        relic = read_relic(scenario, first)
        return Offer(reward.key, RELIC, reward.items, relic.title, relic.description, "")
    if reward.kind == CHARACTER:
        card = scenario.cast.characters[first]
        abilities = (scenario.cast.abilities[key] for key in card.abilities)
        role = "She becomes your king." if card.piece == KING else f"She joins as {with_article(card.piece)}."
        title, description = card.name, " ".join([role, *(f"{each.title}: {each.rule}" for each in abilities)])
    else:
        counts = Counter(reward.items).items()
        title = capitalize_first(
            join_words([pluralize(n, kind) if n > 1 else with_article(kind) for kind, n in counts])
        )
        description = "They join your army." if reward.items[1:] else "It joins your army."
    after = army_after(scenario, state, reward, seed)
    kept = {soldier.id for soldier in after}
    leaving = [each.label for each in state.army if each.id not in kept and (each.piece != KING or each.character)]
    notes = [f"{capitalize_first(join_words(leaving))} must leave to make room."] if leaving else []
    if refused := len(reward.items) - sum(soldier.id >= state.enlisted for soldier in after):
        notes.append(f"Your army is full, so {pluralize(refused, 'piece')} cannot join.")
    return Offer(reward.key, reward.kind, reward.items, title, description, " ".join(notes))


def _ending(scenario: RogueScenario, state: RogueState) -> str:
    """Return the sentences that say how the run ended, or "" while it goes on."""
    if not state.outcome:
        return ""
    if state.outcome.winner == "white":
        return scenario.table.ending or "You have won the run."
    if state.outcome.reason == "resignation":
        return "You gave the run up."
    last = state.battles[-1]
    if not state.outcome.winner:
        return f"{last.title} was not beaten, but your king lives. {ENDINGS.get(last.reason, '')}".strip()
    if state.node_at(last.node).is_boss:
        return f"{last.title} {'checkmated you' if last.reason == 'checkmate' else 'took your king'}."
    return f"Your king fell at {last.title[:1].lower()}{last.title[1:]}."


def join_words(words: Iterable[str]) -> str:
    """Return the words as in "a, b and c"."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} and {last}" if others else last
