"""Each command that has threads gives the same output and files with one as with several."""

import shutil

from support import EXAMPLES, Case, dominoes


class Commands(Case):
    def agree(self, *arguments, status=0):
        results = []
        for threads in (1, 4):
            shutil.rmtree("out", ignore_errors=True)
            run = self.weft(*arguments, "--threads", threads, status=status)
            results.append((run.stdout, run.stderr, self.files()))
        self.assertEqual(results[0], results[1])
        self.assertTrue(any(results[0]))

    def test_maps(self):
        self.agree("generate", EXAMPLES / "constraints/locks.json", "--seed", 1, "--maps", 12,
                   "--walks", "--to", "json", "-o", "out/{seed}.png")

    def test_maps_that_fail(self):
        self.agree("generate", self.write("odd.json", dominoes(3)), "--seed", 1, "--maps", 8,
                   "--partial", "out/{seed}.json", status=1)

    def test_a_batch(self):
        self.agree("batch", EXAMPLES / "classic/samples.xml", "--seed", 1, "--maps", 6, "-o", "out")

    def test_a_list_of_puzzles(self):
        lines = [self.weft("invent", "sudoku", "--seed", seed).stdout for seed in (1, 2)]
        self.agree("solve", self.write("list.sdk", "".join(lines * 100)), "--unique")

    def test_a_world_that_is_streamed_and_one_that_is_kept(self):
        for output in ("out/wide.csv", "out/wide.tmj"):
            self.agree("world", EXAMPLES / "roads.json", "--seed", 1, "--block-size", 16,
                       "--region", "-50,-9,200x70", "-o", output)
