"""The manual's recipes for GNU parallel, run as they are printed."""

import os
import re
import subprocess
from pathlib import Path

from support import EXAMPLES, PATIENCE, ROADS, WEFT, Case

MANUAL = (EXAMPLES.parent / "worlds.md").read_text("utf-8")
REGIONS, SEEDS = re.findall(r"```sh\n(parallel .*?)```", MANUAL, re.DOTALL)

# Stands in for weft. It notes each call, and at the third stops parallel and dies.
FLAKY = f"""#!/bin/sh
echo "$*" >>calls
if [ "$(wc -l <calls)" -eq 3 ]; then
    kill -TERM "$PARALLEL_PID"
    kill -KILL $$
fi
exec "{WEFT}" "$@"
"""


class FanningOut(Case):
    def setUp(self):
        super().setUp()
        self.write("roads.json", ROADS)
        Path(self.write("bin/weft", FLAKY)).chmod(0o755)

    def run_recipe(self, recipe, jobs):
        environment = os.environ | {"PATH": f"{Path('bin').resolve()}:{os.environ['PATH']}",
                                    "HOME": os.getcwd(), "PARALLEL": f"--jobs {jobs}"}
        return subprocess.run(["sh", "-c", recipe], env=environment, timeout=PATIENCE,
                              capture_output=True, text=True)

    def interrupt_and_resume(self, recipe, job_count):
        self.assertNotEqual(self.run_recipe(recipe, 1).returncode, 0)
        self.assertEqual(len(Path("calls").read_text().splitlines()), 3)
        resumed = self.run_recipe(recipe, 2)
        self.assertEqual(resumed.returncode, 0, resumed.stderr)
        calls = Path("calls").read_text().splitlines()
        self.assertEqual((len(calls), len(set(calls))), (job_count + 1, job_count))

    def test_regions_make_up_the_whole(self):
        self.interrupt_and_resume(REGIONS, 8)
        rows = [",".join(parts) for y in (0, 128) for parts in zip(*(
            Path(f"world/{x}_{y}.csv").read_text().splitlines() for x in range(-256, 256, 128)))]
        whole = self.weft("world", "roads.json", "--seed", 7, "--region", "-256,0,512x256",
                          "--to", "csv")
        self.assertEqual(rows, whole.stdout.splitlines())

    def test_seeds_give_the_maps_of_one_run(self):
        self.interrupt_and_resume(SEEDS, 4)
        self.weft("generate", "roads.json", "--seed", 0, "--maps", 100, "-o", "whole/{seed}.json")
        self.assertEqual({path.name: path.read_bytes() for path in Path("maps").iterdir()},
                         {path.name: path.read_bytes() for path in Path("whole").iterdir()})
