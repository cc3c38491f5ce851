"""weft batch: the jobs of a classic samples.xml."""

import os
from pathlib import Path

from support import COLORS, Case, json_lines, pixels, windows

CAVE = '<overlapping name="Cave" N="2" symmetry="1" size="10" periodic="True" screenshots="1"/>'
RAILS = '<simpletiled name="Rails" width="5" height="4"/>'
ODD_CHECKERS = '<overlapping name="Checks" N="2" size="5" periodic="True" screenshots="1"/>'
ABSENT = '<overlapping name="Absent"/>'


class Batch(Case):
    def setUp(self):
        super().setUp()
        self.draw("set/samples/Cave.png")
        self.draw("set/samples/Checks.png", [".#", "#."])
        self.write_tileset("set/tilesets/Rails")

    def jobs(self, *jobs):
        self.write("set/samples.xml", "<samples>\n" + "\n".join(jobs) + "\n</samples>")
        return ["batch", "set/samples.xml", "--seed", 7]

    def test_jobs_are_written_under_their_numbers_names_and_seeds(self):
        self.weft(*self.jobs(CAVE, RAILS), "-o", "out/maps")
        self.assertEqual(sorted(os.listdir("out/maps")), [
            "1-Cave-7.png", "2-Rails-7.png", "2-Rails-7.txt", "2-Rails-8.png", "2-Rails-8.txt"])
        self.assertLessEqual(windows(pixels("out/maps/1-Cave-7.png"), 2, wrap=True),
                             windows(pixels("set/samples/Cave.png"), 2, wrap=True))
        self.assertRegex(Path("out/maps/2-Rails-7.txt").read_text(),
                         r"\A(((empty 0|line [01]), ){5}\n){4}\Z")

    def test_without_a_folder_nothing_is_written(self):
        command = self.jobs(CAVE, RAILS)
        before = self.files()
        run = self.weft(*command)
        self.assertEqual((run.stdout, run.stderr, self.files()), ("", "", before))

    def test_one_job_gives_the_maps_that_it_gives_among_others(self):
        self.weft(*self.jobs(RAILS, CAVE), "--maps", 3, "-o", "all")
        self.weft(*self.jobs(ABSENT, CAVE), "--maps", 3, "-o", "one", "--only", 2)
        self.assertEqual(sorted(os.listdir("one")), [f"2-Cave-{seed}.png" for seed in (7, 8, 9)])
        for name in os.listdir("one"):
            self.assertEqual(pixels(f"one/{name}"), pixels(f"all/{name}"))

    def test_all_jobs_are_tried_and_the_highest_status_is_returned(self):
        run = self.weft(*self.jobs(ODD_CHECKERS, CAVE), "-o", "a", status=1)
        self.assertIn("job 1 (Checks), seed 7: impossible", run.stderr)
        self.assertEqual(os.listdir("a"), ["2-Cave-7.png"])
        run = self.weft(*self.jobs(ABSENT, ODD_CHECKERS, CAVE), "-o", "b", status=2)
        self.assertIn("Absent.png", run.stderr)
        self.assertIn("job 2 (Checks)", run.stderr)
        self.assertEqual(os.listdir("b"), ["3-Cave-7.png"])

    def test_a_limit_leaves_a_blended_picture_and_counts_as_solved(self):
        for limit in (1, 3):
            with self.subTest(limit=limit):
                job = f'<overlapping name="Cave" size="30" limit="{limit}" screenshots="1"/>'
                run = self.weft(*self.jobs(job), "-o", ".", "--stats")
                self.assertEqual([(line["outcome"], line["decisions"])
                                  for line in json_lines(run.stderr)], [("unfinished", limit)])
                self.assertTrue(set(sum(pixels("1-Cave-7.png"), [])) - set(COLORS.values()))

    def test_a_limit_below_one_is_no_limit(self):
        jobs = [CAVE.replace("/>", f' limit="{limit}"/>') for limit in (0, -1)]
        run = self.weft(*self.jobs(*jobs), "--stats")
        self.assertEqual([line["outcome"] for line in json_lines(run.stderr)], ["solved"] * 2)

    def test_a_heuristic_is_an_order_that_the_option_overrides(self):
        scanline = CAVE.replace("/>", ' heuristic="Scanline"/>')
        pictures = []
        for job, options in [(scanline, []), (CAVE, ["--order", "scanline"]),
                             (CAVE, []), (scanline, ["--order", "entropy"])]:
            self.weft(*self.jobs(job), "-o", ".", *options)
            pictures.append(pixels("1-Cave-7.png"))
        self.assertEqual(pictures[0], pictures[1])
        self.assertEqual(pictures[2], pictures[3])
        self.assertNotEqual(pictures[0], pictures[2])

    def test_stats_name_the_job(self):
        self.weft(*self.jobs(CAVE, RAILS), "--size", "6x7", "--stats=log")
        self.assertEqual([(line["job"], line["name"], line["seed"], line["size"])
                          for line in json_lines(Path("log").read_text())],
                         [(1, "Cave", "7", [6, 7]), (2, "Rails", "7", [6, 7]),
                          (2, "Rails", "8", [6, 7])])

    def test_maps_stay_in_the_folder_whatever_the_name(self):
        self.weft(*self.jobs(CAVE.replace("Cave", "../samples/Cave")), "-o", "out")
        self.assertEqual(os.listdir("out"), ["1-.._samples_Cave-7.png"])

    def test_stats_never_replace_an_input_of_any_job(self):
        for name in ("set/samples.xml", "set/samples/Cave.png"):
            self.refuses([*self.jobs(RAILS, CAVE, RAILS), f"--stats={name}"], "is an input")

    def test_bad_requests(self):
        self.refuses([*self.jobs(CAVE), "--only", 2], "no job 2")
        self.refuses([*self.jobs(CAVE), "-o", "a", "-o", "b"], "one folder")
        self.refuses(self.jobs("<overlapping"), "samples.xml")
        self.refuses(self.jobs(CAVE.replace('"10"', '"ten"')), "samples.xml", "ten")
        self.refuses(["batch", "absent.xml"], "absent.xml")
