"""One self-contained page: the verdict, then the charts, then sortable tables."""

from collections.abc import Iterable

import vl_convert
from markupsafe import Markup

from compete.api.bracket import BracketResult
from compete.render.charts import charts
from compete.render.charts.style import Chart
from compete.render.svg import bracket_svg
from compete.render.templating import filled
from compete.render.view import View, view_of
from competition.outputs import FilePath, write_file


def save_html(result: object, path: FilePath) -> None:
    """Write the report of any result."""
    tree = getattr(result, "bracket", result)
    drawing = bracket_svg(tree) if isinstance(tree, BracketResult) else ""
    write_file(path, page(view_of(result), charts(result).values(), drawing).encode())


def page(view: View, figures: Iterable[Chart], drawing: str = "") -> str:
    """Charts are drawn here and now, so the page needs no library and prints as it looks."""
    specifications = (figure.to_dict(validate=False) for figure in figures)
    # Vega escapes the text that it draws. It is allowed no URL, so nothing is ever fetched.
    drawn = [
        Markup(vl_convert.vegalite_to_svg(each, allowed_base_urls=[])) for each in specifications
    ]
    return filled("report.html", view=view, figures=drawn, drawing=Markup(drawing))
