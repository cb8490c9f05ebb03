import { element, header, show, wait } from "./elements.js";

const POINTS_A_WIN = 100;
const SECONDS_A_POINT = 0.004;
let audio;

function clink(points) {
  audio ??= new AudioContext();
  for (let after = 0; after < points * SECONDS_A_POINT; after += 0.08) {
    const start = audio.currentTime + after;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: 1800 + 1500 * after });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.08);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.08);
  }
}

function machine({ key, pulls, points }, outcome) {
  const display = element("div", { className: "display" }, outcome ?? "");
  // Red, yellow and green stand for means of 0, 50 and 100.
  if (pulls) display.style.background = `hsl(${(1.2 * points) / pulls} 75% 60%)`;
  const facts = Object.entries({ Pulls: pulls, Points: points, Mean: pulls ? Math.round(points / pulls) : "–" });
  const list = element("dl", {}, ...facts.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
  const coins = element("div", { className: "coins" }, ...Array.from({ length: points / POINTS_A_WIN }, () => element("i")));
  return element("div", { className: "machine" }, element("div", { className: "lever" }), display, list, coins, element("kbd", {}, key));
}

export function machines(first, game) {
  const [top, bottom] = [element("header"), element("footer")];
  const room = element("div", { className: `machines ${first.colour}` });
  const keys = first.machines.map((each) => each.key);
  let screen = first;
  let busy = false;

  function update(arm, reward) {
    top.replaceChildren(...header(`Total points: ${screen.points}`, screen.title, `Total pulls: ${screen.pulls}`));
    room.replaceChildren(...screen.machines.map((each, n) => machine(each, n === arm ? reward : null)));
    const next = element("button", { onclick: () => game.act({ kind: "next" }) }, "Continue (space bar)");
    bottom.replaceChildren(...(screen.over ? ["This game is over.", next] : [element("p", {}, "Press a machine's key to pull it.")]));
  }

  function pull(arm) {
    const lever = wait(screen.lever_milliseconds);
    busy = game.act({ kind: "choose", option: arm }, async (answer) => {
      await lever;
      [screen, busy] = [answer.screen, false];
      update(arm, answer.reward);
      clink(answer.reward);
    });
    if (!busy) return;
    for (const display of room.querySelectorAll(".display")) display.replaceChildren();
    room.children[arm].classList.add("pulled");
  }

  document.onkeydown = (event) => {
    if (event.key === " ") event.preventDefault();
    if (event.repeat || busy || event.ctrlKey || event.metaKey) return;
    // The key's place serves layouts whose keys give other letters.
    const arm = keys.findIndex((key) => key === event.key.toUpperCase() || event.code === `Key${key}` || event.code === `Digit${key}`);
    if (screen.over && event.key === " ") game.act({ kind: "next" });
    else if (!screen.over && arm >= 0) pull(arm);
  };
  update();
  show(top, room, bottom);
}
