"""The example notebooks in a real kernel, and what objects show there."""

import base64
import io
import os

import nbformat
from nbclient import NotebookClient
from PIL import Image

import weft
from common import EXAMPLES, FREE, HOPELESS, ROADS, InFolder

# Each kernel would warn that it cannot be debugged well.
os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"


def shown_by(notebook):
    NotebookClient(notebook, timeout=600).execute()
    return [output.data for cell in notebook.cells for output in cell.get("outputs", [])
            if "data" in output]


class Notebooks(InFolder):
    def test_the_level_shows_pictures_and_an_animation(self):
        shown = shown_by(nbformat.read(EXAMPLES / "level.ipynb", 4))
        self.assertTrue(any("image/png" in each for each in shown))
        page = next(each["text/html"] for each in shown if "image/gif" in each.get("text/html", ""))
        gif = Image.open(io.BytesIO(base64.b64decode(page.split("base64,")[1].rstrip('">'))))
        self.assertGreater(gif.n_frames, 10)

    def test_the_puzzle_shows_a_table(self):
        shown = shown_by(nbformat.read(EXAMPLES / "puzzle.ipynb", 4))
        self.assertTrue(any("<table>" in each.get("text/html", "") for each in shown))
        self.assertIn({"text/plain": "1"}, shown, "its answer is the only one")

    def test_a_long_run_shows_a_bar_and_interrupting_the_kernel_ends_it(self):
        cells = [f"import weft\nmodel = weft.Model({HOPELESS})", "model.generate(time_limit=600)"]
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        bars = []

        class Watcher(NotebookClient):
            def process_message(self, message, *others):
                if "<progress" in str(message["content"]) and not bars:
                    bars.append(message)
                    self.km.provisioner.process.send_signal(2)
                return super().process_message(message, *others)

        Watcher(notebook, timeout=300, allow_errors=True).execute()
        self.assertTrue(bars)
        self.assertEqual(notebook.cells[1].outputs[-1].ename, "KeyboardInterrupt")


class Showing(InFolder):
    def test_a_picture_is_neither_tiny_nor_huge(self):
        things = [weft.generate(FREE), weft.Model(ROADS).start(), weft.world(ROADS),
                  weft.generate(ROADS, size=(300, 200))]
        for thing in things:
            self.assertIn(max(Image.open(io.BytesIO(thing._repr_png_())).size), range(256, 2049))

    def test_a_table_keeps_text_as_text(self):
        answer = weft.solve({"variables": [{"names": "<b>", "shape": [1, 1], "values": ["<i>&"]}]})
        self.assertEqual(answer._repr_html_(), "<table><tr><th>&lt;b&gt;</th><td><table><tr>"
                         "<td>&lt;i&gt;&amp;</td></tr></table></td></tr></table>")

    def test_a_function_is_told_the_progress(self):
        shares = []
        weft.generate(ROADS, size=(700, 700), seed=1, progress=shares.append)
        self.assertLess(shares[0], 1)
        self.assertEqual(shares[-1], 1)
