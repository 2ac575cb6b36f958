// The player on a plain web page: bring to life each fragment from Player.html() that still waits.
import { makePlayer } from "./player.js";

for (const summary of document.querySelectorAll(".hs-page > pre")) {
  const page = summary.parentElement;
  const data = JSON.parse(page.querySelector("script").textContent);
  summary.replaceWith(makePlayer(data, Number(page.dataset.step)).element);
}
