// A search on a grid. Cells are coloured one pixel each and then enlarged, which is quick at any size.
import { Canvas } from "./canvas.js";
import { clamp, html } from "./dom.js";
import { NOBODY } from "./run.js";

export const WALL = -1;

const channels = (colour) =>
  colour
    .match(/[\d.]+/g)
    .slice(0, 3)
    .map(Number);
const blend = (a, b, share) => a.map((value, i) => value + share * (b[i] - value));

export class GridScene extends Canvas {
  constructor(run, compact) {
    super();
    const { rows, columns } = run.scene;
    Object.assign(this, { rows, columns, tallest: compact ? 340 : 480 });
    this.pixels = html("canvas", { width: columns, height: rows });
  }

  measure() {
    super.measure();
    const size = Math.min(this.room / this.columns, this.tallest / this.rows, 44);
    this.size = size > 5 ? Math.floor(size) : size; // whole pixels keep the lines crisp
    this.costs = null;
  }

  centre(cell) {
    const { columns, size } = this;
    return [((cell % columns) + 0.5) * size, (Math.floor(cell / columns) + 0.5) * size];
  }

  /** The [row, column] under the pointer, or the nearest if it has left the grid. */
  under(event) {
    const [x, y] = this.pointer(event).map((length) => Math.floor(length / this.size));
    return [clamp(y, 0, this.rows - 1), clamp(x, 0, this.columns - 1)];
  }

  /** Colour the bare ground. It changes only with the theme or an edit. */
  survey(costs) {
    const [paper, costly, wall] = ["paper", "costly", "wall"].map((c) => channels(this.colours[c]));
    const free = costs.filter((cost) => cost !== WALL);
    const cheapest = free.reduce((a, b) => Math.min(a, b), Infinity);
    const range = free.reduce((a, b) => Math.max(a, b - cheapest), 8 * cheapest) || 1;
    this.costs = costs;
    this.shades = costs.map((cost) => (cost === WALL ? 0 : Math.sqrt((cost - cheapest) / range)));
    this.ground = new Uint8ClampedArray(4 * costs.length).fill(255);
    costs.forEach((cost, cell) => {
      this.ground.set(cost === WALL ? wall : blend(paper, costly, this.shades[cell]), 4 * cell);
    });
  }

  draw(moment) {
    const { scene, nodes } = moment.run;
    const { size, rows, columns } = this;
    if (scene.costs !== this.costs) this.survey(scene.costs);
    this.begin(columns * size, rows * size, `A grid of ${rows} by ${columns}. ${moment.sentence}`);
    const groups = { frontier: [], expanded: [], cut: [], stale: [] };
    for (const node of moment.newest) {
      const standing = node !== NOBODY && scene.costs[scene.places[nodes.state[node]]] !== WALL;
      if (standing) groups[moment.status(node)].push(node);
    }
    const place = (state) => this.centre(scene.places[state]);
    const where = (node) => place(nodes.state[node]);

    this.colourCells(moment, groups);
    if (size >= 8) this.rule();
    if (size >= 10) {
      const children = [...groups.expanded, ...groups.frontier];
      const links = children.filter((node) => nodes.parent[node] !== NOBODY);
      this.lines(
        links.map((n) => [where(n), where(nodes.parent[n])]),
        "path",
        1,
        0.26,
      );
    }
    if (size >= 4) this.dots(groups.frontier.map(where), Math.max(0.7, size * 0.11), "ink");
    this.crosses(groups.cut.map(where), Math.max(1.5, size * 0.2));
    this.path(moment.path.map(place), clamp(size * 0.22, 2, 5));
    const radius = clamp(size * 0.46, 7, 14);
    if (moment.current !== NOBODY && !moment.over) this.ring(where(moment.current), radius);
    this.badge("S", this.centre(scene.start), radius);
    this.badge("G", this.centre(scene.goal), radius);
    for (const state of moment.marked) this.star(place(state), Math.max(4, size * 0.5));
  }

  /** Expanded cells deepen in colour as g grows, so the search's wave shows. */
  colourCells({ run }, groups) {
    const names = ["frontier", "expanded", "deep", "costly"];
    const [frontier, near, far, costly] = names.map((name) => channels(this.colours[name]));
    run.furthest ??= run.nodes.g.reduce((most, g) => Math.max(most, parseFloat(g) || 0), 0) || 1;
    const image = new ImageData(this.ground.slice(), this.columns);
    const put = (node, from, to, share) => {
      const cell = run.scene.places[run.nodes.state[node]];
      for (let i = 0; i < 3; i++) {
        const value = from[i] + share * (to[i] - from[i]);
        image.data[4 * cell + i] = value + 0.6 * this.shades[cell] * (costly[i] - value);
      }
    };
    for (const node of groups.expanded) put(node, near, far, run.nodes.g[node] / run.furthest || 0);
    for (const node of groups.frontier) put(node, frontier, frontier, 0);
    this.pixels.getContext("2d").putImageData(image, 0, 0);
    this.pen.imageSmoothingEnabled = this.size < 1;
    this.pen.drawImage(this.pixels, 0, 0, this.columns * this.size, this.rows * this.size);
  }

  /** The lines between cells, and hatching on costly ground. */
  rule() {
    const { size, rows, columns } = this;
    const [lines, hatching, half] = [[], [], size / 2];
    for (let y = size; y < rows * size; y += size)
      lines.push([
        [0, y],
        [columns * size, y],
      ]);
    for (let x = size; x < columns * size; x += size)
      lines.push([
        [x, 0],
        [x, rows * size],
      ]);
    this.shades.forEach((shade, cell) => {
      if (!shade) return;
      const [x, y] = this.centre(cell);
      hatching.push(
        [
          [x - half, y],
          [x, y - half],
        ],
        [
          [x, y + half],
          [x + half, y],
        ],
      );
    });
    this.lines(lines, "faint", 1, 0.16);
    this.lines(hatching, "ink", 1, 0.16);
  }

  describe(event, moment) {
    const { run } = moment;
    const [row, column] = this.under(event);
    const cell = row * this.columns + column;
    const node = moment.newest[run.scene.places.indexOf(cell)] ?? NOBODY;
    const cost = run.scene.costs[cell];
    if (cost === WALL) return [`(${row}, ${column})`, "wall"];
    const lines = node === NOBODY ? [`(${row}, ${column})`] : run.describe(moment, node);
    return cost === 1 ? lines : [...lines, `costs ${Number(cost.toPrecision(6))} to enter`];
  }
}
