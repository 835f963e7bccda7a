"""The buttons for a player's spells, for the actions that mods add, and for the questions that spells ask."""

from collections.abc import Callable
from functools import partial

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.board.spell_input import SpellInput
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.panel.info_card import InfoCard
from rogueboard.renderers.window.panel.relics import price_text
from rogueboard.renderers.window.panel.side_panel import SidePanel
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.text.messages import hero_side
from rogueboard.scenarios.text.relic_text import RelicState, relic_entry
from rogueboard.scenarios.text.tooltips import Tooltip, ability_entry, ability_states
from rogueboard.scenarios.view import Question, Scene, Unit
from rogueboard.systems.board.wording import capitalize_first

AUTO_PASS = ("off", "quiet moves", "every move")  # The moves that a side is not asked about

_ROW, _MAX_IN_A_COLUMN = 34, 4
_ADVICE = {
    "reaction": "Choose the moving piece to cancel its move, or a purple tile to stop it there.",
    "bite": "The piece may capture again. Choose its next target.",
    "pick": "Choose another purple tile, or leave it at that.",
    "corner": "Choose the opposite corner of the rectangle.",
}
_IN_CHECK = {
    "bite": "Your king is still in check, so the piece must take again.",
    "pick": "Your king is still in check. Choose another purple tile.",
}
_EXTRAS = {
    "teleport": "Spend the turn to go through one of your gaps.",
    "summon": "Spend points to bring a character onto an empty tile at home.",
}
_AUTO_PASS_TIP = "The moves that you are not asked about: none, those that take and threaten nothing, or all."
_MODES = ("asks", "asks if hit", "auto-pass")
_PASSES = {"reaction": "Let it pass", "bite": "Stop here", "pick": "That will do"}


