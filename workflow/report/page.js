// Paper has nothing to click on, so it shows what is folded away, apart from the settings.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("details:not([open]):not(:has(pre))")];
  for (const each of unfolded) each.open = true;
  for (const image of document.images) image.loading = "eager";
});
addEventListener("afterprint", () => {
  for (const each of unfolded) each.open = false;
});
