"""What the manual's prose points at exists: pages, headings, files, C names and options."""

import re

from manual import PAGES, ROOT, prose_of, read
from support import Case

# Options of Meson, MiniZinc and GNU parallel, and the manual's stand-in for any option.
FOREIGN_OPTIONS = {"--prefix", "--solver", "--sshloginfile", "--basefile", "--return", "--cleanup",
                   "--name", "--import", "--frame-delay", "--headless"}


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    found = re.findall(r'\]\(([^)]+)\)|src="([^"]+)"', prose_of(page))
    return [link for link in map("".join, found) if "://" not in link]


class References(Case):
    def assert_all_known(self, pattern, known):
        for page in PAGES:
            with self.subTest(page.name):
                self.assertEqual(set(re.findall(pattern, prose_of(page))) - known, set())

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for link in links_of(page):
                with self.subTest(page=page.name, link=link):
                    name, _, anchor = link.partition("#")
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_readme_leads_to_every_page(self):
        readme, *others = PAGES
        self.assertLessEqual(set(others), {ROOT / link for link in links_of(readme)})

    def test_c_names_are_in_the_headers(self):
        headers = [path for folder in ("csp", "wfc", "frontends/*")
                   for path in ROOT.glob(f"{folder}/include/weft/*.h")]
        self.assert_all_known(r"<weft/(\w+\.h)>", {path.name for path in headers})
        sources = "".join(map(read, [*headers, ROOT / "tests/support/harness.h"]))
        # A name that ends with an underscore is the prefix of a family.
        pattern = r"\b(?:weft|WEFT)_\w*[^\W_]\b"
        self.assert_all_known(pattern, set(re.findall(pattern, sources)))

    def test_options_are_in_the_help(self):
        pattern = r"(?<![\w-])--[a-z][a-z-]*"
        offered = self.weft("--help").stdout + read(ROOT / "tests/bench/bench.py")
        offered += read(ROOT / "dev").partition("\nEND\n")[0]
        self.assert_all_known(pattern, set(re.findall(pattern, offered)) | FOREIGN_OPTIONS)
