// The grid editor. A stroke shows at once; the search on it comes back from Python.
import { button, checkbox, div, frame, html, menu } from "../../player/static/dom.js";
import { listen, sender } from "./editor.js";
import { WALL } from "../../player/static/grid.js";
import { Panel, legend } from "../../player/static/panel.js";
import { Run } from "../../player/static/run.js";
import { Transport } from "../../player/static/transport.js";

const BRUSHES = [
  ["wall", "Wall", WALL],
  ["costly", "Cost 5", 5],
  ["free", "Erase", 1],
];

/** The cells from one [row, column] to another, so that a quick stroke leaves no gaps. */
function between(from, to) {
  const count = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  const part = (step) => from.map((at, i) => Math.round(at + ((to[i] - at) * step) / count));
  return Array.from({ length: count + 1 }, (_, step) => part(step));
}

/** Painting, and dragging the start and the goal. `brush()` is the cost to paint with. */
function letPaint(scene, model, brush) {
  const send = sender(model);
  const number = ([row, column]) => row * scene.columns + column;
  const endAt = (cell) => ["start", "goal"].find((end) => number(model.get(end)) === number(cell));
  let stroke = null;

  function extend(event) {
    const [cell, costs] = [scene.under(event), [...model.get("costs")]];
    if (stroke.end) {
      if (costs[number(cell)] !== WALL && !endAt(cell)) send({ [stroke.end]: cell });
    } else {
      for (const on of between(stroke.cell, cell)) if (!endAt(on)) costs[number(on)] = stroke.cost;
      send({ costs });
    }
    stroke.cell = cell;
  }

  const { element } = scene;
  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    const cell = scene.under(event);
    // Starting on what the brush would paint rubs it out instead.
    const cost = model.get("costs")[number(cell)] === brush() ? 1 : brush();
    stroke = { cell, cost, end: endAt(cell) };
    element.setPointerCapture(event.pointerId);
    extend(event);
  });
  element.addEventListener("pointermove", (event) => {
    element.style.cursor = stroke?.end || endAt(scene.under(event)) ? "grab" : "crosshair";
    if (stroke) extend(event);
  });
  element.addEventListener("lostpointercapture", () => (stroke = null));
}

function brushButtons() {
  const buttons = BRUSHES.map(([kind, label, cost]) => {
    const face = html("span", {}, html("i", { class: `hs-key hs-key-${kind}` }), label);
    return Object.assign(
      button(label, () => pick(cost), face),
      { cost },
    );
  });
  const pick = (cost) => buttons.forEach((each) => (each.ariaPressed = each.cost === cost));
  pick(WALL);
  return [div("hs-brushes", ...buttons), () => buttons.find((b) => b.ariaPressed === "true").cost];
}

/** The menus, and the function that sets them from the model. */
function searchControls(model, { algorithms, heuristics }) {
  const send = sender(model);
  const choice = (label, name, options) =>
    menu(
      label,
      options.map((option) => [option, option]),
      (value) => send({ [name]: value }),
    );
  const algorithm = choice("Algorithm", "algorithm", Object.keys(algorithms));
  const heuristic = choice("Heuristic", "heuristic", heuristics);
  const weight = html("input", {
    type: "range",
    min: 0,
    max: 5,
    step: 0.1,
    "aria-label": "Weight",
  });
  weight.addEventListener("input", () => send({ weight: Number(weight.value) }));
  const amount = html("output");
  const weighting = html("label", {}, weight, amount);
  const [diagonals, box] = checkbox("Diagonals", (diagonal) => {
    const unfit = diagonal && model.get("heuristic") === "Manhattan"; // it would overestimate
    send(unfit ? { diagonal, heuristic: "Octile" } : { diagonal });
  });
  const update = () => {
    const takes = algorithms[model.get("algorithm")] ?? [];
    [algorithm.value, heuristic.value] = [model.get("algorithm"), model.get("heuristic")];
    [weight.value, amount.value] = [model.get("weight"), `w = ${model.get("weight")}`];
    [heuristic.disabled, weighting.hidden] = [
      !takes.includes("heuristic"),
      !takes.includes("weight"),
    ];
    box.checked = model.get("diagonal");
  };
  return [div("hs-group", algorithm, heuristic, diagonals, weighting), update];
}

function render({ model, el }) {
  const first = JSON.parse(model.get("data"));
  const original = Object.fromEntries(["costs", "start", "goal"].map((k) => [k, model.get(k)]));
  const send = sender(model);
  const root = frame("hs-grid-editor", "Grid editor");
  const panel = new Panel(new Run(first.run), false);
  const transport = new Transport(root, (step) => panel.show(step));
  const [brushes, brush] = brushButtons();
  const [controls, updateControls] = searchControls(model, first);
  letPaint(panel.scene, model, brush);

  // The ground comes from the model, which may be a few strokes ahead of Python's last reply.
  const followEdits = () => {
    const { scene } = panel.run;
    const [start, goal] = [model.get("start"), model.get("goal")];
    scene.costs = model.get("costs");
    [scene.start, scene.goal] = [start, goal].map(([row, column]) => row * scene.columns + column);
  };
  for (const name in original) {
    model.on(`change:${name}`, () => {
      followEdits();
      panel.show(panel.step);
    });
  }
  const message = listen(model, (data) => {
    panel.run = new Run(data.run);
    root.classList.toggle("hs-unsearched", data.failed);
    followEdits();
    updateControls();
    transport.load(panel.run.last, panel.run.last);
  });

  const clear = button("Clear", () => send({ costs: original.costs.map(() => 1) }));
  const tools = div(
    "hs-group",
    brushes,
    clear,
    button("Reset", () => send(original)),
  );
  const keys = legend([panel.run]);
  keys.append(div("hs-hint", "Drag to paint, or to move S and G."));
  root.append(div("hs-tools", tools, controls), panel.element, transport.element);
  root.append(panel.sentence, message, keys); // last, so that their length moves nothing
  el.append(root);
  return () => {
    transport.pause();
    panel.close();
  };
}

export default { render };
