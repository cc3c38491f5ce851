"""weft check: each kind of finding, and silence about sound rules."""

from PIL import Image

from support import EXAMPLES, ROADS, TILESET, Case, pixels


class Check(Case):
    def check(self, model, status=0):
        return self.weft("check", self.write("m.json", model), status=status).stdout

    def test_the_examples_have_no_faults_and_some_no_warnings(self):
        for path in sorted(EXAMPLES.glob("*.json")):
            report = self.weft("check", path).stdout
            if path.stem in ("meadow", "island", "roads", "towers", "pipes"):
                self.assertIn("warnings: 0", report)

    def test_a_misspelt_socket_is_named_with_its_tile_and_side(self):
        typo = {"name": "gate", "sockets": ["grass", "raod", "grass", "grass"]}
        report = self.check(ROADS | {"tiles": ROADS["tiles"] + [typo]}, 1)
        self.assertIn('tile "gate": its east socket "raod" has no partner', report)
        self.assertIn('did you mean it to meet "road"?', report)
        self.assertIn('tile "gate" can appear only near', report)
        self.weft("check", "m.json", "-o", "bad.png", status=1)
        self.weft("check", self.write("roads.json", ROADS), "-o", "good.png")
        red = [(255, 107, 94) in sum(pixels(name), []) for name in ("bad.png", "good.png")]
        self.assertEqual(red, [True, False])

    def test_a_tile_that_can_never_appear(self):
        report = self.check(ROADS | {"tiles": ROADS["tiles"] + [
            {"name": "well", "sockets": ["x", "y", "z", "w"]}]}, 1)
        self.assertIn('tile "well" can never appear on a 12x8 map', report)
        self.assertNotIn('"field"', report)

    def test_missing_corners_are_listed(self):
        tiles = [{"name": name, "corners": list(name), "rotate": True}
                 for name in ("aaaa", "baaa", "bbaa", "bbba", "bbbb")]
        self.assertIn("[b a b a], [a b a b]", self.check({"tiles": tiles}))
        tiles.append({"name": "cross", "corners": list("abab"), "rotate": True})
        self.assertIn("warnings: 0", self.check({"tiles": tiles}))

    def test_art_that_contradicts_its_sockets(self):
        tiles = [tile | {"image": self.draw(f"{tile['name']}.png", rows)} for tile, rows in zip(
            ROADS["tiles"], (["..."] * 3, [".#."] * 3, [".#.", ".##", "..."]))]
        self.assertIn("warnings: 0", self.check({"tiles": tiles}))
        with Image.open("line.png") as line:
            line.rotate(90).save("line.png")
        self.assertIn('tile "line": the art along its', self.check({"tiles": tiles}))

    def test_a_symmetry_letter_that_contradicts_the_art(self):
        self.write_tileset("Set")
        self.assertNotIn("symmetry", self.weft("check", "Set.xml").stdout)
        self.draw("Set/line.png", [".#.", ".##", "..."])
        self.write("Set.xml", TILESET)
        self.assertIn('tile "line": its symmetry says', self.weft("check", "Set.xml").stdout)

    def test_rules_that_forbid_nothing(self):
        self.write("s.txt", "aabba\naabba\nbbaab\nbbaab\n")
        self.assertIn("--pattern 2", self.weft("check", "s.txt", "--neighbors", 4).stdout)
        self.assertIn("--pattern 2", self.weft("check", "s.txt", "--pattern", 1).stdout)
        self.assertNotIn("forbid nothing", self.weft("check", "s.txt").stdout)

    def test_constraints_that_contradict_each_other(self):
        self.assertIn("cell [1, 1]", self.check(ROADS | {"constraints": [
            {"type": kind, "at": [1, 1], "tiles": "field"} for kind in ("pin", "ban")]}, 1))
