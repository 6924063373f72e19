"""Run an audit while showing a line such as "Auditing: 120 of 2,097 positions, 0 faults"."""

from time import monotonic

from minmax_cli.audit.judge import Audit
from minmax_cli.ui.output import progress
from minmax_cli.ui.words import on_one_line


def run_with_progress(audit: Audit) -> None:
    started = monotonic()

    def describe_progress() -> str:
        text = f"Auditing: {audit.judged_count:,}"
        # The total is unknown for a sample, and is left out when it only repeats the count.
        if not audit.is_sampled and audit.total_to_judge != audit.judged_count:
            text += f" of {audit.total_to_judge:,}"
        faults = audit.faults()
        text += f" positions, {len(faults):,} faults"
        if faults:
            text += f", the first at {on_one_line(audit.history.notation, faults[0].state)}"
        return text

    def show_progress() -> None:
        # `show_message` shows nothing until the work has taken a while. It calls
        # `describe_progress` only when an update is due, so that no text is built in vain.
        progress.show_message(monotonic() - started, describe_progress)

    audit.run(show_progress)
