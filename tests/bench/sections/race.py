"""The report of a program that races weft against another solver."""

import subprocess

TITLE = "Against another solver"
NEEDS = ["classic", "race"]


def report(options):
    command = [options.race.resolve(), options.weft.resolve(), options.classic / "samples.xml"]
    race = subprocess.run(command, capture_output=True, text=True, check=True)
    return ["```", race.stdout.rstrip(), "```"]
