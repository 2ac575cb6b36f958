// What the editors share: sending an edit to Python, and showing what comes back.
import { html } from "../../player/static/dom.js";

export function sender(model) {
  return (changes) => {
    for (const [name, value] of Object.entries(changes)) model.set(name, value);
    model.save_changes();
  };
}

/** Call `show(data)` now and after each reply. Returns the element that holds the message. */
export function listen(model, show) {
  const message = html("div", { class: "hs-message", role: "status" });
  const update = () => {
    const data = JSON.parse(model.get("data"));
    message.textContent = `${data.failed ? "⚠ " : ""}${data.message}`;
    message.classList.toggle("hs-failed", data.failed);
    show(data);
  };
  model.on("change:data", update);
  update();
  return message;
}
