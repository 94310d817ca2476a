// What the tests' scripts do and look at. It is added to a copy of the page.
const one = (query) => document.querySelector(query);
const all = (query) => [...document.querySelectorAll(query)];
const texts = (query) => all(query).map((it) => it.textContent);
const rows = (query) => all(`${query} tbody tr`).map((row) => [...row.cells].map((it) => it.textContent));
const figures = (key) => rows(`[data-key='${key}']`);
const box = (element) => element.getBoundingClientRect();
const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const next = (target, event) => new Promise((resolve) => target.addEventListener(event, resolve, { once: true }));

/** Whether the middle of an element is in the window, with nothing on top of it. */
function isInView(element) {
  const { x, y, width, height } = box(element);
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** Waits while the page unpacks a view. */
async function drawn() {
  while (one("[aria-busy]")) await new Promise((resolve) => setTimeout(resolve, 5));
}

/** The choice of a filter must be awaited. */
function pick(key, value) {
  one(`#choose-${key}`).value = value;
  one(`#choose-${key}`).dispatchEvent(new Event("change"));
  return drawn();
}

function type(text) {
  one("#search").value = text;
  one("#search").dispatchEvent(new Event("input"));
}

async function openFolds() {
  await Promise.all(all("details").filter((it) => it.children.length === 1).map((it) => {
    it.open = true;
    return next(it, "toggle");
  }));
}
