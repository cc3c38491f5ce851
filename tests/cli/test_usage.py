"""Help, the version, and command lines that make no sense."""

import re
import shlex
import shutil
from pathlib import Path

from support import EXAMPLES, ROADS, Case

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "command-line.md"


class Usage(Case):
    def setUp(self):
        super().setUp()
        self.write("roads.json", ROADS)

    def test_version(self):
        self.assertRegex(self.weft("--version").stdout, r"\Aweft \d+\.\d+\.\d+\n\Z")

    def test_ways_to_ask_for_help(self):
        text = self.weft("--help").stdout
        self.assertEqual(self.weft("-h").stdout, text)
        self.assertEqual(self.weft("help").stdout, text)
        self.assertEqual(self.weft(status=2).stderr, text)
        self.assertLessEqual(max(map(len, text.splitlines())), 80)

    def test_a_command_has_its_own_help(self):
        text = self.weft("batch", "--help").stdout
        self.assertEqual(self.weft("help", "batch").stdout, text)
        self.assertIn("--only", text)
        self.assertNotIn("--only", self.weft("generate", "--help").stdout)

    def test_the_examples_in_the_help_run(self):
        shutil.copytree(EXAMPLES / "meadow", ".", dirs_exist_ok=True)
        shutil.copy(EXAMPLES / "puzzles" / "akari.json", ".")
        shutil.copy(EXAMPLES / "puzzles" / "instances" / "akari.json", "monday.json")
        self.draw("cave.png")
        self.write("sudoku.sdk", "1.3..4.2.1.34.2.")
        self.weft("generate", "roads.json", "-o", "map.json")
        self.write_tileset("castle")
        self.draw("samples/Cave.png")
        self.write("samples.xml", "<samples>" + '<overlapping name="Cave" size="8"/>' * 3
                   + "</samples>")
        examples = self.weft("--help").stdout.split("Examples:\n")[1].split("\n\n")[0]
        self.assertGreater(len(examples.splitlines()), 3)
        for example in examples.splitlines():
            with self.subTest(example):
                self.weft(*shlex.split(example)[1:])

    def test_the_manual_has_every_option(self):
        documented = set(re.findall(r"--[a-z-]+", MANUAL.read_text("utf-8")))
        self.assertEqual(set(re.findall(r"--[a-z-]+", self.weft("--help").stdout)) - documented,
                         set())

    def test_misspellings_get_a_suggestion(self):
        self.refuses(["genrate", "roads.json"], '"genrate"', 'did you mean "generate"')
        for typed, meant in [("--sed", "--seed"), ("-seed", "--seed"), ("--SIZE", "--size"),
                             ("--neighbours", "--neighbors"), ("--time_limit=3", "--time-limit")]:
            self.refuses(["generate", "roads.json", typed], f'did you mean "{meant}"')
        self.refuses(["generate", "roads.json", "--to", "jsno"], 'did you mean "json"')

    def test_nonsense_gets_no_suggestion(self):
        self.assertNotIn("did you mean", self.weft("generate", "--qqq", status=2).stderr)

    def test_missing_and_extra_arguments(self):
        self.refuses(["generate"], "input is missing")
        self.refuses(["--seed", "1"], "command is missing")
        self.refuses(["generate", "roads.json", "roads.png"], "one input", "roads.png")
        self.refuses(["generate", "roads.json", "--seed"], "--seed needs a value")
        self.refuses(["generate", "roads.json", "-o", "--seed", "1"], "-o needs a value")
        self.refuses(["generate", "roads.json", "--stats="], "--stats needs a value")
        self.refuses(["--version=2"], "takes no value")
        self.refuses(["generate", "roads.json", "--only", "1"], "not an option of generate")
        self.refuses(["batch", "samples.xml", "--to", "png"], "not an option of batch")

    def test_bad_values_name_the_option_and_the_value(self):
        bad = {
            "--size": ["8", "8x", "x8", "0x8", "-8x8", "8x8x8x8", "8.5x8", "4294967297x1"],
            "--seed": ["-1", "1.5", "seven", " 7", str(2**64)],
            "--maps": ["0", "-1", str(2**32)],
            "--scale": ["0", "257", "2x"],
            "--time-limit": ["0", "-1", "nan", "inf", "1,5", "2s"],
            "--threads": ["0", "many"],
            "--pattern": ["0", "99"],
            "--neighbors": ["5"],
            "--wrap": ["z"],
            "--ground": ["maybe"],
            "--order": ["random"],
            "--recovery": ["hope"],
            "--propagation": ["none"],
        }
        for option, values in bad.items():
            for value in values:
                self.refuses(["generate", "roads.json", f"{option}={value}"], option, f'"{value}"')

    def test_spellings_of_one_command_line(self):
        self.write("-odd.json", ROADS)
        expected = self.weft("generate", "roads.json", "--seed", 3, "--size", "9x4").stdout
        for line in ["generate --seed=3 --size=9X4 roads.json",
                     "--seed 1 generate roads.json --size 9x4x1 --seed 003 --order Entropy",
                     "generate --seed 3 --size 9x4 -- -odd.json"]:
            self.assertEqual(self.weft(*line.split()).stdout, expected, line)
