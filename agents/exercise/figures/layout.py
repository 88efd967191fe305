"""Where every line and label of a figure goes."""

from agents.exercise.figures.drawing import charts, diagrams, plots, solids, tables
from agents.exercise.figures.drawing.canvas import Canvas, CrowdedError, Drawing
from agents.exercise.figures.graphs import BarChart, BoxPlot, Histogram, NumberLine, PieChart, Plot
from agents.exercise.figures.schema import Figure
from agents.exercise.figures.shapes import CubeStack, Diagram, Solid
from agents.exercise.figures.tables import DataTable, ProbabilityTree, SignTable, VariationTable, VennDiagram
from agents.language import Language

__all__ = ["CrowdedError", "Drawing", "lay_out"]


def lay_out(figure: Figure, language: Language) -> Drawing:
    """Raises `CrowdedError` rather than let a label touch another label or a line."""
    canvas = Canvas(language)
    match figure:
        case Diagram():
            diagrams.draw_diagram(canvas, figure)
        case Solid():
            solids.draw_solid(canvas, figure)
        case CubeStack():
            solids.draw_cubes(canvas, figure)
        case Plot():
            plots.draw_plot(canvas, figure)
        case NumberLine():
            plots.draw_number_line(canvas, figure)
        case BarChart():
            charts.draw_bars(canvas, figure)
        case Histogram():
            charts.draw_histogram(canvas, figure)
        case PieChart():
            charts.draw_pie(canvas, figure)
        case BoxPlot():
            charts.draw_boxes(canvas, figure)
        case DataTable():
            tables.draw_table(canvas, figure)
        case SignTable():
            tables.draw_signs(canvas, figure)
        case VariationTable():
            tables.draw_variations(canvas, figure)
        case ProbabilityTree():
            tables.draw_tree(canvas, figure)
        case VennDiagram():
            tables.draw_venn(canvas, figure)
    return canvas.finished()
