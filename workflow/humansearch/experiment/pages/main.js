import { Game, request } from "./connection.js";
import { element, paragraphs, show } from "./elements.js";
import { done, questions, quiz, text } from "./forms.js";
import { grid } from "./grid.js";
import { machines } from "./machines.js";

const SCREENS = { text, quiz, grid, machines, questions, done };
const link = new URLSearchParams(location.search);
const device = { width: screen.width, height: screen.height, pointer: matchMedia("(any-pointer: fine)").matches };

function fail(error) {
  show(element("h1", {}, "Sorry"), element("p", { className: "problem" }, error.message));
}

function draw(screen, game) {
  document.onkeydown = null;
  SCREENS[screen.kind](screen, game);
}

// It stands for this person in this browser, across reloads and tabs.
function tokenOf(id) {
  const key = `${location.pathname} ${id.toLowerCase()}`;
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  if (!localStorage.getItem(key)) localStorage.setItem(key, [...bytes].map((n) => n.toString(16).padStart(2, "0")).join(""));
  return localStorage.getItem(key);
}

function askForId(about) {
  const input = element("input", { type: "text", name: "id", required: true, maxLength: 100, autocomplete: "off" });
  input.pattern = "\\s*[A-Za-z0-9][A-Za-z0-9_.@\\-]*\\s*";
  input.title = "Letters and digits, with no spaces";
  const label = element("label", {}, "Your participant id", input);
  show(element("h1", {}, about.title), element("form", {}, label, element("button", {}, "Continue")));
  input.focus();
}

function askForConsent(about, join) {
  const decline = () => show(element("p", {}, "Nothing was recorded. You may close this page."));
  show(
    element("h1", {}, about.title),
    ...paragraphs(about.consent),
    element("button", { onclick: () => join().catch(fail) }, "I agree to take part"),
    element("button", { className: "plain", onclick: decline }, "I do not agree"),
  );
}

async function open() {
  const about = await request("about", "");
  document.title = about.title;
  document.querySelector("#preview").hidden = !about.preview;
  const [width, height] = about.smallest_screen;
  if (device.width < width || device.height < height || !device.pointer) {
    throw new Error("This study needs a computer with a keyboard and a mouse or trackpad, not a phone or tablet. Please open your link on one.");
  }
  const id = (link.get("PROLIFIC_PID") ?? link.get("id") ?? "").trim();
  if (!id) return askForId(about);
  const token = tokenOf(id);
  const game = new Game(token, draw, fail);
  const ids = { id, study_id: link.get("STUDY_ID") ?? "", session_id: link.get("SESSION_ID") ?? "" };
  const join = async () => game.start(await request("join", token, { token, ...ids, device, automated: navigator.webdriver === true }));
  try {
    game.start(await request("resume", token, {}));
  } catch (error) {
    if (error.status !== 401) throw error;
    askForConsent(about, join);
  }
}

open().catch(fail);
