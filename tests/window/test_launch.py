"""What is loaded while the window opens."""

from rogueboard.renderers.launch_request import LaunchRequest


def test_rules_that_must_be_compiled_wait_for_the_start_which_shows_progress(monkeypatch):
    request, compiled, shown = LaunchRequest.of("enemies/level-1", {}, 1, 0, False, False), [], []

    def compile_rules(progress=None):
        if progress:
            progress(0, 9)
            compiled.append(list(shown))

    monkeypatch.setattr(request.scenario, "compile", compile_rules)
    request.preload()
    request.start(lambda *steps: shown.append(steps))
    assert compiled == [[(0, 9)]]
