"""Sudoku, nonograms and Slitherlink: reading them as people have them, solving and inventing."""

import itertools
import random
import resource

from support import Case, pixels


def runs(line):
    return [len(list(group)) for filled, group in itertools.groupby(line) if filled == "#"]


def non_text(rows):
    lines = {"rows": rows, "columns": list(zip(*rows))}
    text = f'title "x"\nwidth {len(rows[0])}\nheight {len(rows)}\n'
    for key, each in lines.items():
        text += f"\n{key}\n" + "".join(",".join(map(str, runs(one))) + "\n" for one in each)
    return text


class Grids(Case):
    def solve(self, kind, text, *options, status=0):
        return self.weft("solve", "-", "--format", kind, *options, input=text, status=status).stdout

    def invent(self, kind, side, seed=1):
        return self.weft("invent", kind, "--size", f"{side}x{side}", "--seed", seed).stdout

    def test_an_invented_sudoku_is_unique_and_needs_each_clue(self):
        puzzle = self.invent("sudoku", 9).strip()
        answer = self.solve("sudoku", puzzle, "--unique").strip()
        self.assertTrue(all(clue in (".", digit) for clue, digit in zip(puzzle, answer)))
        for k in range(9):
            box = [answer[(k // 3 * 3 + y) * 9 + k % 3 * 3 + x] for y in range(3) for x in range(3)]
            for group in (answer[9 * k:9 * k + 9], answer[k::9], box):
                self.assertEqual("".join(sorted(group)), "123456789")
        fewer = [puzzle[:k] + "." + puzzle[k + 1:] for k in range(81) if puzzle[k] != "."]
        counts = self.solve("sudoku", "\n".join(fewer), "--count").split()
        self.assertGreater(min(map(int, counts)), 1)
        self.assertNotEqual(self.invent("sudoku", 9, seed=2).strip(), puzzle)

    def test_sudokus_of_every_size(self):
        self.assertEqual(self.solve("sudoku", "." * 16, "--count"), "288\n")
        for side in (4, 6, 12, 16):
            self.assertNotIn(".", self.solve("sudoku", self.invent("sudoku", side), "--unique"))
        row = self.solve("sudoku", (" ".join(["0"] * 25) + "\n") * 25).split()[:25]
        self.assertEqual(sorted(map(int, row)), list(range(1, 26)))

    def test_spellings_of_one_sudoku(self):
        line = self.invent("sudoku", 9).strip()
        rows = [line[k:k + 9] for k in range(0, 81, 9)]
        ruled = [" | ".join(" ".join(row[k:k + 3]) for k in (0, 3, 6)) for row in rows]
        for text in [f"\ufeff# a list\r\n{line.replace('.', '0')}:1:rating 3\r\n\r\n",
                     "Grid 01\n" + "\n".join(rows), "quizzes,solutions\n" + line + ",x",
                     "\n".join(ruled[:3] + ["------+-------+------"] + ruled[3:]),
                     "\n".join(f"│{row}│" for row in ruled), "\n".join(map(",".join, rows))]:
            self.assertEqual(self.solve("sudoku", text), self.solve("sudoku", line), text)

    def test_a_spreadsheet_leaves_blank_cells_empty(self):
        sudoku = self.invent("sudoku", 9).strip()
        for kind, rows in (("sudoku", [sudoku[k:k + 9] for k in range(0, 81, 9)]),
                           ("sudoku", ["1...", "....", "..2.", "...4"]),
                           ("slitherlink", ["2.2", "1.1", "2.2"]),
                           ("slitherlink", ["..33", ".1..", "...."]),
                           ("slitherlink", [".3.", "...", "..1"])):
            wanted = self.solve(kind, "\n".join(rows), "--all")
            for form, separator in (("{}", ","), ('"{}"', ";"), ("{}", "\t")):
                text = "".join(separator.join(form.format(cell.strip(".")) for cell in row) + "\r\n"
                               for row in rows)
                self.assertEqual(self.solve(kind, text, "--all"), wanted, text)

    def test_tabs_round_a_row_are_no_cells(self):
        for kind, rows in (("sudoku", ["1..4", "3.1.", "2..3", "4.2."]),
                           ("slitherlink", ["22", "22"])):
            wanted = self.solve(kind, "\n".join(rows), "--all")
            for form in ("\t{}\n", "{}\t\n"):
                self.assertEqual(self.solve(kind, "".join(map(form.format, rows)), "--all"), wanted)

    def test_empty_cells_between_tabs_are_not_skipped_among_dots(self):
        self.refuses(["solve", self.write("mixed.loopy", "2\t\t2\n1\t.\t1\n2\t\t2\n")], "two tabs")

    def test_an_invented_puzzle_is_saved_under_its_own_extension(self):
        for kind, name in (("sudoku", "new.sdk"), ("slitherlink", "new.LOOPY")):
            self.weft("invent", kind, "--size", "4x4", "--seed", 1, "-o", name)
            self.assertEqual(self.weft("solve", name, "--count").stdout, "1\n")
        self.refuses(["invent", "sudoku", "-o", "new.tmx"], "extension of new.tmx", "json or png")

    def test_there_may_be_more_pictures_than_open_files(self):
        self.weft("solve", self.write("empty.sdk", "." * 16), "--solutions", 50, "-o", "{n}.png",
                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (20, 20)))
        self.assertEqual(len(self.files()), 51)

    def test_empty_fields_are_layout_where_blanks_are_marked(self):
        self.assertEqual(self.solve("sudoku", "1,0,,0,0\n0,0,,0,2\n,,,,\n0,0,,3,0\n0,0,,0,4"),
                         self.solve("sudoku", "1......2..3....4"))

    def test_a_list_keeps_its_order_on_any_number_of_threads(self):
        lines = [self.invent("sudoku", 6, seed) for seed in range(5)] + ["11" + "." * 34 + "\n"]
        text = "".join(random.Random(1).choices(lines, k=300))
        answers = self.solve("sudoku", text, "--threads", 1, status=1)
        self.assertEqual([line == "impossible" for line in answers.splitlines()],
                         [line.startswith("11") for line in text.splitlines()])
        self.assertEqual(self.solve("sudoku", text, "--threads", 4, status=1), answers)

    def test_nonograms_have_the_solutions_of_brute_force(self):
        pictures = [[bits[:3], bits[3:6], bits[6:]]
                    for bits in map("".join, itertools.product("#.", repeat=9))]
        texts = list(map(non_text, pictures))
        counts = self.solve("nonogram", "====\n".join(texts), "--count").split()
        self.assertEqual(list(map(int, counts)), list(map(texts.count, texts)))
        self.assertEqual(self.solve("nonogram", non_text(["##.", "...", "#.#"])), "##.\n...\n#.#\n")

    def test_slitherlink_counts_single_loops(self):
        self.assertEqual(self.solve("slitherlink", "2x2t0:d\n3x3t0:i\n\n....\n....\n....\n....",
                                    "--count"), "13\n213\n9349\n")
        self.assertEqual(self.solve("slitherlink", "1 3\n3 - 3\n"), "###\n")
        self.solve("slitherlink", "4.4", status=1)

    def test_an_invented_slitherlink_is_unique(self):
        puzzle = self.invent("slitherlink", 7)
        self.assertLess(sum(map(str.isdigit, puzzle.split(":")[1])), 35)
        self.assertRegex(self.solve("slitherlink", puzzle, "--unique"), r"\A([#.]{7}\n){7}\Z")

    def test_pictures_show_the_answer(self):
        self.solve("nonogram", non_text(["#.", "##"]), "-o", "a.png")
        rows = pixels("a.png")
        self.assertEqual([[rows[y][x] == rows[0][0] for x in (80, 120)] for y in (80, 120)],
                         [[False, True], [False, False]])
        self.solve("sudoku", "." * 16, "--solutions", 2, "-o", "{n}.png")
        self.assertNotEqual(pixels("1.png"), pixels("2.png"))

    def test_bad_files_name_their_line(self):
        for kind, text, phrase in [("sudoku", "#\n" + "." * 80, "line 2: 80 cells"),
                                   ("sudoku", "1234\n....\n", "2 of its 4 rows"),
                                   ("sudoku", "12.5\n....\n....\n....", "too large"),
                                   ("sudoku", "# nothing\n", "no puzzle"),
                                   ("nonogram", "width 2\nheight 1\nrows\n1,1\n", "do not fit"),
                                   ("nonogram", "width 2\nheight 1\nrows\n1a\n", "colours"),
                                   ("nonogram", "width 99999\n", "from 1 to"),
                                   ("slitherlink", "2x2t1:d", "square"),
                                   ("slitherlink", "2x2t0:c", "3 cells")]:
            self.refuses(["solve", self.write("p.txt", text), "--format", kind], "p.txt", phrase)
        self.refuses(["solve", "p.txt"], "format")
