import { wait } from "./elements.js";

const RETRY_MILLISECONDS = 1000;
const PATIENCE_MILLISECONDS = 10000;

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

// Every request is safe to repeat, so it is sent until the server answers.
export async function request(path, token, body) {
  const paused = document.querySelector("#paused");
  for (;;) {
    try {
      const reply = await fetch(path, {
        method: body ? "POST" : "GET",
        headers: { "Content-Type": "application/json", "X-Token": token },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
      });
      if (reply.status < 500) {
        const answer = await reply.json();
        paused.hidden = true;
        if (!reply.ok) throw new Refusal(reply.status, answer.error);
        return answer;
      }
    } catch (error) {
      if (error instanceof Refusal) throw error;
    }
    paused.hidden = false;
    await wait(RETRY_MILLISECONDS);
  }
}

// Sends numbered actions, one at a time and in order. `draw` shows a screen afresh.
export class Game {
  #queue = Promise.resolve();
  #epoch = 0;
  #since = performance.now();
  #focusLosses = 0;

  constructor(token, draw, fail) {
    Object.assign(this, { token, draw, fail });
    addEventListener("blur", () => this.#focusLosses++);
  }

  start(answer) {
    this.#epoch++; // which drops whatever was queued on the last screen
    this.number = answer.number;
    this.#since = performance.now();
    this.draw(answer.screen, this);
  }

  // `then` takes the answer. By default it leads to the next screen.
  act(action, then = (answer) => this.start(answer)) {
    if (!document.querySelector("#paused").hidden) return false;
    const epoch = this.#epoch;
    const timing = { milliseconds: performance.now() - this.#since, focus_losses: this.#focusLosses };
    [this.#since, this.#focusLosses] = [performance.now(), 0];
    this.#queue = this.#queue
      .then(async () => {
        if (epoch !== this.#epoch) return;
        try {
          const answer = await request("act", this.token, { number: this.number, action, ...timing });
          this.number = answer.number;
          await then(answer);
        } catch (error) {
          if (error.status !== 409) throw error;
          this.start(await request("resume", this.token, {}));
        }
      })
      .catch(this.fail);
    return true;
  }
}
