// Paper has nothing to click on, so it shows what is folded away, apart from the settings.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("details:not([open]):not(:has(pre))")];
  for (const each of unfolded) each.open = true;
});
// A browser does not wait for folded pictures when it prints, so they follow the first screen.
addEventListener("load", () => {
  for (const image of document.images) image.loading = "eager";
});
addEventListener("afterprint", () => {
  for (const each of unfolded) each.open = false;
});

const filters = document.querySelector("#filters");

function filter() {
  const { search, ...wanted } = Object.fromEntries(new FormData(filters));
  const words = search.toLowerCase().split(/\s+/);
  const rows = [...document.querySelectorAll("#claim-table tbody tr")];
  for (const row of rows) {
    const text = `${row.id} ${row.textContent}`.toLowerCase();
    const fits = Object.entries(wanted).every(([name, value]) => !value || row.dataset[name] === value);
    row.hidden = !fits || !words.every((word) => text.includes(word));
  }
  const shown = rows.filter((row) => !row.hidden);
  const claims = new Set(shown.map((row) => row.dataset.claim));
  const counted = wanted.total ? `, which the totals count as ${claims.size}` : "";
  filters.querySelector("output").value = `${shown.length} of ${rows.length} rows${counted}`;
}

// A link must land on its target, even if that is folded away or filtered out.
function reveal(hash) {
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  if (!target) return;
  if (target.hidden) {
    filters.reset();
    filter();
  }
  if (target.matches("tr, .listed")) target.querySelector("details")?.setAttribute("open", "");
  // The filters stay on the screen above the rows, and wrap to any height.
  if (target.matches("tr")) target.style.scrollMarginTop = `${filters.offsetHeight}px`;
  target.scrollIntoView();
}

filters?.addEventListener("input", filter);
filters?.addEventListener("submit", (event) => event.preventDefault());
addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (link) reveal(link.hash);
});
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("pageshow", () => {
  if (filters) filter();
  reveal(location.hash);
});
