"""The sequencer's chess events: captures, checks, duels and cheats."""

import math
import random
from dataclasses import replace
from functools import partial

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.animation import components as t
from rogueboard.renderers.window.animation.sequencer import (
    ENEMY_CAUSES,
    MOVE,
    EventHandler,
    Sequencer,
    tile_centre,
    tile_corner,
)
from rogueboard.renderers.window.drawing.rects import Point, cell_centre, lerp
from rogueboard.scenarios.text.tooltips import cheat_title
from rogueboard.scenarios.view import Event, Unit

BANNER_DELAY = 0.95  # Seconds from a cheat's banner to the cheat itself
QUAKE, SLAM_DOWN, SLAM_UP, SWIRL, FLICK, RETURN = 0.9, 0.28, 0.4, 0.7, 0.7, 0.8  # Durations, in seconds

_SOUNDS = {"horses": "gallop", "shake": "rumble", "undo": "rewind", "back-off": "rewind", "freeze": "refuse"}
_EXPIRING_MARKS = {"horses": "charging", "invulnerable": "invulnerable"}  # By cause


class ChessSequencer(Sequencer):
    """Adds the animations of chess and of cheating bosses. Every cheat gets a banner, and some get more."""

    _began = 0.0  # When the current cheat took effect
    _removal_time: float | None = None  # When the units that mods remove in this step all fall

    def event_handlers(self) -> dict[str, EventHandler]:
        return super().event_handlers() | {
            "move": self._chess_move,
            "castle": self._chess_move,
            "capture": self._capture,
            "duel": self._duel,
            "bow": self._bow,
            "check": self._check,
            "cheat": self._cheat,
            "skip": self._skip,
            "expiry": self._expiry,
            "teleport": self._arrive,
            "spawn": self._arrive,
            "shield": self._shield,
            "blast": self._blast,
            "slam": self._slam,
            "conversion": self._flick,
            "rewind": self._go_back,
            "reset": self._go_back,
        }

    def _remark(self, moment: str) -> None:
        """Schedule the boss's taunt for `moment`, a key of its taunts."""
        self._at(0, partial(self.animation.trigger_taunt, moment))

    def _banner(self, moment: str, words: str = "", picture: str = "") -> None:
        """Schedule a cheat's banner and taunt after everything so far, and move the clock past them."""
        self.clock = self.end + 0.15
        self.animation.cue(
            self.clock, partial(self.animation.show_banner, moment, t.BANNER_SECONDS, words, picture), vital=True
        )
        self._remark(moment)
        self._sound(0, "cheat")
        self._began = self.end = self.clock = self.clock + BANNER_DELAY

    def _puff(self, at: Point, colour: palette.Colour = palette.PAPER) -> None:
        """Schedule a puff of dust."""
        for direction in -1, 1:
            self._particle(0, t.Particle(0, 0.5, "dust", at, (at[0] + 0.5 * direction, at[1] - 0.2), 0.6, colour))

    def _mark(self, unit: int | None, mark: str, flash: palette.Colour) -> None:
        """Schedule a unit's gaining a status mark, with a flash."""
        self._change(unit, lambda known: replace(known, marks=(*known.marks, mark)), flash)

    def _chess_move(self, event: Event) -> None:
        """Slide a piece to its tile. Knights hop, and a move forced by a cheat is slower."""
        if event.cause in ENEMY_CAUSES or event.unit == self._landing or not self.scene.stage.is_chess:
            self._move(event)
            return
        source, target = tile_corner(event.source), tile_corner(event.target)
        seconds = MOVE
        hop = 0.35 if event.name == "knight" else 0.0
        if event.cause == "mind-control":
            at = tile_centre(event.source)
            self._particle(0, t.Particle(0, SWIRL + 0.2, "swirl", at, at, 1.1, palette.ROSE, spin=9))
            self.clock, seconds, hop = self.clock + SWIRL, 2.5 * MOVE, 0.25
        elif event.cause == "horses":
            seconds, hop = 1.6 * MOVE, 0.6
        self._glide(event.unit, target, seconds * min(1.5, max(1, math.dist(source, target) / 3)), t.ease_in_out, hop)
        self._sound(0.8 * seconds, "gallop" if event.cause == "horses" else "move")
        if event.cause != "move":
            self.clock = self.end

    def _capture(self, event: Event) -> None:
        """Topple a captured piece, at the moment when whatever captures it arrives."""
        if event.cause in ENEMY_CAUSES or event.cause == "terrain":
            self._fall(event)
            return
        at, delay, leap = tile_centre(event.source), 0.0, 0.25
        if event.cause == "duel-won":
            delay = 0.7 * MOVE
        elif event.cause == "duel-lost":
            self._repel(event)
        elif event.cause in ("move", "horses", "mind-control"):  # The capturing piece's move is a later event.
            delay = {"move": 0.7 * MOVE, "horses": 1.3 * MOVE, "mind-control": SWIRL + 2 * MOVE}[event.cause]
        elif event.cause == "slam":
            top = self.scene.stage.height - 1
            delay = SLAM_DOWN * math.sqrt((top - tile_corner(event.source)[1]) / top)
        elif event.cause == "shake":
            delay, leap = 0.5 * QUAKE, 1.6
        elif "/" in event.cause:  # A mod removes it, once the move that led to this has been seen.
            self._removal_time = self.clock = self.end if self._removal_time is None else self._removal_time
            self._particle(0, t.Particle(0, 0.6, "blast", at, at, 1.5))
        lasts = 0.0 if event.cause == "move" else t.TOPPLE_SECONDS
        self._at(delay, partial(self.animation.topple, event.unit, leap), lasts)
        self._sound(delay, "hit" if event.cause == "move" else "capture")
        self.clock += delay
        self._sparks(at, palette.PURPLE if event.cause in ("blast", "slack") else palette.PAPER, 5)
        if event.cause == "move" and event.name != "pawn":
            self._remark("capture" if event.side == "white" else "loss")
        self.clock -= delay

    def _duel(self, event: Event) -> None:
        """Show the attacker clashing with the defender and stepping back, before their duel."""
        source, at = tile_corner(event.source), tile_centre(event.target)
        self._charge(event.unit, source, tile_corner(event.target))
        self._particle(0, t.Particle(0, 0.5, "icon-duel", at, at, 0.8))
        self._glide(event.unit, source, MOVE, t.ease_out)

    def _charge(self, unit: int | None, source: Point, target: Point) -> None:
        """Run a unit from `source` at the piece on `target`, and clash with it."""
        self._glide(unit, lerp(source, target, 1 - 0.6 / max(1, math.dist(source, target))), MOVE, t.ease_in)
        self.clock += MOVE
        self._sparks(cell_centre(target), palette.GOLD)
        self._sound(0, "block")

    def _repel(self, event: Event) -> None:
        """Show an attacker that lost its duel being thrown back to its tile."""
        if defender := self.animation.figure(event.other):
            source = tile_corner(event.source)
            self._charge(event.unit, source, (defender.unit.x, defender.unit.y))
            self._glide(event.unit, source, MOVE, t.ease_out, 0.3)
            self.clock += MOVE

    def _bow(self, event: Event) -> None:
        """Show the piece that lost to a king rising again as a pawn of the king's side."""
        self.clock = self.end
        x, y = tile_corner(event.target)
        pawn = Unit(event.unit or 0, "pawn", event.side or "", int(x), int(y))
        self._at(0, partial(self.animation.arrive, pawn), 0.4)
        self._sparks(tile_centre(event.target), palette.GOLD, 12)
        self._sound(0, "promote")

    def _check(self, event: Event) -> None:
        """Animate a check: the king flashes red, and the boss remarks on it if the king is Black's."""
        self.clock = self.end
        self._change(event.unit, lambda unit: unit, palette.RED)
        self._sound(0, "warn")
        if event.side == "black":
            self._remark("check")

    def _cheat(self, event: Event) -> None:
        """Show a cheat's banner, then its immediate effect on the board and the pieces."""
        stage = self.scene.stage
        self._banner(event.cause, cheat_title(stage, event.cause), assets.own_cheat_sprite(event.cause, stage))
        if event.cause in _SOUNDS:
            self._sound(0, _SOUNDS[event.cause])
        if event.cause == "shake":
            self._at(0, partial(self.animation.shake, QUAKE, 0.16), QUAKE)
        elif event.cause == "invulnerable":
            self._mark(event.unit, "invulnerable", palette.GOLD)
            self._sound(0, "promote")
        top_rank = self.scene.stage.height - 1
        for unit in self.scene.units.values():
            if event.cause == "horses" and "charging" in unit.marks:
                self._mark(unit.id, "charging", palette.YELLOW)
            elif event.cause == "freeze" and (unit.kind, unit.side) == ("king", "black"):
                self._change(unit.id, lambda known: known, palette.BLUE)
            elif event.cause == "slam" and (unit.kind, unit.side, unit.y) == ("rook", "black", top_rank):
                # Every rook hops on the spot. A slam event replaces the hop of each that is not blocked.
                self._glide(unit.id, (unit.x, unit.y), SLAM_DOWN, t.ease_in_out, 0.3)

    def _skip(self, event: Event) -> None:
        """Show the banner for a turn that the boss loses."""
        self._banner("skip")

    def _expiry(self, event: Event) -> None:
        """Remove the marks of a cheat that has worn off."""
        self.clock = self.end
        if event.cause in _EXPIRING_MARKS:
            self._at(0, partial(self.animation.unmark, _EXPIRING_MARKS[event.cause]))

    def _arrive(self, event: Event) -> None:
        """Drop a spawned or teleported unit onto its tile."""
        if event.name in self.scene.stage.enemies:
            self._spawn(event)
            return
        x, y = tile_corner(event.target)
        known = self.scene.units.get(event.unit or 0)
        unit = Unit(
            event.unit or 0, event.name or "", event.side or "", int(x), int(y), marks=known.marks if known else ()
        )
        if event.source:
            self._puff(tile_centre(event.source), palette.YELLOW)
        self._at(0.25, partial(self.animation.arrive, unit), 0.4)
        self._sound(0.25, "spawn")
        self._began = self.end

    def _shield(self, event: Event) -> None:
        """Show a piece gaining the shield that makes it explode when it is captured."""
        self._mark(event.unit, "shielded", palette.PURPLE)
        self._sparks(tile_centre(event.target), palette.PURPLE, 12)
        self._at(0, partial(self.play, "promote"), 0.3)

    def _blast(self, event: Event) -> None:
        """Animate an explosion on the target tile, with a screen shake."""
        self.clock, at, boss = self.end, tile_centre(event.target), self.scene.stage.boss
        self._particle(0, t.Particle(0, 0.7, "blast", at, at, 2 * (boss.blast_radius if boss else 1) + 1.2))
        self._at(0, partial(self.animation.shake, 0.35, 0.08), 0.5)
        self._sound(0, "blast")

    def _slam(self, event: Event) -> None:
        """Drive a rook down its file and back. All the rooks of one slam start together."""
        self.clock = self._began
        self._glide(event.unit, tile_corner(event.target), SLAM_DOWN, t.ease_in)
        self.clock += SLAM_DOWN
        self._puff(tile_centre(event.target))
        self._at(0, partial(self.animation.shake, 0.25, 0.05))
        self._sound(0, "blast")
        self.clock += 0.2
        self._glide(event.unit, tile_corner(event.source), SLAM_UP, t.ease_in_out)
        self.clock = self._began

    def _flick(self, event: Event) -> None:
        """Toss a piece, spinning, to its new tile, where it turns white."""
        self._glide(event.unit, tile_corner(event.target), FLICK, t.ease_in_out, 1.4)
        self._at(
            0, lambda: self.animation.give(event.unit, t.Spinning(self.animation.now, FLICK, random.choice((-2, 2))))
        )
        self._sound(0, "swing")
        self.clock += FLICK
        self._change(event.unit, lambda unit: replace(unit, side="white"), palette.GOLD)
        self._puff(tile_centre(event.target))
        self._sound(0, "promote")

    def _go_back(self, event: Event) -> None:
        """Slide every piece to its place in the restored position, after a rewind or a reset."""
        centre = self.scene.stage.width / 2, self.scene.stage.height / 2
        if event.kind == "rewind":
            self._particle(0, t.Particle(0, RETURN + 0.2, "icon-undo-move", centre, centre, 3, palette.BLUE))
        self._at(0, lambda: self.animation.settle(self.scene, *self.seen, RETURN), RETURN)
        self.clock = self.end
