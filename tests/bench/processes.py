"""Running any program and reading the processor time that it took."""

import resource
import subprocess


def used_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[object], **options) -> tuple[float, subprocess.CompletedProcess]:
    before = used_seconds()
    process = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    return used_seconds() - before, process