class SpellBar:
    """The part of the side panel from which a player casts spells, summons, and answers a spell's questions."""

    def __init__(
        self,
        spell_input: SpellInput,
        panel: SidePanel,
        play: Callable[[Action], None],
        refuse: Callable[[str], None],
        aim: Callback,
    ) -> None:
        """Set up the spell buttons.

        `aim` is called when the player has picked a spell, and must next pick its target.
        """
        self._aim = aim
        self.spell_input, self.panel, self._play, self._refuse = spell_input, panel, play, refuse
        self.auto_pass = dict.fromkeys(spell_input.view.scene.stage.players, 0)
        self.summoning = False  # Whether the list of characters to summon is open
        self.active = False  # Whether the player may act now
        self.by_keys = False  # Whether Enter is for the cursor's tile
        self._numbers: dict[str | None, dict[str, int]] = {}  # For each side, the key of every button that it has had
        self._listed: tuple[Scene | None, list[Action]] = None, []

    @property
    def _actions(self) -> list[Action]:
        """The legal actions, cached for each position. There are none while the player cannot act."""
        if self._listed[0] is not (scene := self.spell_input.game.scene()):
            self._listed = scene, self.spell_input.game.legal_actions()
        return self._listed[1] if self.active else []

    def should_auto_pass(self) -> bool:
        """Return whether the player's auto-pass setting declines the reaction that they are being offered."""
        game = self.spell_input.game
        question, mode = game.scene().status.question, self.auto_pass.get(game.to_move or "", 0)
        if not (question and question.kind == "reaction" and mode):
            return False
        events = game.preview("pass")
        hit = any(event.kind in ("capture", "block") and event.side == game.to_move for event in events)
        matters = hit or any(event.kind == "promotion" for event in events) or game.exposes_king("pass")
        return AUTO_PASS[mode] == "every move" or not matters

    def draw(self, ui: Ui, room: Rect) -> float:
        """Draw the spell buttons, or the open question, from the top of `room`. Return the y at which they end."""
        scene = self.spell_input.view.scene
        if self.active and scene.status.question:
            return self._draw_question(ui, scene.status.question, room)
        side = (
            scene.status.to_move
            if scene.stage.players.get(scene.status.to_move or "") == "human"
            else hero_side(scene.stage)
        )
        spells, extras, added = self._casters(scene, side), self._extras(scene, side), self._mod_buttons(scene)
        numbers = self._number(side, [*spells, *extras, *added])
        keys = sorted([*spells, *extras, *added], key=numbers.__getitem__)
        # As many columns as it takes to fit, so that a large cast pushes nothing out of the panel.
        max_rows = max(1, min(_MAX_IN_A_COLUMN if len(keys) <= _MAX_IN_A_COLUMN else 7, int((room.height - 20) / _ROW)))
        columns = max(1 + (len(keys) > _MAX_IN_A_COLUMN), -(-len(keys) // max_rows))
        for place, key in enumerate(keys):
            line, column = divmod(place, columns)
            rect = Rect(room.x, room.y + line * _ROW, room.width, _ROW - 4).columns(columns, 4)[column]
            if key in added:
                self._draw_mod_button(ui, rect, key, *added[key], numbers[key])
            else:
                self._draw_spell(ui, rect, key, spells.get(key), numbers[key])
        y = room.y + -(-len(keys) // columns) * _ROW
        if self.spell_input.armed:
            words = "Choose who casts it." if self.spell_input.asks_for_caster else "Choose a purple tile to cast it."
            words = "Choose a purple tile." if self.spell_input.armed[0].mod_action else words
            ui.text(f"{words} Esc cancels.", (room.x, y + 7), 14, palette.PURPLE, "SemiBold", room=room.width)
        return y + 20 if keys or scene.status.pockets else y

    def number_spells(self, scene: Scene) -> None:
        """Give a key to each of the humans' spells that has none. Call this with every position, in order."""
        for side in (side for side, player in scene.stage.players.items() if player == "human"):
            self._number(side, [*self._casters(scene, side), *self._extras(scene, side)])

    def _number(self, side: str | None, buttons: list[str]) -> dict[str, int]:
        """Return the side's keys, with the next ones given to new buttons. A lost spell's key is not given again."""
        numbers = self._numbers.setdefault(side, {})
        for button in buttons:
            numbers.setdefault(button, len(numbers) + 1)
        return numbers

    def _casters(self, scene: Scene, side: str | None) -> dict[str, Unit]:
        """Return the piece that is readiest to cast each of the side's spells."""
        spells: dict[str, Unit] = {}
        for unit in (unit for unit in scene.units.values() if unit.side == side and unit.hp is None):
            for key in ability_states(scene, unit):
                better = key not in spells or self._readiness(unit, key) > self._readiness(spells[key], key)
                if scene.stage.abilities[key].is_chosen and better:
                    spells[key] = unit
        return spells

    def _extras(self, scene: Scene, side: str | None) -> list[str]:
        """Return those of summon and teleport that the side has a button for."""
        may_summon = side and self.spell_input.game.scenario.resolved.get("spells", {}).get("summoning")
        has_gap = any(gap.side == side for gap in scene.status.gaps)
        return [key for key, is_there in (("summon", may_summon), ("teleport", has_gap)) if is_there]

    def pocket_button(self, side: str, kind: str) -> tuple[Button | None, bool]:
        """Return the button that picks a piece out of a side's pocket, if it may be, and whether it is picked."""
        if not self.active or side != self.spell_input.game.to_move:
            return None, False
        drops = [action for action in self._actions if action.mod_action and action.piece == kind]
        button = Button(f"{kind.title()} from the pocket", partial(self._choose_action, drops), dragged=True)
        return button, any(action in drops for action in self.spell_input.armed[:1])

    def _mod_buttons(self, scene: Scene) -> dict[str, tuple[str, list[Action]]]:
        """Return the text and the legal actions of each button for a mod's action, by its title.

        One that names a piece has a button for each, unless that piece is in the pocket.
        """
        pocket = scene.status.pockets.get(scene.status.to_move or "", {})
        kinds = scene.stage.actions
        found: dict[str, tuple[str, list[Action]]] = {
            kind.title: (kind.text, []) for kind in kinds.values() if "{piece}" not in kind.notation
        }
        for action in self._actions:
            if action.mod_action and action.piece not in pocket:
                kind = kinds[action.mod_action]
                title = f"{kind.title}: {action.piece}" if action.piece else kind.title
                found.setdefault(title, (kind.text, []))[1].append(action)
        return found

    def _draw_mod_button(self, ui: Ui, rect: Rect, title: str, text: str, actions: list[Action], number: int) -> None:
        """Draw the button of a mod's action. `number` is its key."""
        callback = partial(self._choose_action, actions) if self.active else None
        ui.button_background(rect, Button(title, callback, key=f"_{number}", tip=text))
        if any(action in actions for action in self.spell_input.armed[:1]):
            ui.box(rect, palette.PURPLE, 0.45, 9)
        words, alpha = f"{title} ({number})" if number <= 9 else title, 1 if actions else 0.45
        ui.text(words, rect.centre, 16, weight="SemiBold", align=0.5, alpha=alpha, room=rect.width - 12)

    def _choose_action(self, actions: list[Action]) -> None:
        """Handle the button of a mod's action: play it if it has no tiles, or else start or stop aiming it."""
        if not actions:
            self._refuse("that cannot be done now")
        elif not (actions[0].source or actions[0].target):
            self._play(actions[0])
        elif self.spell_input.armed and self.spell_input.armed[0] in actions:
            self.spell_input.clear()
        else:
            self.spell_input.arm(actions)
            self._aim()

    def _state(self, unit: Unit, key: str) -> tuple[int | None, int]:
        """Return the charges that a unit has left of an ability, or None if it is unlimited, and its cooldown."""
        return ability_states(self.spell_input.view.scene, unit).get(key, (None, 0))

    def _readiness(self, unit: Unit, key: str) -> tuple[int, int]:
        """Return a value that is greatest for the unit that can use the ability soonest, and most often."""
        charges, cooldown = self._state(unit, key)
        return -cooldown, charges or 0

    def _draw_spell(self, ui: Ui, rect: Rect, key: str, caster: Unit | None, number: int) -> None:
        """Draw the button of a spell, or of teleport or summon, which have no `caster`. `number` is its key."""
        scene, casts = self.spell_input.view.scene, [action for action in self._actions if action.spell == key]
        title, note, ready = key.title(), "", bool(casts)
        callback: Callback | None = partial(self._choose, key, casts, caster) if self.active else None
        if caster:
            ability, state = scene.stage.abilities[key], self._state(caster, key)
            title = ability.title
            note = price_text(ability, *state)
            if ability.trigger == "reaction":
                mode, callback, ready = self.auto_pass[caster.side], partial(self._cycle_auto_pass, caster.side), True
                if rect.width > 200:
                    note = f"{_MODES[mode]}  ·  {note}"
                elif mode:
                    note += " auto"
            if ui.focus == title or (rect.contains(ui.pointer) and not self.spell_input.armed):
                entry = ability_entry(ability, *state)
                if relic := next((relic for relic in scene.stage.relics if key in relic.abilities), None):
                    entry = relic_entry(scene.stage, relic, RelicState(*state))
                about = Tooltip(capitalize_first(scene.name_of(caster)), f"On {caster.tile}.", (entry,))
                self.panel.pointed = rect, InfoCard.of_unit(scene, caster, about)
        armed, alpha = any(action.spell == key for action in self.spell_input.armed), 1 if ready else 0.45
        ui.button_background(
            rect, Button(title, callback, key=f"_{number}", tip="" if caster else _EXTRAS[key]), palette.RAISED
        )
        if armed:
            ui.box(rect, palette.PURPLE, 0.45, 9)
        if caster and caster.character and not scene.stage.abilities[key].relic:  # The player looks for her face.
            picture = assets.character_portrait(caster.character, scene.stage)
        elif caster:
            picture = assets.ability_sprite(scene.stage.abilities[key], None, scene.stage)
        else:
            picture = "icon-summon" if key == "summon" else "gap"
        ui.picture(picture, Rect(rect.x + 2, rect.y + 2, rect.height - 4, rect.height - 4), alpha=alpha)
        if number <= 9:
            ui.disc(corner := (rect.x + rect.height - 3, rect.bottom - 8), 14, palette.INK)
            ui.text(str(number), corner, 11, palette.PAPER, "Bold", 0.5)
        ink, left = palette.WHITE if armed else palette.PURPLE, rect.height + 7
        if rect.width > 76:
            taken = ui.text(note, (rect.right - 6, rect.centre[1]), 13, ink, "Bold", 1, alpha) if note else 0
            size, room = 16 if rect.width > 200 else 13 if len(title) < 16 else 11, rect.width - left - taken - 8
            if room > 30:
                ui.text(title, (rect.x + left, rect.centre[1]), size, weight="SemiBold", alpha=alpha, room=room)

    def _choose(self, key: str, casts: list[Action], caster: Unit | None) -> None:
        """Handle a spell's button: cast it, start or stop aiming it, or say why it cannot be cast."""
        spell_input = self.spell_input
        if not casts:  # The rules say why.
            try:
                spell_input.game.read_action(f"{caster.tile}:{key}" if caster else key)
            except IllegalAction as error:
                self._refuse(str(error).partition(": ")[2])
        elif key == "summon":
            self.summoning = True
        elif spell_input.only_cast in casts and spell_input.only_cast:
            self._play(spell_input.only_cast)
        elif spell_input.armed and spell_input.armed[0] in casts:
            spell_input.clear()
        else:
            spell_input.arm(casts)
            self._aim()

    def _cycle_auto_pass(self, side: str) -> None:
        """Switch the side to the next auto-pass setting."""
        self.auto_pass[side] = (self.auto_pass[side] + 1) % len(AUTO_PASS)

    def _draw_question(self, ui: Ui, question: Question, room: Rect) -> float:
        """Draw the question that a spell asks, with a button to pass. Return the y at which it ends."""
        scene, passes = self.spell_input.view.scene, [action for action in self._actions if action.passes]
        key = next((action.spell for action in self._actions if action.spell), None)
        card = room._replace(height=126 if passes else 80)
        ui.box(card.inset(-2), palette.PURPLE, radius=12, hollow=True)
        ui.box(card, palette.NIGHT)
        x, y, width, _ = card.inset(11)
        ui.text(
            scene.stage.abilities[key].title if key else "Another capture",
            (x, y + 9),
            18,
            palette.GOLD,
            "Bold",
            room=width - 80,
        )
        if question.kind == "reaction" and key and (caster := self.spell_input.game.at(self._actions[-1].source or "")):
            price = price_text(scene.stage.abilities[key], *self._state(caster, key))
            ui.text(price, (x + width, y + 9), 15, palette.PURPLE, "Bold", 1)
        advice = _IN_CHECK[question.kind] if scene.status.must_go_on else _ADVICE[question.kind]
        ui.paragraph(advice, Rect(x, y + 22, width, 42), 15)
        row, side = Rect(x, card.bottom - 48, width, 38), scene.status.to_move or ""
        for action in passes:
            reacts, words = question.kind == "reaction", _PASSES[question.kind]
            if self.by_keys:
                words += f" ({ui.key_label('X')})"
            passing = Button(words, partial(self._play, action), key="X", primary=not self.by_keys)
            ui.button(row._replace(width=112) if reacts else row, passing)
            if reacts:
                mode = Button(
                    f"Auto-pass: {AUTO_PASS[self.auto_pass[side]]}",
                    partial(self._cycle_auto_pass, side),
                    tip=_AUTO_PASS_TIP,
                )
                ui.button(row._replace(x=x + 118, width=width - 118), mode)
        return card.bottom + 8

    def draw_summons(self, ui: Ui) -> None:
        """Draw the dialog of characters that can be summoned, if it is open."""
        summons: dict[str, list[Action]] = {}
        for action in self._actions if self.summoning else ():
            if action.character:
                summons.setdefault(action.character, []).append(action)
        self.summoning = bool(summons)
        if not summons:
            return
        stage, spells = self.spell_input.view.scene.stage, self.spell_input.game.scenario.resolved["spells"]
        worth = {kind.name: kind.worth for kind in self.spell_input.game.scenario.builder.piece_kinds}
        ui.begin_modal(0.6)
        ui.buttons.append((ui.whole, Button("Cancel", partial(self._summon, []))))
        room = ui.card(Rect.around(ui.whole.centre, 1040, 560))
        ui.text("Summon a character", (room.x, room.y + 8), 24, weight="Bold")
        ui.text("She comes with no free charge.", (room.x + 250, room.y + 10), 15, palette.MUTED)
        shown, across = next(iter(summons)), 7 if len(summons) <= 35 else 14
        size = 640 / across
        if ui.focus == "Cancel":  # It has no place for the arrows to go on from.
            ui.focus = stage.characters[shown].name
        for place, (key, actions) in enumerate(summons.items()):
            character, (line, column) = stage.characters[key], divmod(place, across)
            rect = Rect(room.x + column * size, room.y + 40 + line * size, size - 5, size - 5)
            ui.button_background(rect, Button(character.name, partial(self._summon, actions)))
            ui.picture(
                assets.character_portrait(key, stage), Rect.around((rect.centre[0], rect.y + 0.3 * size), 0.52 * size)
            )
            price = spells["summon_rate"] * worth[character.piece] + spells["summon_fee"]
            ui.text(
                character.name, (rect.centre[0], rect.bottom - 0.27 * size), 0.15 * size, align=0.5, room=rect.width
            )
            ui.text(
                f"{price} pts", (rect.centre[0], rect.bottom - 0.11 * size), 0.14 * size, palette.PURPLE, "Bold", 0.5
            )
            shown = key if rect.contains(ui.pointer) or ui.focus == character.name else shown
        card = InfoCard.of_character(stage.characters[shown], stage)
        card.draw(ui, Rect(room.right - 330, room.y + 40, 330, card.height(ui, 330, room.height - 40)))

    def _summon(self, actions: list[Action]) -> None:
        """Close the summoning dialog, and let the player pick a tile for one of these actions."""
        self.summoning = False
        self.spell_input.arm(actions)
        self._aim()
