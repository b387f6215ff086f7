"""Runs what the manual shows. docs/contributing.md says how a page marks its blocks."""

import re
import unittest

from harness import DATA, SOURCE
from installation import InstalledTest

PAGES = [SOURCE / "README.md", SOURCE / "CHANGELOG.md", *sorted(SOURCE.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: (?:title=(\S+)|from=(\S+)))?\n(.*?)^```\n", re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Manual(InstalledTest):
    def follow(self, page):
        folder = self.scratch / page.stem
        (folder / "tests").mkdir(parents=True)
        (folder / "tests" / "data").symlink_to(DATA)
        (folder / "examples").symlink_to(SOURCE / "examples")
        text, output, output_end = page.read_text(), "", 0
        for block in BLOCK.finditer(text):
            language, title, origin, body = block.groups()
            if title:
                (folder / title).write_text(body)
            elif origin:
                self.assertIn(body, (SOURCE / origin).read_text())
            elif language == "sh":
                output, output_end = self.shell(body, folder), block.end()
            elif language == "text" and not text[output_end:block.start()].strip():
                for line in body.splitlines():
                    if line.strip() != "...":
                        self.assertIn(line.rstrip(), output)

    def test_commands_work_and_print_what_is_shown(self):
        for page in PAGES:
            with self.subTest(page.name):
                self.follow(page)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", page.read_text())):
                with self.subTest(f"{page.name}: {link}"):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_the_readme_lists_every_page(self):
        for page in SOURCE.glob("docs/*.md"):
            self.assertIn(f"(docs/{page.name})", PAGES[0].read_text())


if __name__ == "__main__":
    unittest.main()
