// A sliding puzzle's board. Each tile is one element, so CSS slides it when the board changes.
import { button, div } from "./dom.js";

export class Board {
  /** With `click`, the tiles are buttons. */
  constructor([rows, columns], home, size, click) {
    Object.assign(this, { columns, home });
    const makeTile = (tile) =>
      click ? button(`Tile ${tile}`, () => click(tile), `${tile}`) : div("", `${tile}`);
    this.tiles = new Map(home.filter(Boolean).map((tile) => [tile, makeTile(tile)]));
    this.element = div("hs-board", ...this.tiles.values());
    const tile = Math.floor(size / Math.max(rows, columns));
    this.element.style.cssText = `--tile: ${tile}px; --rows: ${rows}; --columns: ${columns}`;
  }

  show(board) {
    board.forEach((tile, cell) => {
      if (!tile) return;
      const { style, classList } = this.tiles.get(tile);
      style.translate = `${(cell % this.columns) * 100}% ${Math.floor(cell / this.columns) * 100}%`;
      classList.toggle("hs-home", this.home[cell] === tile);
    });
  }
}
