"""The panel beside a run's map, which says what one node holds."""

from dataclasses import replace

from rogueboard.renderers import palette
from rogueboard.renderers.window.campaign.briefing import draw_goal_and_opponents
from rogueboard.renderers.window.campaign.stage_preview import draw_stage_preview
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.renderers.window.rogue.route_map import DANGER_COLOURS, REWARD_SPRITES, boss_sprite
from rogueboard.scenarios.app.rogue import wording
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.view import NodeView
from rogueboard.scenarios.view import BoardInfo


def draw_way_panel(
    ui: Ui, room: Rect, scenario: RogueScenario, node: NodeView, steps: int, game: Game | None, boss: BoardInfo | None
) -> None:
    """Draw a node's title, danger, reward, goal and opponents, and a picture of its `game` if that has been dealt."""
    x, y, width, _ = room
    ui.text(f"BATTLE {node.step + 1} OF {steps}", (x, y + 6), 13, palette.GOLD, "Bold")
    ui.text(node.title, (x, y + 34), 28, weight="Bold", room=width)
    y += 64 + ui.paragraph(node.description, Rect(x, y + 56, width, 84), 15, palette.MUTED)
    _draw_danger(ui, Rect(x, y, width, 24), scenario, node)
    ui.picture(REWARD_SPRITES[node.rewards[0]] if node.rewards else "emblem", Rect(x - 3, y + 30, 24, 24))
    y += 44 + ui.paragraph(
        f"{wording.describe_reward(node.rewards, node.picks) if node.next else wording.LAST_BATTLE}.",
        Rect(x + 26, y + 32, width - 26, 44),
        16,
    )
    enemies = {kind: scenario.cast.enemies[kind] for kind, _ in node.enemies}
    stage = replace(scenario.cast, enemies=enemies, terrain={})
    if game or (node.is_boss and boss):
        stage = game.scenario.stage if game else boss or stage
    goal = game.scenario.first_goal if game else f"{node.goal_text}."
    y = draw_goal_and_opponents(ui, goal, stage, Rect(x, y, width, 0))
    words = wording.describe_opposition(scenario, node, game.scene().status.enemies_to_come if game else 0)
    y += 2 + ui.paragraph(words, Rect(x, y - 6, width, 62), 15, palette.MUTED)
    rest = Rect(x, y, width, room.bottom - y)
    if game:
        draw_stage_preview(ui, stage, lambda: list(game.scene().units.values()), rest)
    elif node.is_boss and rest.height > 60:
        ui.picture(boss_sprite(node), Rect.around(rest.centre, min(200, rest.height - 10)))


def _draw_danger(ui: Ui, row: Rect, scenario: RogueScenario, node: NodeView) -> None:
    """Draw a node's danger as a word and as skulls, with its rating. Its tooltip explains them."""
    danger, y = wording.danger_of(scenario, node), row.centre[1]
    word, colour = "Boss" if node.is_boss else wording.DANGERS[danger], DANGER_COLOURS[danger]
    for skull in range(len(wording.DANGERS)):
        ui.picture("icon-skull", Rect(row.x + 20 * skull, y - 9, 18, 18), colour if skull <= danger else palette.LIT)
    ui.text(word, (row.x + 88, y), 17, colour, "Bold")
    if node.rating is not None:
        ui.text(f"Rated {node.rating}", (row.right, y), 15, palette.MUTED, align=1)
    ui.focusable_tip(row, f"Danger: {word}", wording.explain_danger(node))
