"""Maps from each kind of source, and what can be done with them."""

import io
import json
import pickle
from pathlib import Path

import numpy as np
from PIL import Image

import weft
from common import CAVE, DUNGEON, EXAMPLES, FREE, HOPELESS, ROADS, InFolder, run_weft
from numpy.testing import assert_array_equal


def windows(grid, side):
    return {window.tobytes() for row in np.lib.stride_tricks.sliding_window_view(grid, (side, side))
            for window in row}


class LikeTheCommandLine(InFolder):
    def test_every_format_has_the_same_bytes(self):
        level = weft.generate(DUNGEON, seed=5)
        for extension in ["json", "csv", "txt", "png", "gif", "tmx", "tmj"]:
            with self.subTest(extension):
                level.save(Path("ours", "map." + extension))
                run_weft("generate", DUNGEON, "--seed=5",
                         "-o", "theirs/map." + extension)
                self.assertEqual(Path("ours/map." + extension).read_bytes(),
                                 Path("theirs/map." + extension).read_bytes())

    def test_cells_names_and_walks_are_those_of_the_file(self):
        level = weft.generate(str(DUNGEON), seed=2**64 - 1)
        written = json.loads(run_weft("generate", DUNGEON, "--to=json",
                                      "--seed", 2**64 - 1))
        assert_array_equal(level.cells, written["cells"])
        self.assertEqual(level.names[3, 7], written["palette"][written["cells"][3][7]]["name"])
        self.assertEqual(level.walks, [list(map(tuple, walk)) for walk in written["walks"]])
        self.assertTrue(level.walks)
        self.assertEqual((level.stats["outcome"], level.stats["seed"]), ("solved", 2**64 - 1))

    def test_a_drawing_with_options(self):
        Path("cave.txt").write_text(CAVE.replace(" ", ""))
        level = weft.generate(CAVE, size=(30, 12), seed=1, symmetry=2, connected=".", resemble=True,
                              effort=0.1)
        self.assertEqual(str(level) + "\n", run_weft(
            "generate", "cave.txt", "--size=30x12", "--seed=1", "--symmetry=2", "--connected=.",
            "--resemble", "--effort=0.1").decode())
        self.assertEqual(set(level.regions(tiles=".")[level.names == "."]),
                         {level.regions(tiles=".").max()})

    def test_a_picture_as_an_image_an_array_or_a_dict_s_file(self):
        wall = np.array([list(row) for row in CAVE.split()]) == "#"
        pixels = np.where(wall[..., None], [40, 40, 60], [230, 220, 200]).astype(np.uint8)
        image = Image.fromarray(pixels)
        image.save("cave.png")
        expected = Image.open(io.BytesIO(run_weft("generate", "cave.png", "--seed=3", "--to=png")))
        for source in [image, pixels, image.convert("P", palette=Image.ADAPTIVE),
                       {"sample": {"file": image}}, {"sample": {"file": [Path("cave.png")]}}]:
            assert_array_equal(weft.generate(source, seed=3).image(), expected.convert("RGBA"))

    def test_a_world_slices_like_an_array(self):
        world = weft.world(ROADS, seed=4)
        whole = np.array(json.loads(run_weft("world", ROADS, "--seed=4", "--region=-20,-10,50x40",
                                             "--to=json"))["cells"])
        assert_array_equal(world[-10:30, -20:30], whole)
        assert_array_equal(world[-5:20:3, 9:-12:-2], whole[5:30:3, 29:8:-2])
        assert_array_equal(world[2, -20:30], whole[12])
        self.assertEqual(world[-1, -1], whole[9, 19])
        self.assertEqual(world[3:3, 0:5].shape, (0, 5))
        region = world.region((-20, -10), (50, 40))
        region.save("region.json")
        assert_array_equal(json.loads(Path("region.json").read_text())["cells"], region)


