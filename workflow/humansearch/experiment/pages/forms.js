import { element, paragraphs, show } from "./elements.js";

export function text(screen, game) {
  const next = element("button", { onclick: () => game.act({ kind: "next" }) }, "Continue");
  show(element("h1", {}, screen.title), ...paragraphs(screen.paragraphs), next);
}

function choice(name, question, answers) {
  const options = answers.map((answer, value) =>
    element("label", {}, element("input", { type: "radio", name, value, required: true }), answer),
  );
  return element("fieldset", {}, element("legend", {}, question), ...options);
}

function form(children, label, submit) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(new FormData(event.target));
  };
  return element("form", { onsubmit }, ...children, element("button", {}, label));
}

export function quiz(screen, game) {
  const sets = screen.questions.map((each, n) => choice(`question${n}`, each.question, each.answers));
  const problem = element("p", { className: "problem", role: "alert" });
  const judge = (answer) => {
    if (!answer.wrong.length) return game.start(answer);
    sets.forEach((set, n) => set.classList.toggle("wrong", answer.wrong.includes(n)));
    problem.textContent = `A marked answer is not right. Remember: ${screen.reminders.join(" ")}`;
  };
  const submit = (given) => game.act({ kind: "answer", answers: [...given.values()].map(Number) }, judge);
  show(element("h1", {}, "Before you start"), form([...sets, problem], "Check my answers", submit));
}

export function questions(screen, game) {
  const followed = choice("followed", "Did you follow the instructions? Your answer does not change your pay.", ["Yes", "No"]);
  const comment = element("textarea", { name: "comment", maxLength: 2000, rows: 4 });
  const submit = (given) =>
    game.act({ kind: "finish", followed: given.get("followed") === "0", comment: comment.value.toWellFormed?.() ?? comment.value });
  show(element("h1", {}, "Nearly done"), form([followed, element("label", {}, "Any comments? (optional)", comment)], "Continue", submit));
}

export function done(screen) {
  show(
    element("h1", {}, "You have finished"),
    element("p", {}, "All your answers are saved. Your completion code is:"),
    element("p", { className: "code" }, screen.code),
    screen.url ? element("a", { className: "button", href: screen.url }, "Submit and leave") : element("p", {}, "You may close this page."),
  );
}
