// The player in a notebook. It shares its step with Python.
import { makePlayer } from "./player.js";
import { Portrait } from "./portrait.js";

function render({ model, el }) {
  const rest = (step) => {
    model.set("step", step);
    model.save_changes();
  };
  const portrait = (run) => new Portrait(model, run);
  const player = makePlayer(JSON.parse(model.get("data")), model.get("step"), rest, portrait);
  model.on("change:step", () => {
    if (model.get("step") !== player.transport.step) player.transport.seek(model.get("step"));
  });
  el.append(player.element);
  return player.close;
}

export default { render };
