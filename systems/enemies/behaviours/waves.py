"""Waves: the enemies of a [[spawn]] table with a `turn` arrive later, as soon as there is room for them."""

from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.planes import observe, show_lasting_value
from rogueboard.systems.enemies.behaviour import NEW, Behaviour
from rogueboard.systems.enemies.components import EnemyRound, Wave, WaveProgress
from rogueboard.systems.enemies.spawning import pick_spawn_point, spawn_enemy
from rogueboard.systems.enemies.targeting import this_round

BY_WAVE = NEW.cause("wave")
TO_COME, NEXT_WAVE = NEW.plane("enemies-to-come"), NEW.plane("next-wave")


@system(Phase.CLOSE, 100)
def waves(w: World) -> None:
    """Spawn the enemies that are due. Those that find no room wait for another round."""
    for wave in range(rows(w, Wave)):
        while WaveProgress(w, wave).count < Wave(w, wave).count and Wave(w, wave).turn <= this_round(w):
            tile = pick_spawn_point(w, wave)
            if tile == NOWHERE:
                break
            spawn_enemy(w, wave, tile, BY_WAVE)


@kernel
def rounds_to_next_wave(w: World) -> int:
    """Return the rounds until more enemies are due, which is at least 1, or 0 if all have arrived."""
    soonest = 0
    for wave in range(rows(w, Wave)):
        wait = max(1, Wave(w, wave).turn - this_round(w))
        if WaveProgress(w, wave).count < Wave(w, wave).count and (soonest == 0 or wait < soonest):
            soonest = wait
    return soonest


@observe.rule()
def observe_waves(w: World) -> None:
    """Report how many enemies are still to come, and how soon."""
    show_lasting_value(w, TO_COME, EnemyRound(w).to_come)
    show_lasting_value(w, NEXT_WAVE, rounds_to_next_wave(w))


MECHANIC = Behaviour(
    key="wave",
    title="Waves",
    rule_text="May arrive after the game has begun",
    topic=None,
    applies=lambda settings: any(spawn.turn for spawn in settings.spawn),
    rules=[waves, observe_waves],
    extra_planes=[TO_COME, NEXT_WAVE],
    crowd_verbs={"spawn wave": "arrive"},
    arrival_causes=["wave"],
)
