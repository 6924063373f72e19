"""A position's answer on one line, in each format. Each proves only what it prints."""

from minmax_cli.analysis.findings import Findings
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import as_number


def header(form: str) -> str:
    if form != "csv":
        return ""
    from minmax_cli.export.csv_data import VALUE_HEADER

    return VALUE_HEADER


def answer(findings: Findings, form: str) -> str:
    if form == "quiet":
        findings.prove_value()
        return "?\n" if findings.value is None else f"{as_number(findings.value)}\n"
    if form == "json":
        from minmax_cli.analysis.report import report
        from minmax_cli.export.json_data import value_json

        findings.prove_all()
        return value_json(report(findings))
    findings.prove_best()
    if form == "csv":
        from minmax_cli.export.csv_data import value_csv

        return value_csv(findings)
    from minmax_cli.picture.verdicts import brief_answer

    return brief_answer(findings) + "\n"


def refusal(line_number: int, text: str, error: str, form: str) -> str:
    """What keeps the place of a batch's row that could not be read."""
    if form == "json":
        from minmax_cli.export.json_data import refusal_json

        return refusal_json(line_number, error)
    if form == "csv":
        from minmax_cli.export.csv_data import refusal_csv

        return refusal_csv(text, error)
    return "?\n" if form == "quiet" else f"{excerpt(text)}   ?  refused\n"
