"""The scenarios whose bosses have a memory: one boss for practice, and the whole run."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rogueboard.scenarios.arena.encounter import Encounter
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.config.run_settings import RUN_KEYS, CampTable, RunSettings
from rogueboard.scenarios.souls import memory_file
from rogueboard.scenarios.souls.memory import Memory
from rogueboard.scenarios.souls.story import STORY
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.duel.builder import index_of_choice

_DEFAULT_CAMP_POLICY = CampTable.model_validate({})
_KEYS_SET_BY_RUN = ("boss", "levels", "passives", "phase_shard", "met", "offences", "lore")  # In [souls]


class BossScenario(DuelScenario):
    """A fight against one Souls boss. `memory` is what its settings say that the bosses remember."""

    settings: RunSettings

    def _prepare(self, interpreted: bool) -> None:
        """Check the fight, make the path in `souls.memory` absolute, and read `souls.remembered`."""
        super()._prepare(interpreted)
        souls = self.settings.souls
        if souls.memory is not None:
            if not (souls.memory.lower().endswith(".json") and souls.memory.isprintable()):
                raise SettingError("souls.memory", "expected the path of a file whose name ends in .json")
            beside = Path(self.source.origin(("souls", "memory")) or "").parent
            souls.memory = str((beside / self.memory_path).absolute())  # A save may be resumed from another folder.
        try:
            self._set_memory(Memory.model_validate(souls.remembered or {}))
        except ValidationError as error:
            issue = error.errors()[0]
            raise SettingError(f"souls.remembered.{issue['loc'][0]}", issue["msg"]) from None

    @property
    def named_memory(self) -> str | None:
        """The path in `souls.memory`, or None for the player's own memory file."""
        return self.settings.souls.memory

    @property
    def memory_path(self) -> Path:
        """The memory file: the one that `souls.memory` names, or else the player's own."""
        return memory_file.locate(self.named_memory)

    def load_memory(self) -> tuple[Memory, list[str]]:
        """Return the memory for a game that starts now, and any warnings. Bots never meet the player's own memory."""
        souls = self.settings.souls
        if souls.remembered is None and (souls.memory or self.has_human):
            return memory_file.read_or_blank(self.memory_path, with_updates=self.has_human)
        return self.memory, []

    def memory_warnings(self) -> list[str]:
        """Return the warnings from reading the memory file."""
        return self.load_memory()[1]

    def next_encounter(self) -> Encounter:
        """Return the encounter with a boss that has the memory as it is now."""
        return self.encounter_for(self.load_memory()[0])

    def encounter_for(self, memory: Memory) -> Encounter:
        """Return the scenario's encounter, with a boss that has that memory."""
        assert self.encounter
        known = memory.boss_memory(self.encounter.boss, self.encounter.build.piece)
        return replace(self.encounter, boss_memory=known)

    def prepare_batch(self) -> None:
        """Copy the memory file into the settings, so that a stored batch can be replayed after the file has changed."""
        souls = self.settings.souls
        if souls.memory and souls.remembered is None:
            self._set_memory(memory_file.read(self.memory_path))
            souls.remembered = memory_file.without_unknown_keys(self.memory).model_dump(exclude_defaults=True)
            vars(self).pop("resolved", None)

    def warnings(self) -> list[str]:
        """Return warnings about the memory, and about overrides that have no effect."""
        found, souls = super().warnings(), self.settings.souls
        if souls.memory and not (souls.remembered or self.memory_path.exists()):
            found.append(f"souls.memory: there is no file {souls.memory}, so the bosses remember nothing")
        elif souls.memory:
            found += [f"souls.memory: {warning}" for warning in self.memory_warnings()]
        found += [
            f"souls.{'memory' if souls.memory else 'remembered'}: {warning}" for warning in self.memory.warnings()
        ]
        idle = [f"souls.{key}" for key in self._unused_souls_keys() if self.source.is_overridden_within("souls", key)]
        return found + [f"{key}: this has no effect on {'a run' if souls.run else 'a single fight'}" for key in idle]

    @cached_property
    def resolved(self) -> dict[str, Any]:
        """The settings with their defaults, less the keys that are unused or left to the player."""
        values = self.settings.model_dump(exclude=self._unused_keys, exclude_none=True, by_alias=True)
        left_out = *self._unused_souls_keys(), *self._left_to_choose()
        return values | {"souls": {key: value for key, value in values["souls"].items() if key not in left_out}}

    def _unused_souls_keys(self) -> tuple[str, ...]:
        """Return the keys of [souls] that have no effect on this kind of game."""
        return ("career",)

    def _left_to_choose(self) -> set[str]:
        """Return the keys of [souls] that the player chooses in the game."""
        return set()

    def _set_memory(self, memory: Memory) -> None:
        """Set the memory, and give it to the encounter's boss."""
        self.memory = memory
        self.encounter = self.encounter_for(memory)


class RunScenario(BossScenario):
    """A whole Souls run. `given` has the class and the weapon, if the settings do not leave them to the player."""

    mode = "run"
    reports_own_fights = True

    def _prepare(self, interpreted: bool) -> None:
        """Check the run's weapon and [camp] tables, and note what the settings choose for the player."""
        super()._prepare(interpreted)
        souls = self.settings.souls
        index_of_choice("souls.weapon", souls.weapon, list(STORY.weapon), "weapon of the run")
        for name in self.settings.camp:
            index_of_choice(f"camp.{name}", name, self.builder.duelists, "duelist")
        chosen = {"class": souls.piece, "weapon": souls.weapon}
        self.given = {key: value for key, value in chosen.items() if key in self.source.values["souls"]}

    def camp_policy(self, bot: str) -> CampTable:
        """Return the [camp] table by which that bot chooses between fights."""
        return self.settings.camp.get(bot, _DEFAULT_CAMP_POLICY)

    def is_slow(self, bots: object) -> bool:
        """Return True, since a run is many fights."""
        return True

    def _used_keys(self) -> set[str]:
        return super()._used_keys() | RUN_KEYS

    def _unused_souls_keys(self) -> tuple[str, ...]:
        return _KEYS_SET_BY_RUN

    def _left_to_choose(self) -> set[str]:
        """Return which of "class" and "weapon" were not given, so that the player chooses them in the run."""
        return {"class", "weapon"} - self.given.keys()
