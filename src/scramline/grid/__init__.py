"""Hexes and squares: pure geometry that knows no game. A cell is always `(column, row)`, from 0 at the top left."""

from scramline.grid.cells import GRIDS, Cell, Grid, GridName, Point

__all__ = ["GRIDS", "Cell", "Grid", "GridName", "Point"]
