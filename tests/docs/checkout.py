"""A scratch folder that looks like a built checkout, and a shell to type commands into."""

import os
import shutil
import subprocess
from pathlib import Path

from support import EXAMPLES, PATIENCE, WEFT, Case

BUILD = Path(WEFT).parent

# weft is built already, and `cc` must match its libraries, which may have sanitizers in them.
STAND_INS = {
    "dev": '#!/bin/sh\n[ "$1" = run ] && shift && exec weft "$@"\n',
    "bin/cc": '#!/bin/sh\nPATH=${PATH#*:} exec ${MANUAL_CC:-cc} "$@"\n',
}


class Checkout(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(EXAMPLES, "docs/examples")
        Path("build").symlink_to(BUILD)
        for name, script in STAND_INS.items():
            Path(self.write(name, script)).chmod(0o755)

    def shell(self, script, status=0):
        environment = os.environ | {
            "PATH": f"{Path('bin').resolve()}:{BUILD}:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": str(BUILD / "meson-uninstalled"),
            "LD_LIBRARY_PATH": str(BUILD / "frontends/api"),
            "PARALLEL_HOME": os.getcwd(),
        }
        run = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", script], env=environment,
                             stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                             stderr=subprocess.STDOUT, encoding="utf-8", timeout=PATIENCE)
        self.assertEqual(run.returncode, status, f"\n{script}\n{run.stdout[-3000:]}")
        return run.stdout
