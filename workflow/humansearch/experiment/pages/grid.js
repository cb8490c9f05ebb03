import { element, header, paragraphs, show } from "./elements.js";

export function grid(first, game) {
  const [top, bottom] = [element("header"), element("footer")];
  const timers = new Map();
  let screen = first;
  let unsent = first.turns_left;

  const labels = first.greys.map(() => element("span"));
  const tiles = first.greys.map((grey, tile) => {
    const made = element("div", { className: "tile", onclick: () => choose(tile) }, labels[tile]);
    made.style.background = `rgb(${grey} ${grey} ${grey})`;
    return made;
  });
  const board = element("div", { className: "grid" }, ...tiles);
  board.style.setProperty("--width", first.width);
  board.style.setProperty("--height", first.height);

  function update() {
    top.replaceChildren(...header(`Clicks left: ${screen.turns_left}`, `Points: ${screen.points}`, screen.title));
    for (const [tile, reward] of Object.entries(screen.shown)) labels[tile].textContent = reward;
    board.classList.toggle("over", !screen.turns_left);
    const next = element("button", { onclick: () => game.act({ kind: "next" }) }, "Continue");
    bottom.replaceChildren(...(screen.turns_left ? paragraphs(screen.reminders) : [`You earned ${screen.points} points on this grid.`, next]));
  }

  function choose(tile) {
    if (unsent > 0 && game.act({ kind: "choose", option: tile }, (answer) => reveal(tile, answer))) unsent--;
  }

  function reveal(tile, answer) {
    screen = answer.screen;
    update();
    labels[tile].textContent = answer.reward;
    if (screen.vanish_milliseconds === null) return;
    clearTimeout(timers.get(tile));
    timers.set(tile, setTimeout(() => labels[tile].replaceChildren(screen.shown[tile] ?? ""), screen.vanish_milliseconds));
  }

  update();
  show(top, board, bottom);
}
