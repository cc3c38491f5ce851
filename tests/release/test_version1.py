"""Files and command lines of the first release. They must keep working, so add but never edit."""

import shutil
from pathlib import Path

from support import Case

KEPT = Path(__file__).resolve().parent / "version1"


class Version1(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(KEPT, ".", dirs_exist_ok=True)

    def each(self, pattern):
        paths = sorted(Path().glob(pattern))
        self.assertTrue(paths)
        return paths

    def test_models_accept_their_stored_maps_and_make_new_ones(self):
        for model in self.each("models/*.json"):
            with self.subTest(model=model):
                self.weft("generate", model, "--seed", 2, "-o", "new.json")
                for made in (f"maps/{model.name}", "new.json"):
                    self.assertEqual(self.weft("verify", model, made).stdout, "sound\n")

    def test_puzzles_have_their_stored_answers(self):
        for puzzle in self.each("puzzles/*"):
            with self.subTest(puzzle=puzzle):
                answer = Path(f"answers/{puzzle.name}.txt").read_text("utf-8")
                self.assertEqual(self.weft("solve", puzzle).stdout, answer)

    def test_command_lines_end_as_they_did(self):
        for line in Path("commands.txt").read_text("utf-8").splitlines()[1:]:
            status, *arguments = line.split()
            with self.subTest(line=line):
                self.weft(*arguments, status=int(status))
