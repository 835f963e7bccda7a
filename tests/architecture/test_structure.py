"""The shape of the source: no import cycle, no crowded folder, and no test of which kind of game something is."""

import ast
from collections import Counter
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LAYERS = "ecs", "systems", "scenarios", "renderers"
MAX_MODULES = 20
REGISTRY = "rogueboard.scenarios.modes"
KINDS = {
    *("Game", "Duel", "Run", "Campaign", "Replay", "DuelReplay"),
    *("BoardScenario", "DuelScenario", "BossScenario", "RunScenario", "CampaignScenario"),
}
SAVE_KEYS = {"ledger", "journey", "film", "buttons"}  # Each is in the files of only one kind of game.

pytestmark = pytest.mark.slow


def source_paths():
    """Each source file by its module's name, in which a package keeps its `__init__`."""
    front = [path.relative_to(ROOT) for path in (ROOT / "rogueboard").rglob("*.py")]
    paths = {path.with_suffix("").parts: path for path in front if path.parts[1] not in LAYERS}
    for layer in LAYERS:
        for path in (ROOT / layer).rglob("*.py"):
            paths["rogueboard", *path.relative_to(ROOT).with_suffix("").parts] = path
    return {".".join(parts): ROOT / path for parts, path in paths.items()}


@pytest.fixture(scope="module")
def trees():
    return {name.removesuffix(".__init__"): ast.parse(path.read_bytes()) for name, path in source_paths().items()}


def run_time_imports(node, modules):
    """The modules that the code imports, within functions too, but not under `if TYPE_CHECKING`."""
    if isinstance(node, ast.Import):
        return {alias.name for alias in node.names} & modules
    if isinstance(node, ast.ImportFrom):
        assert not node.level, "imports are absolute"
        inner = (f"{node.module}.{alias.name}" for alias in node.names)
        return {name if name in modules else node.module for name in inner} & modules
    is_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    children = node.orelse if is_for_types else ast.iter_child_nodes(node)
    return {name for child in children if not isinstance(child, ast.expr) for name in run_time_imports(child, modules)}


def find_cycle(trees):
    modules = set(trees)
    graph = {name: run_time_imports(tree, modules) - {name} for name, tree in trees.items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return " -> ".join(reversed(error.args[1]))
    return None


def names_in(node):
    return {getattr(inner, "id", None) or getattr(inner, "attr", None) for inner in ast.walk(node)}


def is_kind_test(node):
    match node:
        case ast.Call(func=ast.Name("isinstance" | "issubclass"), args=[_, classes]) | ast.MatchClass(cls=classes):
            return bool(KINDS & names_in(classes))
        case ast.Compare(left=ast.Call(func=ast.Name("type")), comparators=[classes]):
            return bool(KINDS & names_in(classes))
        case ast.Compare(left=ast.Constant(key), ops=[ast.In() | ast.NotIn()]):
            return key in SAVE_KEYS
    return False


def test_no_imports_form_a_cycle(trees):
    assert find_cycle(trees) is None


def test_no_folder_holds_too_many_modules():
    counts = Counter(name.rpartition(".")[0] for name in source_paths() if not name.endswith(".__init__"))
    assert {package: count for package, count in counts.items() if count > MAX_MODULES} == {}


def test_only_the_registry_asks_which_kind_of_game_it_has(trees):
    others = {name: tree for name, tree in trees.items() if name != REGISTRY}
    found = [f"{name}:{node.lineno}" for name, tree in others.items() for node in ast.walk(tree) if is_kind_test(node)]
    assert not found, "\n".join(found)


def test_an_import_within_a_function_closes_a_cycle_and_one_for_types_does_not():
    first = ast.parse("from p import b")
    assert find_cycle({"p.a": first, "p.b": ast.parse("def f():\n from p.a import x")})
    assert not find_cycle({"p.a": first, "p.b": ast.parse("if TYPE_CHECKING:\n from p.a import x")})


@pytest.mark.parametrize(
    "code", ["isinstance(x, int | rb.Game)", "type(x) is Run", "match x:\n case Duel(): pass", "'ledger' not in data"]
)
def test_each_way_to_ask_for_a_kind_is_noticed(code):
    assert any(map(is_kind_test, ast.walk(ast.parse(code))))
