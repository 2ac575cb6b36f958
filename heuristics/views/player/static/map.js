// A search among points without labels, such as a street map.
import { Canvas, nearest } from "./canvas.js";
import { clamp, html } from "./dom.js";
import { NOBODY } from "./run.js";

export class MapScene extends Canvas {
  constructor(run, compact) {
    super();
    Object.assign(this, { scene: run.scene, tallest: compact ? 360 : 480 });
  }

  /** The streets never change, so they are drawn once and kept. */
  measure() {
    super.measure();
    const [{ points, arcs }, margin] = [this.scene, 12];
    const [wide, tall] = [0, 1].map((i) => points.reduce((most, p) => Math.max(most, p[i]), 0.01));
    const scale = Math.min((this.room - 2 * margin) / wide, (this.tallest - 2 * margin) / tall);
    this.points = points.map((point) => point.map((length) => margin + length * scale));
    this.extent = [wide, tall].map((length) => Math.max(1, 2 * margin + length * scale));
    this.begin(...this.extent, "");
    this.lines(
      arcs.map((arc) => arc.map((end) => this.points[end])),
      "faint",
      0.7,
      0.45,
    );
    this.streets = html("canvas", { width: this.element.width, height: this.element.height });
    this.streets.getContext("2d").drawImage(this.element, 0, 0);
  }

  where(run, node) {
    return this.points[this.scene.places[run.nodes.state[node]]];
  }

  draw(moment) {
    const { run } = moment;
    const { parent } = run.nodes;
    const place = (state) => this.points[this.scene.places[state]];
    const where = (node) => this.where(run, node);
    const met = [...moment.newest].filter((node) => node !== NOBODY);
    const having = (status) => met.filter((node) => moment.status(node) === status);
    const radius = clamp(90 / Math.sqrt(this.points.length), 1.2, 5);

    this.begin(...this.extent, `A map. ${moment.sentence}`);
    this.pen.drawImage(this.streets, 0, 0, ...this.extent);
    const links = met.filter((n) => parent[n] !== NOBODY).map((n) => [where(n), where(parent[n])]);
    this.dots(having("expanded").map(where), radius, "deep");
    this.lines(run.hasRoutes ? links : [], "path", 1, 0.55);
    this.dots(having("frontier").map(where), radius + 1.6, "ink", true);
    this.dots(having("frontier").map(where), radius + 0.9, "frontier", true);
    this.crosses(having("cut").map(where), radius + 1);
    this.path(moment.path.map(place), 3.5);
    if (moment.current !== NOBODY && !moment.over) this.ring(where(moment.current), 7);
    this.badge("S", this.points[this.scene.start], 8);
    for (const goal of this.scene.goals) this.badge("G", this.points[goal], 8);
    for (const state of moment.marked) this.star(place(state), 7);
  }

  nodeUnder(event, moment) {
    const met = moment.newest.filter((node) => node !== NOBODY);
    return nearest(met, (n) => this.where(moment.run, n), this.pointer(event), 12);
  }
}
