"""The loop of `play`: draw, ask or choose, and move."""

import sys
from collections.abc import Collection, Sequence

from minmax_cli.analysis.findings import Findings
from minmax_cli.analysis.opponent import Opponent
from minmax_cli.cli.input_file import Lines
from minmax_cli.cli.options import Request, given
from minmax_cli.cli.output import stdout, write, write_lines
from minmax_cli.cli.suggest import command_line
from minmax_cli.core.errors import InputError
from minmax_cli.core.setup import Setup
from minmax_cli.core.text import escaped
from minmax_cli.core.values import Player
from minmax_cli.picture import verdicts, words
from minmax_cli.search.engine import Engine
from minmax_cli.terminal.board import position
from minmax_cli.terminal.console import ThemedConsole
from minmax_cli.terminal.value import position_and_moves

SKETCH_LINES = 16
MARKED_MOVES = 2
HELP = """\
hint: show every move's value
undo: take back your last move
quit: stop, with a command that resumes the game"""


class Match:
    def __init__(
        self,
        request: Request,
        setup: Setup,
        humans: Collection[Player],
        hints: bool,
        strength: str,
        seed: int | None,
    ) -> None:
        self.request, self.setup, self.humans, self.hints = request, setup, humans, hints
        self.game, self.notation = setup.game, setup.notation
        self.seed = seed
        self.engine = Engine(self.game, request.clock())
        self.opponent = Opponent(self.engine, strength, seed)
        self._typed = Lines("-")

    @property
    def console(self) -> ThemedConsole:
        """Measured each time, since the window may have been resized."""
        return ThemedConsole(stdout())

    @property
    def mover(self) -> Player:
        return self.game.turn(self.setup.state)

    @property
    def over(self) -> bool:
        return self.game.is_leaf(self.setup.state)

    def run(self) -> None:
        try:
            self._play()
        except KeyboardInterrupt:
            write("\n")
            raise
        finally:
            self._sign_off()

    def _play(self) -> None:
        self._welcome()
        if rules := self.notation.rules():
            self._say(rules)
        self._draw()
        while not self.over:
            if self.mover not in self.humans:
                self._computer_moves()
            elif (line := self._ask()).lower() in ("quit", "exit"):
                return
            else:
                self._obey(line)
        self._say(words.ending(self.notation, self.setup.state), "strong")
        if self.humans and self.setup.moves:
            findings = self._findings()
            findings.prove_all(position=False)
            who = "You" if len(self.humans) == 1 else "The players"
            for sentence in verdicts.review(findings, who, self.humans):
                self._say(sentence)

    def _say(self, text: str, *styles: str) -> None:
        console = self.console
        write_lines(console.lines(console.text(text, *styles)))

    def _findings(self) -> Findings:
        self.engine.clock.restart()
        return Findings(self.setup, self.engine)

    def _welcome(self) -> None:
        if not self.humans:
            self._say(f"The {self.opponent.strength} opponent plays both sides.")
            return
        sides = " and ".join(map(self.notation.player, sorted(self.humans, reverse=True)))
        against = f" against the {self.opponent.strength} opponent" if len(self.humans) == 1 else ""
        self._say(f"You play {sides}{against}. A move is {self.notation.move_help}.")
        self._say("You can also type hint, undo, help or quit.")

    def _draw(self) -> None:
        """Once a turn: where a human has to move, and not before the computer's reply as well."""
        if self.humans and self.mover not in self.humans and not self.over:
            return
        if self.hints and not self.over:
            self._hint()
        else:
            write_lines(["", *self._picture(), ""])

    def _picture(self) -> Sequence[str]:
        console = self.console
        if self.game.given_vertices and not self.over:  # whose position is the tree below it
            from minmax_cli.terminal.tree import sketch

            if drawing := sketch(console, self.setup, self.engine, SKETCH_LINES):
                return console.lines(drawing)
        return console.lines(position(console, self.setup, console.width, MARKED_MOVES))

    def _hint(self) -> None:
        findings = self._findings()
        findings.prove_all(played=False)
        console = self.console
        write_lines(console.lines("", position_and_moves(console, findings, MARKED_MOVES), ""))
        self._say(verdicts.answer(findings))

    def _move(self, move: object, remark: str = "") -> None:
        name = self.notation.move_label(self.setup.state, move)
        self._say(f"{self.notation.player(self.mover)} plays {name}{remark}.", "strong")
        self.setup = self.setup.after(move)
        self._draw()

    def _computer_moves(self) -> None:
        self.engine.clock.restart()
        move, unproved = self.opponent.choose(self.setup.state)
        self._move(move, " (unproved)" if unproved else "")

    def _ask(self) -> str:
        if choices := self.notation.choices(self.setup.state):
            self._say(f"Moves: {choices}")
        write(f"{self.notation.player(self.mover)} to move> ")
        line = next(self._typed, None)
        if line is None or not (sys.stdin.isatty() and stdout().isatty()):
            write(escaped((line or "")[:80]) + "\n")  # what a terminal would have echoed
        return "quit" if line is None else line.strip()

    def _obey(self, line: str) -> None:
        actions = {"hint": self._hint, "undo": self._undo, "help": self._help, "?": self._help}
        if action := actions.get(line.lower()):
            action()
        elif line:
            try:
                self._move(self.notation.read_move(self.setup.state, line))
            except InputError as error:
                self._say(str(error))

    def _help(self) -> None:
        self._say(f"A move is {self.notation.move_help}.\n{HELP}")

    def _undo(self) -> None:
        """Go back to before the human's last move, which takes back the reply too."""
        earlier = self.setup.states[:-1]
        own = [n for n, state in enumerate(earlier) if self.game.turn(state) in self.humans]
        if not own:
            self._say("You have no move to take back.")
            return
        moves = " and ".join(map(self.notation.move, self.setup.moves[own[-1] :]))
        self.setup = self.setup.before(own[-1])
        self._say(f"Took back {moves}.")
        self._draw()

    def _sign_off(self) -> None:
        if self.over:
            review = command_line("value", self.request, self.setup, {})
            write_lines(["", "Review the game with:", review])
            return
        names = [self.notation.player(player).lower() for player in self.humans]
        strength = self.opponent.strength
        flags = {
            "--as": "both" if len(names) == 2 else "".join(names) or "none",
            "--opponent": strength != "perfect" and strength,
            "--hints": self.hints,
            "--seed": self.seed,
            "--time-limit": given("time_limit") and f"{self.request.time_limit:g}",
        }
        resume = command_line("play", self.request, self.setup, flags)
        write_lines(["", "Resume the game with:", resume])
