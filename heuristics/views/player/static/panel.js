// One search on the page: its picture, counts, sentence, tooltip, and the top of its queue.
import { Board } from "./board.js";
import { clamp, commas, div, html, table } from "./dom.js";
import { GraphScene } from "./graph.js";
import { GridScene } from "./grid.js";
import { MapScene } from "./map.js";
import { TreeScene } from "./tree.js";

const SCENES = { grid: GridScene, graph: GraphScene, map: MapScene, tree: TreeScene };
const ROWS = 7;

export class Panel {
  constructor(run, compact, portrait) {
    Object.assign(this, { run, portrait, step: 0 });
    this.scene = new SCENES[run.scene.kind](run, compact, () => this.show(this.step));
    const { shape, home } = run.scene;
    this.board = shape && new Board(shape, home, 132);
    this.counts = div("hs-counts");
    this.sentence = div("hs-sentence");
    this.notice = div("hs-notice");
    this.list = div("hs-list");
    this.tooltip = html("div", { class: "hs-tooltip", hidden: "" });
    this.stage = div("hs-stage", this.scene.element, this.scene.control ?? "", this.tooltip);
    this.stage.addEventListener("pointermove", (event) => this.hover(event));
    this.stage.addEventListener("pointerleave", () => this.hover(null));

    const title = run.passes.length ? "Passes" : "Top of the queue";
    const side = html("details", { class: "hs-side" }, html("summary", {}, title), this.list);
    side.append((this.board ?? portrait)?.element ?? "");
    side.open = !compact || Boolean(portrait);
    const head = div("hs-head-line", run.label ? html("strong", {}, run.label) : "", this.counts);
    this.element = div("hs-panel", head, this.stage, side, this.sentence, this.notice);
    this.element.classList.toggle("hs-compact", compact);

    // JupyterLab and the site both announce a new theme with an attribute of the body.
    const refresh = () => this.refresh();
    const [sizes, themes] = [new ResizeObserver(refresh), new MutationObserver(refresh)];
    const system = matchMedia("(prefers-color-scheme: dark)");
    sizes.observe(this.stage);
    themes.observe(document.body, { attributes: true });
    system.addEventListener("change", refresh);
    this.close = () => {
      sizes.disconnect();
      themes.disconnect();
      system.removeEventListener("change", refresh);
    };
  }

  refresh() {
    const look = `${this.stage.clientWidth} ${getComputedStyle(this.stage).color}`;
    if (!this.stage.clientWidth || look === this.look) return; // out of sight, or unchanged
    this.look = look;
    // Resizing the canvas inside a ResizeObserver's call would raise an error in the page.
    requestAnimationFrame(() => {
      if (!this.stage.clientWidth) return void (this.look = null);
      this.scene.measure();
      this.measured = true;
      this.show(this.step);
    });
  }

  show(step) {
    const { run } = this;
    const moment = (this.moment = run.at(step));
    this.step = step;
    if (this.measured) this.scene.draw(moment);
    this.sentence.textContent = this.sentence.title = moment.sentence;
    this.notice.textContent = moment.over ? "" : run.notice.replace("cut here,", "cut");
    this.counts.replaceChildren(...this.tally(moment));
    this.list.replaceChildren(run.passes.length ? this.passes(moment) : this.queue(moment));
    this.board?.show(run.scene.boards[run.nodes.state[moment.current] ?? 0] ?? run.scene.home);
    this.portrait?.show(Math.min(step, run.last));
    this.hover(this.pointer);
  }

  tally({ run, expanded, waiting, reopened, cut, over }) {
    const count = (number, what) => html("span", {}, html("b", {}, commas(number)), ` ${what}`);
    return [
      count(expanded, "expanded"),
      run.passes.length ? count(cut, "cut") : count(waiting, "waiting"),
      reopened ? count(reopened, "reopened") : "",
      over ? html("span", { class: "hs-outcome" }, run.outcome) : "",
    ];
  }

  queue(moment) {
    const { run } = this;
    const rows = run.top(moment, ROWS).map((node, rank) => {
      const state = run.nodes.state[node];
      const name = `${moment.marked.has(state) ? "★ " : ""}${run.names[state]}`;
      return { cells: [name, ...run.values(node)], class: rank || moment.over ? "" : "hs-next" };
    });
    const more = moment.waiting - rows.length;
    const rest = more ? `and ${commas(more)} more` : rows.length ? "" : "empty";
    return div("", table(["state", "g", "h", "f"], rows), div("hs-rest", rest));
  }

  passes({ run, step }) {
    const begun = run.passes.filter(([opens]) => opens <= step);
    const rows = begun.map(([opens, bound], pass) => {
      const ends = begun[pass + 1]?.[0] ?? step;
      const during = (count) => commas(count[ends] - count[opens]);
      const cells = [`${pass + 1}`, bound, during(run.steps.expanded), during(run.steps.cut)];
      return { cells, class: pass === begun.length - 1 ? "hs-next" : "" };
    });
    return table(["pass", "bound", "expanded", "cut"], rows.slice(-ROWS));
  }

  hover(event) {
    this.pointer = event;
    const onPicture = event && this.measured && this.scene.element.contains(event.target);
    const [name, ...lines] =
      onPicture && !event.buttons ? this.scene.describe(event, this.moment) : [];
    this.tooltip.hidden = name === undefined;
    if (name === undefined) return;
    this.tooltip.replaceChildren(html("b", {}, name), ...lines.map((line) => div("", line)));
    const [box, { offsetWidth, offsetHeight }] = [this.stage.getBoundingClientRect(), this.tooltip];
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    this.tooltip.style.left = `${clamp(x + 14, 0, box.width - offsetWidth)}px`;
    this.tooltip.style.top = `${y > offsetHeight + 12 ? y - offsetHeight - 12 : y + 20}px`;
  }
}

/** What the marks mean, for those that these searches use. */
export function legend(runs, markLabel = "") {
  const keys = [
    ["frontier", "frontier", runs.some((run) => !run.passes.length)],
    ["expanded", "expanded", true],
    ["current", "current", true],
    ["path", "path", true],
    ["cut", "cut", runs.some((run) => run.nodes.fate.includes("cut"))],
    ["costly", "costly ground", runs.some((run) => run.scene.costs?.some((cost) => cost > 1))],
    ["mark", markLabel, markLabel],
  ];
  return div(
    "hs-legend",
    ...keys.filter(([, , used]) => used).map(([kind, text]) => key(kind, text)),
  );
}

export function key(kind, text) {
  return html("span", {}, html("i", { class: `hs-key hs-key-${kind}` }), text);
}