class Sources(InFolder):
    def test_an_array_of_numbers_gives_maps_of_those_numbers(self):
        sample = np.where(np.array([list(row) for row in CAVE.split()]) == "#", 7, 2)
        cells = weft.generate(sample, size=(20, 9), seed=1).cells
        self.assertEqual(cells.shape, (9, 20))
        self.assertLessEqual(windows(cells, 2), windows(sample.astype(np.int32), 2))
        self.assertTrue(weft.check(sample))

    def test_an_array_of_names_and_a_list_of_rows(self):
        names = weft.generate(np.array([["sea", "sand", "land", "land"]] * 3), size=(4, 5)).names
        self.assertLessEqual(set(names.flat), {"sea", "sand", "land"})
        self.assertEqual(set(str(weft.generate(CAVE.split(), seed=1))), set("#.\n"))

    def test_an_array_of_cubes(self):
        sample = np.zeros((3, 4, 5), int)
        sample[0] = 1
        level = weft.generate(sample, size=(6, 5, 3), seed=1)
        self.assertEqual(level.cells.shape, (3, 5, 6))
        self.assertTrue((np.diff(level.cells, axis=0) <= 0).all())

    def test_a_model_is_left_as_it_was_and_can_be_added_to(self):
        source = {**FREE, "constraints": [{"type": "pin", "at": (0, 0), "tiles": "a"}]}
        model = weft.Model(source, constraints={"type": "pin", "at": np.arange(2), "tiles": "b"})
        larger = weft.Model(model, size=(4, 4), constraints=[{"type": "ban", "tiles": "c"}])
        self.assertEqual(larger.generate().names[:2, 0].tolist(), ["a", "b"])
        self.assertNotIn("c", larger.generate().names)
        self.assertEqual(len(source["constraints"]), 1)
        for same in [pickle.loads(pickle.dumps(model)), weft.Model(model.pack())]:
            assert_array_equal(same.generate(1), model.generate(1))

    def test_a_fill_keeps_what_is_painted(self):
        for path in [ROADS, EXAMPLES / "layers.json"]:
            first = weft.generate(path, size=(12, 10), seed=1)
            cells, names = first.cells.copy(), first.names
            cells[:, 6:], names[:, 6:] = -1, ""
            filled = weft.generate(path, fill=cells, seed=2)
            assert_array_equal(filled.cells[:, :6], cells[:, :6])
            self.assertTrue((filled.cells != first.cells).any())
            assert_array_equal(weft.generate(path, fill=names).names[:, :6], names[:, :6])
            redone = weft.generate(path, fill=first, redo=[{"at": (6, 0), "size": (6, 10)}])
            assert_array_equal(redone.cells[:, :6], cells[:, :6])

    def test_a_mask_leaves_holes(self):
        kept = np.tri(5, 7, dtype=bool)
        for level in [weft.generate({"tiles": FREE["tiles"]}, mask=kept),
                      weft.generate({"tiles": FREE["tiles"], "mask": kept})]:
            assert_array_equal(level.cells >= 0, kept)
            assert_array_equal(level.names != "", kept)

    def test_preferences_lower_the_cost(self):
        level = weft.generate(FREE, size=(8, 8), seed=1,
                              preferences={"type": "fewer", "tiles": "a"})
        self.assertNotIn("a", level.names)
        self.assertEqual(level.cost, 0)


class Steering(InFolder):
    def setUp(self):
        super().setUp()
        self.model = weft.Model(ROADS, size=(16, 12))

    def test_steps_give_the_same_map(self):
        level, shares = self.model.start(3), []
        self.assertTrue((level.cells == -1).all())
        while level.step(200):
            shares.append(level.progress)
        self.assertGreater(len(set(shares)), 3)
        self.assertTrue(level.solved)
        assert_array_equal(level, self.model.generate(3))
        assert_array_equal(level.reset(4).solve(), self.model.generate(4))

    def test_choosing_and_undoing(self):
        level = self.model.start(1)
        house = next(tile for tile in level.palette if tile == "house")
        level.choose((4, -2), house)
        self.assertEqual(level.cells[10, 4], house.number)
        self.assertEqual((level.candidates((4, 10))[house.number], level.entropy[10, 4]), (1, 0))
        self.assertTrue(level.undo())
        level.propagate()
        self.assertEqual(level.cells[10, 4], -1)

    def test_a_finished_map_is_mended_after_a_pin_or_a_redo(self):
        level = self.model.generate(1)
        self.assertEqual(level.pin((3, 4), "house").names[4, 3], "house")
        before = level.cells
        level.redo((8, 0), (8, 12))
        assert_array_equal(level.cells[:, :5], before[:, :5])
        self.assertTrue((level.cells != before).any())
        self.assertTrue(self.model.verify(level))
        self.assertFalse(level.redo((0, 0), (4, 4), solve=False).solved)

    def test_a_refused_pin_changes_nothing(self):
        level = weft.generate(FREE, constraints={"type": "ban", "tiles": "a"})
        before = level.cells
        self.assertRaises(weft.Refused, level.pin, (0, 0), "a")
        self.assertTrue(level.solved)
        assert_array_equal(level.cells, before)


class Judging(InFolder):
    def test_verify_takes_a_map_an_array_or_a_file(self):
        level = weft.generate(ROADS, size=(9, 7), seed=1)
        level.save("good.csv")
        for good in [level, level.cells, level.cells.tolist(), "good.csv"]:
            self.assertTrue(weft.verify(ROADS, good))
        report = weft.verify(ROADS, level.cells, constraints={"type": "ban", "at": [2, 3],
                                                              "tiles": level.names[3, 2]})
        self.assertEqual((bool(report), report["cell"]), (False, [2, 3]))

    def test_check_names_a_stranded_tile(self):
        odd = {"name": "odd", "sockets": ["x", "y", "x", "x"]}
        report = weft.check({"tiles": [*FREE["tiles"], odd]})
        self.assertIn("odd", [finding.get("tile") for finding in report.findings])
        self.assertIn("odd", str(report))

    def test_impossible_carries_the_clash(self):
        pins = [{"type": "pin", "at": [1, 1], "tiles": name} for name in "ab"]
        with self.assertRaises(weft.Impossible) as caught:
            weft.generate(FREE, constraints=[{"type": "pin", "at": [0, 0], "tiles": "c"}, *pins])
        for failure in [caught.exception, pickle.loads(pickle.dumps(caught.exception))]:
            self.assertEqual([member["constraint"] for member in failure.clash],
                             ["options.constraints[1] (pin)", "options.constraints[2] (pin)"])
            self.assertIn((1, 1), failure.marks)

    def test_giving_up_names_its_limit(self):
        with self.assertRaises(weft.GaveUp) as caught:
            weft.generate(HOPELESS, work_limit=100_000)
        self.assertEqual(caught.exception.limit, "work")
        self.assertFalse(caught.exception.map.solved)
