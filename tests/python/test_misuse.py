"""Whatever Python does, the result is an exception or an answer, and never a crash."""

import copy
import gc
import os
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

import weft
from common import FREE, HOPELESS, ROADS, InFolder

LOOP = []
LOOP.append(LOOP)
ODD = [None, -1, 0, 2**31, 2**70, 1.5, float("nan"), "", "a\0b", "\udc80", "a", b"a", (), (1,),
       (1, 1), (-9, 2**40), (1, 1, 1, 1), ("a", "b"), [[]], [[1], [1, 2]], {}, {1: 2}, LOOP, object,
       np.zeros((0, 2)), np.zeros((2, 2)), np.full((2, 3), 9), np.zeros((2, 2, 9), np.uint8),
       Image.new("L", (0, 0)), slice(None), (slice(0, 2**62), slice(0, 2**62))]

PIGEONS = {"variables": [{"names": "p", "shape": [40], "min": 0, "max": 38}],
           "constraints": ["all(p[i] != p[j] for i in range(40) for j in range(i))"]}


class Misuse(InFolder):
    def test_odd_arguments_raise_ordinary_exceptions(self):
        model = weft.Model(FREE)
        level, world = model.generate(1), model.world(1)
        calls = [weft.generate, weft.solve, weft.check, weft.Predicate, model.start, model.verify,
                 model.world, level.step, level.reset, level.unpin, level.candidates, level.choose,
                 level.save, level.to_bytes, world.__getitem__,
                 lambda odd: level.pin(odd, "a"), lambda odd: level.pin((0, 0), odd),
                 lambda odd: level.choose((0, 0), odd), lambda odd: level.redo(odd, odd),
                 lambda odd: level.image(scale=odd), lambda odd: level.regions(tiles=odd),
                 lambda odd: world.region(odd, odd).cells, lambda odd: model.generate(order=odd),
                 lambda odd: weft.Model(FREE, constraints=weft.Predicate(bool, odd))]
        calls += [lambda odd, key=key: weft.generate(FREE, **{key: odd})
                  for key in ["size", "fill", "mask", "classes", "constraints", "redo", "sise"]]
        ordinary = (weft.Error, TypeError, ValueError, OverflowError, RecursionError)
        for index, call in enumerate(calls):
            for odd in ODD:
                with self.subTest(call=index, odd=odd):
                    try:
                        call(odd)
                    except ordinary as error:
                        self.assertTrue(str(error))
        self.assertTrue(model.verify(level.unpin().reset(1).solve()))

    def test_errors_have_the_built_in_kinds_too(self):
        self.assertRaisesRegex(OSError, "absent.json", weft.generate, "absent.json")
        self.assertRaisesRegex(ValueError, 'did you mean "size"', weft.generate, FREE, sise=(2, 2))
        self.assertRaises(weft.LimitError, weft.generate, FREE, size=(10**5, 10**5))
        self.assertRaises(ValueError, weft.generate(FREE).cells.fill, 0)

    def test_a_failed_save_leaves_nothing_and_spares_the_model(self):
        Path("roads.json").write_bytes(ROADS.read_bytes())
        level = weft.generate("roads.json")
        self.assertRaises(weft.InputError, level.save, "roads.json")
        self.assertRaises(weft.InputError, level.save, "map.png", scale=-1)
        self.assertEqual(os.listdir(), ["roads.json"])
        self.assertEqual(Path("roads.json").read_bytes(), ROADS.read_bytes())

    def test_objects_outlive_what_they_were_made_from(self):
        level = copy.copy(weft.Model(FREE, constraints=lambda here: here == "b").start())
        found = weft.solutions({"variables": [{"names": "x", "min": 1, "max": 9}],
                                "constraints": [lambda x: x % 4 == 0]})
        gc.collect()
        self.assertEqual(set(level.solve().names.flat), {"b"})
        self.assertCountEqual(found, [{"x": 4}, {"x": 8}])


class Threads(InFolder):
    def test_threads_share_a_model_and_a_world(self):
        model = weft.Model(ROADS, constraints=lambda here, east: not here == east == "house")
        world = weft.world(ROADS, seed=1)
        for work in [lambda k: model.generate(k).cells, lambda k: world[0:40, 9 * k:9 * k + 40]]:
            with ThreadPoolExecutor(4) as pool:
                np.testing.assert_array_equal(list(pool.map(work, range(8))),
                                              [work(k) for k in range(8)])

    def test_threads_that_fight_over_one_map_leave_it_sound(self):
        level = weft.generate(ROADS, size=(16, 16))
        moves = [level.solve, level.reset, level.undo, level.image, lambda: level.cells,
                 lambda: level.redo((2, 2), (9, 9)), lambda: level.step(99)]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda move: move(), random.Random(1).choices(moves, k=400)))
        self.assertTrue(level.model.verify(level.solve()))

    def test_another_thread_runs_and_can_cancel(self):
        level = weft.Model(HOPELESS).start(time_limit=600)
        threading.Timer(0.1, level.cancel).start()
        with self.assertRaises(weft.GaveUp) as caught:
            level.solve()
        self.assertEqual(caught.exception.limit, "cancelled")

    def test_ctrl_c_stops_every_long_call(self):
        calls = [lambda: weft.generate(HOPELESS, time_limit=600),
                 lambda: weft.Model(HOPELESS).start(time_limit=600).step(2**60),
                 lambda: weft.generate(FREE, constraints=lambda here: time.sleep(600)),
                 lambda: weft.world(ROADS).region((0, 0), (8000, 8000)).save("huge.txt"),
                 lambda: weft.count(PIGEONS)]
        self.addCleanup(signal.signal, signal.SIGINT,
                        signal.signal(signal.SIGINT, signal.default_int_handler))
        for call in calls:
            timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
            self.addCleanup(timer.cancel)
            timer.start()
            self.assertRaises(KeyboardInterrupt, call)
        self.assertEqual(os.listdir(), [])
