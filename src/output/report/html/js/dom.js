// Building blocks: elements, figures, tables and controls.

/**
 * Children that are strings become text nodes, so no name is ever read as markup.
 * An attribute whose value is a function is a listener. Null and false are left out.
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const note = (...text) => html("p", { class: "faint" }, text);
const faint = (...text) => html("span", { class: "faint" }, text);
/** A second, fainter line in a cell. */
const below = (...text) => html("span", { class: "faint below" }, " ", text);
const section = (title, ...children) => html("section", {}, html("h2", {}, title), children);
const rowHead = (...text) => html("th", { scope: "row" }, html("span", { class: "name" }, text));

const setTitle = (subject) => (document.title = `${subject} · locscope`);

const parsedBlocks = new Map();

/** One of the page's blocks of JSON. */
function data(id) {
  if (!parsedBlocks.has(id)) parsedBlocks.set(id, JSON.parse(document.getElementById(id).textContent));
  return parsedBlocks.get(id);
}

/** A figure arrives rounded and spelled, as it is in the other tables. */
const figure = (spelled) => (spelled == null || spelled === "-" ? "–" : spelled);
/** For whole numbers alone. */
const grouped = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const spaced = (name) => name.replaceAll("_", " ");
const capitalized = (text) => text[0].toUpperCase() + text.slice(1);
const shaded = (share, ...children) => html("td", { class: "shaded", style: `--share:${parseFloat(share) || 0}` }, children);

/** Orders two numbers or two strings. */
const compare = (a, b) => (a > b) - (a < b);

/** Scrolls until a control is clear of its table's headings, which stay in place and would cover it. */
function reveal(control) {
  const box = control.closest(".scroll");
  const corner = box.querySelector("thead tr:last-child > :first-child").getBoundingClientRect();
  box.style.scrollPadding = `${corner.height + 2}px 2px 2px ${corner.width + 2}px`;
  if (box.scrollHeight > box.clientHeight) box.scrollIntoView({ block: "nearest" });
  control.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** The box of a table that may be too large for the window. A click must not move a control from under the pointer. */
const scroller = (content) =>
  html("div", { class: "scroll", focusin: ({ target }) => target.matches("button:focus-visible") && reveal(target) }, content);

/** The first item of each row is its heading. */
function table(header, rows) {
  const head = html("thead", {}, html("tr", {}, header.map((title) => html("th", { scope: "col" }, title))));
  const row = ([name, ...cells]) =>
    html("tr", {}, rowHead(name), cells.map((cell) => (cell?.tagName === "TD" ? cell : html("td", {}, cell))));
  return scroller(html("table", { class: "ruled" }, head, html("tbody", {}, rows.map(row))));
}

/** A fold whose content is built when it is first opened. */
function folded(title, build) {
  const fold = html("details", {}, html("summary", {}, title));
  fold.addEventListener("toggle", () => fill(fold, {}, [build()]), { once: true });
  return fold;
}

/** A line from `low` to 1, with a span and some points on it. A line that starts below 0 has a tick at 0. */
function gauge(width, span, points, low = 0) {
  const x = (share) => 5 + ((share - low) / (1 - low)) * (width - 10);
  const line = (kind, [from, to]) => svg("line", { class: kind, x1: x(from), x2: x(to), y1: 7, y2: 7 });
  const dot = (share, index) =>
    share != null && svg("circle", { class: index ? "point hollow" : "point", cx: x(share), cy: 7, r: 3 });
  const zero = low < 0 && svg("line", { class: "leader", x1: x(0), x2: x(0), y1: 0, y2: 14 });
  const parts = [line("rule", [low, 1]), zero, span && line("span", span), points.map(dot)];
  return svg("svg", { width, height: 14, "aria-hidden": true }, parts);
}
