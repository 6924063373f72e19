"""Make the manual's pictures from the real screens: python docs/make_pictures.py

The picture of the web page needs Chromium, and Playwright from the extra `test`.
"""

import io
import os
import shutil
from math import inf
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner
from rich.console import Console
from rich.text import Text

from minmax_cli import MAX
from minmax_cli.cli.app import minmax
from minmax_cli.engine.engine import create_engine
from minmax_cli.engine.notation import Options
from minmax_cli.games.registry import position_reader
from minmax_cli.play.controller import Controller
from minmax_cli.play.match import Match
from minmax_cli.play.opponent import Opponent
from minmax_cli.play.screen import draw_screen
from minmax_cli.reading.remarks.summary import Remarks
from minmax_cli.tree.browser.browser import browser_lines
from minmax_cli.tree.browser.tree_browser import TreeBrowser
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.tree.view import View
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.full_screen import frame_lines

SIZE = 80, 24
IN_COLOUR = {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm-256color", "COLUMNS": "80"}
# Rich's own template would load its font from the network. At this size a letter is as wide as
# Rich reckons, even in a viewer that does not stretch text to fit.
TEMPLATE = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" xml:space="preserve">
<style>
.{unique_id}-matrix {{
  font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace; font-size: 20.27px;
}}
.{unique_id}-title {{ font-family: sans-serif; font-size: 18px; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def printed(command):
    return CliRunner().invoke(minmax, command.split(), catch_exceptions=False).stdout


def empty_board():
    history = position_reader(Options())(None, Remarks())
    return history, create_engine(history.game)


def screen():
    return ThemedConsole(io.TextIOWrapper(io.BytesIO(), "utf-8"), size=SIZE)


def game(*keys):
    history, engine = empty_board()
    controller = Controller(Match(history, {MAX}, Opponent(engine, "perfect", 1)), False)
    for key in keys:
        controller.press(key)
        while controller.is_busy:
            controller.work()
    return "\n".join(frame_lines(screen(), draw_screen(screen(), controller)))


def browser(*keys):
    tree_browser = TreeBrowser(PartialTree(*empty_board(), View(depth=inf)))
    location = tree_browser.start
    for key in [*keys, ""]:
        browser_lines(tree_browser, location, screen(), False)
        while tree_browser.is_busy(location):
            location = tree_browser.work(location)
        location = tree_browser.press(location, key)
    return "\n".join(browser_lines(tree_browser, location, screen(), False))


def as_a_terminal(command, text):
    console = Console(file=io.StringIO(), record=True, width=SIZE[0], legacy_windows=False)
    console.print(Text.from_ansi(text.rstrip("\n")), no_wrap=True)
    return console.export_svg(title=f"minmax {command}", code_format=TEMPLATE, unique_id="t")


def pictures():
    """Return the text of each picture, by the name of its file."""
    endgame = "tree XOX/OX./O.. -d all"
    with patch.dict(os.environ, IN_COLOUR):
        return {
            "endgame.svg": as_a_terminal(endgame, printed(endgame)),
            "play.svg": as_a_terminal("play", game("enter", "b", "1", "enter", "?")),
            "browser.svg": as_a_terminal("tree --browse", browser("down", "left", "down")),
            "opening.svg": printed("tree --symmetry --format svg"),
        }


def save_web_page_picture(path):
    """Take a screenshot of the README's web page, at the step where the search makes its cut."""
    from playwright.sync_api import sync_playwright

    html = printed("tree [[3,12,8],[2,4,6],[14,5,2]] --alpha-beta --show steps --format html")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = chromium.new_page(viewport={"width": 1100, "height": 640})
        page.set_content(html)
        page.keyboard.press("c")
        page.screenshot(path=path, animations="disabled")
        chromium.close()


if __name__ == "__main__":
    for name, picture in pictures().items():
        (Path(__file__).parent / name).write_text(picture, encoding="utf-8", newline="\n")
    save_web_page_picture(Path(__file__).with_name("page.png"))
