"""The lab's results as SVG pictures."""

from html import escape

import resvg_py

from rogueboard.lab.statistics.intervals import Estimate
from rogueboard.lab.studies.matchup_matrix import Matchup, Matrix
from rogueboard.renderers import palette
from rogueboard.renderers.assets import FONT_DIR
from rogueboard.renderers.palette import Colour
from rogueboard.systems.board.settings import printable

_LEFT, _TOP, _CELL, _ROW, _BARS = 100, 110, 120, 76, 380
_LOSING, _EVEN, _WINNING = (196, 98, 32), palette.RAISED, (40, 112, 200)  # Told apart by the colour-blind too
_MOVE_COLOURS = palette.GOLD, palette.BLUE, palette.ROSE, palette.GREEN, palette.PURPLE, palette.AMBER


def draw_matrix(matrix: Matrix) -> str:
    """The win table, and beside each row the damage of that piece's moves."""
    bars = _LEFT + _CELL * len(matrix.defenders) + 30
    width, height = bars + _BARS + 30, _TOP + _ROW * len(matrix.pairings) + 46
    bots = " against ".join(matrix.bots.values())
    parts = [_box(0, 0, width, height, palette.NIGHT), _text(24, 38, "How often the row beats the column", 24)]
    parts += [
        _text(24, 62, f"{matrix.scenario}: {bots}, {matrix.games:,} duels each, seed {matrix.seed}", 14, palette.MUTED)
    ]
    parts += [
        _text(_LEFT + _CELL * (n + 0.5), _TOP - 12, name.title(), 16, anchor="middle")
        for n, name in enumerate(matrix.defenders)
    ]
    parts += [_text(bars, _TOP - 12, "Damage in a duel, by move", 16)]
    most = max(sum(matrix.damage(attacker).values()) for attacker in matrix.pairings) or 1
    for row, (attacker, pairings) in enumerate(matrix.pairings.items()):
        y = _TOP + row * _ROW
        parts.append(_text(_LEFT - 14, y + 42, attacker.title(), 16, anchor="end"))
        parts += [_cell(_LEFT + _CELL * column, y, pairing) for column, pairing in enumerate(pairings.values())]
        parts += _bar(bars, y, matrix.damage(attacker), _BARS / most)
    note = "Under each rate are its 95% interval and the row's mean time to kill. They are bots', not people's."
    parts.append(_text(24, height - 16, note, 14, palette.MUTED))
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="Barlow, sans-serif">{"".join(parts)}</svg>'


def as_png(svg: str) -> bytes:
    fonts = [str(FONT_DIR / "Barlow-Medium.ttf")]
    return bytes(resvg_py.svg_to_bytes(svg, skip_system_fonts=True, font_files=fonts))


def win_rate_colour(wins: Estimate) -> Colour:
    lead = 2 * (wins.value or 0) - 1
    far = _WINNING if lead > 0 else _LOSING
    red, green, blue = (round(a + (b - a) * abs(lead)) for a, b in zip(_EVEN, far, strict=True))
    return red, green, blue


def _cell(x: float, y: float, pairing: Matchup) -> str:
    wins, kill, middle = pairing.wins, pairing.seconds_to_kill.value, x + _CELL / 2
    return (
        _box(x + 2, y + 2, _CELL - 4, _ROW - 4, win_rate_colour(wins))
        + _text(middle, y + 30, f"{wins.value or 0:.0%}", 24, anchor="middle")
        + _text(middle, y + 48, f"{100 * (wins.low or 0):.1f}–{100 * (wins.high or 0):.1f}", 13, anchor="middle")
        + _text(middle, y + 65, "no knockout" if kill is None else f"{kill:.1f} s", 13, anchor="middle")
    )


def _bar(x: float, y: float, damage: dict[str, float], scale: float) -> list[str]:
    parts, left = [], x
    for place, (move, dealt) in enumerate(sorted(damage.items(), key=lambda item: -item[1])[: len(_MOVE_COLOURS)]):
        parts.append(_box(left, y + 10, dealt * scale, 22, _MOVE_COLOURS[place]))
        label = f"{move[:14]} {dealt:.0f}"
        parts.append(_text(x + place % 3 * _BARS / 3, y + 48 + place // 3 * 16, label, 13, _MOVE_COLOURS[place]))
        left += dealt * scale
    return parts


def _box(x: float, y: float, width: float, height: float, colour: Colour) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="rgb{colour}"/>'


def _text(x: float, y: float, words: str, size: int, colour: Colour = palette.PAPER, anchor: str = "start") -> str:
    style = f'font-size="{size}" fill="rgb{colour}" text-anchor="{anchor}"'
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(printable(words))}</text>'
