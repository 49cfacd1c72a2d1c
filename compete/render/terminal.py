"""Print a view."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from compete.render.view import Section, View, as_text


def print_view(view: View, top: int | None = None) -> None:
    """`top` replaces each long table's own limit on rows."""
    console = Console(highlight=False, soft_wrap=True)
    # Wide, so that a narrow terminal wraps a row rather than losing digits from it.
    unlimited = Console(width=10_000)
    console.print(Text(as_text(view.title), "bold"))
    for sentence in view.verdict:
        console.print(Text(as_text(sentence)))
    for section in view.sections:
        most = section.most and (top or section.most)
        console.print(Text("\n" + as_text(section.title), "bold"))
        unlimited.print(_table(section, most))
        if most and len(section.frame) > most:
            console.print(
                Text(f"... and {len(section.frame) - most:,} more; --top N shows them.", "dim")
            )
        if section.caption:
            console.print(Text(as_text(section.caption), "dim"))


def _table(section: Section, most: int | None) -> Table:
    table = Table(box=None, pad_edge=False, header_style="underline")
    for column in section.columns:
        table.add_column(
            Text(column.heading), justify="right" if section.is_numeric(column) else "left"
        )
    for row in section.rows(most):
        table.add_row(*(Text(cell.text) for cell in row))
    return table
