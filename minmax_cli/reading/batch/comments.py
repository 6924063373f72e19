"""Keep track of what the titles and comments of a batch say about the rows below them.

A batch is a file of many positions. `reading/remarks/` works out what a comment means. This module
only decides which rows the comment applies to:

    # O to move
    XO./.../...     O moves here.
    # A harder one
    XX./OO./...     This row is rejected, because the first comment may or may not apply to it.
    # X to move
    XX./OO./...     X moves here.

In these boards X and O have equally many marks, so the marks do not show who moves.

A comment about the rules, such as "misère", is simpler. It applies to the rest of the file.

In the code, the *mover* is the player whose turn it is.
"""

from minmax_cli.game import MIN
from minmax_cli.reading.remarks.reader import read_captions
from minmax_cli.reading.remarks.summary import Remarks, combine_remarks


class Comments:
    """The titles and comments that a batch has had so far."""

    def __init__(self) -> None:
        #: What the titles and comments say about the next row.
        self.remarks = Remarks()
        #: The latest comment that named a player, such as "O to move" or "O began".
        self._comment_with_player = ""
        #: Whether that comment said who began the game, and not who moves now.
        self._player_only_began = False
        self._has_row_since_last_comment = False

    def add(self, text: str) -> bool:
        """Read one more comment. Return whether it says anything that could change an answer."""
        said = read_captions([text])
        # "O to move" sets `said.turn`. "O began" sets `said.fallback_turn`, which means that O
        # moves unless the marks on the board show otherwise.
        mover = said.turn or said.fallback_turn
        if self._has_row_since_last_comment:
            # This comment starts a new group of rows.
            self._has_row_since_last_comment = False
            if mover:
                self._forget_earlier_movers()
            else:
                self.mark_mover_as_unclear()
        if mover:
            self._comment_with_player = text.strip()
            self._player_only_began = said.turn is None
        # A comment is about many rows, and may not be true of them all. If one board has more Os
        # than Xs, then X must move there, even under the comment "O to move". So we store every
        # comment's player as `fallback_turn`, which lets the marks decide first.
        said = said._replace(turn=None, fallback_turn=mover)
        self.remarks = combine_remarks(self.remarks, said)
        says_nothing = said == Remarks()
        return not says_nothing

    def named_the_mover(self, text: str) -> bool:
        """Return whether the comment that was just added gave the player to move."""
        return text.strip() == self._comment_with_player

    def row_was_read(self) -> None:
        self._has_row_since_last_comment = True

    def row_had_other_mover(self) -> None:
        """Record that a comment named one player, but a row's marks give the move to the other."""
        # A row in which X moves is consistent with "O began", but it contradicts "O to move".
        if not self._player_only_began:
            self.mark_mover_as_unclear()

    def mark_mover_as_unclear(self) -> None:
        """Record that a comment such as "O to move" might not be meant for the later rows."""
        # X moves by default, so a comment that named X makes no difference either way. A comment
        # that named O (Min) does make a difference, so we quote the comment in `unclear_turn`.
        # A later row is then rejected, unless the row itself shows who moves.
        if self.remarks.fallback_turn == MIN:
            self.remarks = self.remarks._replace(unclear_turn=self._comment_with_player)
        self.remarks = self.remarks._replace(fallback_turn=None)

    def _forget_earlier_movers(self) -> None:
        """Drop whatever the earlier comments said about who moves, whether it was clear or not."""
        self.remarks = self.remarks._replace(
            fallback_turn=None, unclear_turn="", turns_conflict=False
        )
