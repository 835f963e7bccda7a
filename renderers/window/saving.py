"""Runs the jobs that write saves and the Entity's memory, off the window's thread."""

from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.app.autosave import Job


def queue_save(host: ScreenHost, job: Job) -> None:
    """Run the job after those that are queued, and show its warnings."""

    def warn(warnings: list[str]) -> None:
        if warnings:
            host.toast(" ".join(warnings))

    host.jobs.queue(job, warn)
