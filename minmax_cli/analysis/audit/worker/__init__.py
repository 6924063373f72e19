"""The process in which a user's Python file runs. It answers each line with a line."""

import os
import pickle
import sys
from base64 import b64decode, b64encode

from minmax_cli.analysis.audit.messages import Reply
from minmax_cli.analysis.audit.worker.calling import Caller
from minmax_cli.analysis.audit.worker.loading import LoadedProgram
from minmax_cli.analysis.audit.worker.stand_ins import install_stand_ins
from minmax_cli.analysis.audit.worker.survey import survey
from minmax_cli.core.blame import describe


def main(path: str, cells: int) -> None:
    """A question is a Call, or None for the Survey."""
    # The pipes move aside, so that the program can neither read the questions nor print an answer.
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for descriptor in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.dont_write_bytecode, sys.argv = True, [path]
    install_stand_ins()
    caller = None
    for question in questions:
        answer: object
        try:
            caller = caller or Caller(LoadedProgram(path), cells)
            call = pickle.loads(b64decode(question))
            answer = caller.answer(call) if call else survey(caller.program, cells)
        except BaseException as error:
            answer = Reply(error=describe(error))
        print(b64encode(pickle.dumps(answer, protocol=4)).decode(), file=answers, flush=True)
