"""What others get from `cmake --install` and from the Debian package."""

import json
import re
import unittest

from harness import BUILD
from installation import InstalledTest


class Library(InstalledTest):
    def symbols(self, options, library):
        lines = self.shell(f"nm --format=sysv {options} {self.libraries / library}").splitlines()
        rows = [[cell.strip() for cell in line.split("|")] for line in lines if "|" in line]
        return {row[0].split("@")[0]: row[-1] for row in rows}

    def test_each_header_stands_alone_as_c11_and_as_cpp(self):
        self.shell("""
            for header in "$PREFIX"/include/wyvern/*.h; do
                flags="-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I$PREFIX/include"
                cc -x c -std=c11 $flags "$header"
                c++ -x c++ -std=c++11 $flags "$header"
            done""")

    def test_exactly_the_declared_functions_are_exported(self):
        headers = "".join(path.read_text() for path in self.prefix.glob("include/wyvern/*.h"))
        declared = set(re.findall(r"^WV_API [^(;]*?(\w+)\(", headers, re.MULTILINE))
        self.assertEqual(set(self.symbols("-D --defined-only", "libwyvern-core.so")), declared)
        for name in self.symbols("-g --defined-only", "libwyvern-core.a"):
            self.assertRegex(name, "^wv_")

    def test_there_is_no_shared_state_and_no_files_or_exit(self):
        for name, section in self.symbols("--defined-only", "libwyvern-core.a").items():
            self.assertNotRegex(section, r"^\.(bss|data(?!\.rel\.ro))", name)
        for name in self.symbols("-D --undefined-only", "libwyvern-core.so"):
            self.assertNotRegex(
                name, r"^(__)?(f?open|f?printf|f?puts|exit|abort|assert|s?rand|strtok|time)(_|$)")

    def test_the_examples_build_with_find_package(self):
        self.shell("""
            cmake -S "$PREFIX/share/doc/wyvern/examples" -B examples -G Ninja
            cmake --build examples
            ctest --test-dir examples --no-tests=error""")
        picture = (self.scratch / "examples" / "demo.ppm").read_bytes()
        pixels = picture.removeprefix(b"P6 320 240 255\n")
        self.assertEqual(len(pixels), 320 * 240 * 3)
        self.assertEqual(len({pixels[i:i + 3] for i in range(0, len(pixels), 3)}), 4)

    def test_a_cpp_program_links_the_shared_library_with_pkg_config(self):
        (self.scratch / "user.cpp").write_text("""
            #include <wyvern/machine.h>
            #include <cstdio>
            int main() { std::puts(wv_model_describe(WV_COCO2)->name); }""")
        self.assertEqual("coco2\n", self.shell(
            "c++ user.cpp $(pkg-config --cflags --libs wyvern-core) -o user && ./user"))


class Program(InstalledTest):
    def complete(self, line):
        return self.shell(f"""
            source "$PREFIX/share/bash-completion/completions/wyvern"
            COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            set +eo pipefail; _wyvern wyvern; echo "${{COMPREPLY[@]}}" """).split()

    def test_completion_offers_commands_options_and_choices(self):
        self.assertEqual(self.complete("wyvern pro"), ["profile"])
        self.assertEqual(self.complete("wyvern profile --headl"), ["--headless"])
        self.assertEqual(self.complete("wyvern run --machine dr"), ["dragon32", "dragon64"])
        self.assertEqual(self.complete("wyvern --demo sh"), ["shooter"])

    def test_the_man_page_has_every_option(self):
        page = (self.prefix / "share/man/man1/wyvern.1").read_text().replace("\\-", "-")
        for command in ("run", "profile", "time", "asm", "sprite", "info"):
            for option in re.findall(r"^ +(?:-., )?(--[a-z-]+)", self.shell(
                    f"wyvern {command} --help"), re.MULTILINE):
                self.assertIn(option, page)

    def test_the_debian_package_profiles_the_demo(self):
        self.shell(f'cpack --config "{BUILD}/CPackConfig.cmake" -B package')
        self.shell("dpkg-deb --extract package/wyvern_*.deb root")
        self.assertIn("libsdl2", self.shell("dpkg-deb --field package/wyvern_*.deb Depends"))
        profile = json.loads(self.shell("root/usr/bin/wyvern profile --frames 50 --json"))
        self.assertEqual(sum(row["self"] for row in profile["routines"]), profile["cycles"])
        self.shell("SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy root/usr/bin/wyvern run --frames 2"
                   " --screenshot demo.png && test -s demo.png")
        self.assertTrue((self.scratch / "root/usr/share/wyvern/include/engine.inc").exists())


if __name__ == "__main__":
    unittest.main()
