"""weft as a process: on a terminal, in a pipeline, and under signals."""

import os
import pty
import select
import signal
import termios
from subprocess import PIPE

from support import ENDLESS, PATIENCE, ROADS, Case


class Process(Case):
    def setUp(self):
        super().setUp()
        self.write("roads.json", ROADS)
        self.endless = ["generate", self.write("hard.json", ENDLESS), "--time-limit", PATIENCE]

    def start_on_terminal(self, *arguments, columns=80):
        self.screen, terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        termios.tcsetwinsize(terminal, (24, columns))
        process = self.start(*arguments, stdout=terminal, stderr=terminal)
        os.close(terminal)
        return process

    def read_screen(self, until=None):
        shown = b""
        while not (until and until in shown):
            self.assertTrue(select.select([self.screen], [], [], PATIENCE)[0], shown)
            try:
                more = os.read(self.screen, 4096)
            except OSError:  # how Linux says that the other end is closed
                break
            if not more:
                break
            shown += more
        return shown.decode()

    def test_a_long_run_shows_a_bar_that_fits_and_then_wipes_it(self):
        process = self.start_on_terminal(*self.endless, "--seed", 1, columns=44)
        shown = self.read_screen(until=b"]")
        process.send_signal(signal.SIGINT)
        shown += self.read_screen()
        self.assertRegex(shown, r"\A(\r[ \d]{3}% \[#* *\] map.*?)+\r +\rweft: interrupted\r\n\Z")
        self.assertLess(max(map(len, shown.split("\r"))), 44)

    def test_no_bar_off_a_terminal(self):
        run = self.weft(*self.endless, "--time-limit", 0.7, status=3, encoding=None)
        self.assertNotIn(b"\r", run.stderr)

    def test_no_picture_is_sent_to_a_terminal(self):
        process = self.start_on_terminal("generate", "roads.json", "--to", "png")
        self.assertIn("is a terminal", self.read_screen())
        self.assertEqual(process.wait(PATIENCE), 2)

    def test_a_signal_during_the_search_leaves_no_file(self):
        before = self.files()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            process = self.start(*self.endless, "-o", "a.png", "--stats=log", stderr=PIPE)
            self.assertIn(b"seed", process.stderr.readline())
            process.send_signal(number)
            self.assertEqual(process.wait(PATIENCE), -number)
            self.assertEqual(process.stderr.read(), b"weft: interrupted\n")
            self.assertEqual(self.files(), before)

    def test_ctrl_c_during_a_long_write_keeps_the_old_file(self):
        self.write("a.png", "old")
        before = self.files()
        process = self.start("generate", self.draw("cave.png"), "--seed", 1, "--size", "200x200",
                             "--scale", 256, "-o", "a.png", stderr=PIPE)
        self.wait_for_draft(process)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), -signal.SIGINT)
        self.assertEqual(process.stderr.read(), b"weft: interrupted\n")
        os.remove("cave.png")
        self.assertEqual(self.files(), before)

    def test_an_ignored_signal_stays_ignored(self):
        process = self.start(*self.endless, "--time-limit", 0.3, stderr=PIPE, ignored=signal.SIGHUP)
        process.stderr.readline()
        process.send_signal(signal.SIGHUP)
        self.assertEqual(process.wait(PATIENCE), 3)

    def test_a_reader_that_leaves_ends_the_run_quietly(self):
        before = self.files()
        process = self.start("generate", "roads.json", "--seed", 1, "--maps", 10**9, "--stats=log",
                             stdout=PIPE, stderr=PIPE)
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(process.wait(PATIENCE), -signal.SIGPIPE)
        self.assertEqual((process.stderr.read(), self.files()), (b"", before))
