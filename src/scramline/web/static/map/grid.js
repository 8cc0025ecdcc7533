// Where cells are drawn, and which one is under a point. A cell is [column, row]; neighbours are 100 apart.

export const CELL = 100;
const ROW = (CELL * Math.sqrt(3)) / 2;
const swap = ([a, b]) => [b, a];

const squares = {
  centre: ([column, row]) => [column * CELL, row * CELL],
  corners: [[-50, -50], [50, -50], [50, 50], [-50, 50]],
};
const hexes = {
  centre: ([column, row]) => [(column + (row & 1) / 2) * CELL, row * ROW],
  corners: [[0, -2], [50, -1], [50, 1], [0, 2], [-50, 1], [-50, -1]].map(([x, y]) => [x, (y * ROW) / 3]),
};
const flatHexes = { centre: (cell) => swap(hexes.centre(swap(cell))), corners: hexes.corners.map(swap) };
const LAYOUTS = { square: squares, hex: hexes, "flat hex": flatHexes };

export const same = (one, other) => String(one) === String(other);

export function gridOf(layout, columns, rows) {
  const { centre, corners } = LAYOUTS[layout];
  const [wide, tall] = centre([2, 2]).map((side) => side / 2);
  return {
    layout,
    columns,
    rows,
    centre,
    has: ([column, row]) => column >= 0 && column < columns && row >= 0 && row < rows,
    /** An SVG path round one cell. */
    outline(cell) {
      const [x, y] = centre(cell);
      return `M${corners.map(([across, down]) => `${Math.round(x + across)} ${Math.round(y + down)}`).join(" ")}z`;
    },
    /** The cell whose centre is nearest, which may be off the map. */
    cellAt([x, y]) {
      const [column, row] = [Math.round(x / wide), Math.round(y / tall)];
      const near = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [column + across, row + down]));
      const away = (cell) => Math.hypot(centre(cell)[0] - x, centre(cell)[1] - y);
      return near.reduce((best, cell) => (away(cell) < away(best) ? cell : best));
    },
  };
}
