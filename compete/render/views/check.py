"""`check` in words and tables."""

from compete.api.check import Check
from compete.render.view import Column, View, section
from competition.phrases import counted, year_spans


def view(result: Check) -> View:
    errors = len(result.findings.filter(severity="error"))
    warnings, seasons = len(result.findings) - errors, year_spans(result.seasons)
    if errors:
        verdict = (
            f"Kaggle would refuse this file for {seasons}: {counted(errors, 'kind')} of error."
        )
    else:
        verdict = f"Valid for {seasons}" + (
            f", with {counted(warnings, 'warning')}." if warnings else "."
        )
    findings = section(
        "Findings", result.findings, "severity", "kind", Column("rows", "Rows", ","), "detail"
    )
    return View(f"{result.name}, {counted(result.rows, 'row')}", [verdict], [findings])
