"""Every figure that a question can carry."""

from typing import Annotated

from pydantic import Field

from agents.exercise.figures.graphs import BarChart, BoxPlot, Histogram, NumberLine, PieChart, Plot
from agents.exercise.figures.shapes import CubeStack, Diagram, Solid
from agents.exercise.figures.tables import DataTable, ProbabilityTree, SignTable, VariationTable, VennDiagram

Figure = Annotated[
    Diagram
    | Solid
    | CubeStack
    | Plot
    | NumberLine
    | BarChart
    | Histogram
    | PieChart
    | BoxPlot
    | DataTable
    | SignTable
    | VariationTable
    | ProbabilityTree
    | VennDiagram,
    Field(discriminator="kind"),
]
