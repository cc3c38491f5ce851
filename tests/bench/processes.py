"""Running any program and reading the processor time that it took."""

import os
import resource
import signal
import subprocess
from pathlib import Path


def used_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[object], **options) -> tuple[float, subprocess.CompletedProcess]:
    before = used_seconds()
    process = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    return used_seconds() - before, process


def running_seconds(process: subprocess.Popen) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def interrupted_after(seconds: float, command: list[object]) -> tuple[float, str]:
    """Sends Ctrl-C after that much processor time. Returns the time taken and all output."""
    before = used_seconds()
    with subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        while running_seconds(process) < seconds:
            try:
                output = process.communicate(timeout=0.02)[0]
                break
            except subprocess.TimeoutExpired:
                pass
        else:
            process.send_signal(signal.SIGINT)
            output = process.communicate()[0]
    return used_seconds() - before, output
