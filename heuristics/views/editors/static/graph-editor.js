// The graph editor: every estimate and cost in the picture is a box to type in.
import { button, checkbox, div, frame, html } from "../../player/static/dom.js";
import { listen, sender } from "./editor.js";
import { Panel, key, legend } from "../../player/static/panel.js";
import { Run } from "../../player/static/run.js";
import { Transport } from "../../player/static/transport.js";

/** A box over the picture. The up and down keys count its number up and down. */
function field(scene, [x, y], [across, down], label, prefix, type) {
  const input = html("input", { type: "text", inputmode: "decimal", "aria-label": label });
  input.addEventListener("input", () => type(input.value));
  input.addEventListener("focus", () => input.select());
  input.addEventListener("keydown", (event) => {
    const change = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!change || !Number.isFinite(Number(input.value))) return;
    event.preventDefault();
    input.value = Number(Math.max(0, Number(input.value) + change).toPrecision(12));
    type(input.value);
  });
  const element = html("label", { class: "hs-field" }, prefix, input);
  element.style.left = `${(100 * x) / scene.size[0]}%`;
  element.style.top = `${(100 * y) / scene.size[1]}%`;
  element.style.translate = `${50 * (across - 1)}% ${15 * down - 50}%`;
  scene.element.append(element);
  return { element, input };
}

/** A box for each node and each arc, under the keys that Python uses: "h2", "c0". */
function makeFields(scene, type) {
  const { labels } = scene.scene;
  const fields = new Map();
  const add = (name, part, ...look) =>
    fields.set(name, { part, ...field(scene, ...look, (text) => type(name, text)) });
  scene.nodes.forEach((node, i) =>
    add(`h${i}`, node, node.beside, node.side, `h(${labels[i]})`, "h="),
  );
  scene.arcs.forEach((arc, i) => {
    add(`c${i}`, arc, arc.middle, [0, 0], `Cost from ${labels[arc.from]} to ${labels[arc.to]}`, "");
  });
  return fields;
}

function render({ model, el }) {
  const send = sender(model);
  const root = frame("hs-graph-editor", "Graph editor");
  const panel = new Panel(new Run(JSON.parse(model.get("data")).run), false);
  const { scene } = panel;
  const transport = new Transport(root, (step) => panel.show(step));
  const type = (name, text) => send({ edits: { ...model.get("edits"), [name]: text } });
  const fields = makeFields(scene, type);
  const [reopening, box] = checkbox("Reopen expanded states", (reopen) => send({ reopen }));
  const [returned, cheapest] = [div(""), div("")];

  // A broad band under each arc, which shows when the cheapest path follows it.
  for (const { group } of scene.arcs) {
    const band = group.firstChild.cloneNode();
    band.setAttribute("class", "hs-band");
    group.prepend(band);
  }

  const message = listen(model, ({ run, first, faults = {}, best = [], ...data }) => {
    panel.run = new Run(run);
    root.classList.toggle("hs-unsearched", data.failed);
    transport.load(panel.run.last, panel.run.last);
    box.checked = model.get("reopen");
    for (const [name, { part, element, input }] of fields) {
      if (input !== document.activeElement) input.value = model.get("edits")[name] ?? first[name];
      input.style.width = `${Math.max(1, input.value.length) + 0.4}ch`;
      for (const each of [element, part.group]) each.classList.toggle("hs-fault", name in faults);
      const distance = name[0] === "h" && data.distances?.[name.slice(1)];
      element.title = faults[name] ?? (distance ? `The true distance is ${distance}.` : "");
    }
    scene.scene = run.scene;
    const followed = scene.arcsAlong(best);
    scene.arcs.forEach(({ group }, arc) => group.classList.toggle("hs-best", followed.has(arc)));
    [returned.textContent, cheapest.textContent] = data.paths ?? ["", ""];
  });

  const paths = div(
    "hs-paths",
    key("path", "A* returns"),
    returned,
    key("best", "Cheapest"),
    cheapest,
  );
  const tools = div(
    "hs-group",
    reopening,
    button("Reset", () => send({ edits: {}, reopen: true })),
  );
  const hint = div("hs-hint", "Type over any number, or select it and press ↑ or ↓.");
  const keys = legend([panel.run]);
  keys.append(key("fault", "overestimate or inconsistent arc"));
  keys.append(hint);
  root.append(div("hs-tools", paths, tools), panel.element, transport.element);
  root.append(panel.sentence, message, keys);
  el.append(root);
  return () => {
    transport.pause();
    panel.close();
  };
}

export default { render };
