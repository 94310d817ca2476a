// All that a reader has chosen is kept in the address, after the #. So a view can be copied, reloaded and gone back to.

/** The value of one choice, or null. */
const chosen = (key) => new URLSearchParams(location.hash.slice(1)).get(key);

/** The value of one choice if it is among `allowed`, and else the first of those. */
const chosenAmong = (key, allowed) => (allowed.includes(chosen(key)) ? chosen(key) : allowed[0]);

/**
 * Changes some choices, and draws the page again.
 * @param {Object<string, ?string>} changes An empty value removes its choice.
 * @param {boolean} isStep Whether the browser's Back button undoes the change.
 */
function choose(changes, isStep = false) {
  const choices = new URLSearchParams(location.hash.slice(1));
  for (const [key, value] of Object.entries(changes)) {
    if (value) choices.set(key, value);
    else choices.delete(key);
  }
  history[isStep ? "pushState" : "replaceState"](null, "", `#${choices}`);
  dispatchEvent(new Event("choice"));
}

/**
 * A menu that sets one choice.
 * @param {[string, string][]} options Each value with its text. The first is the default.
 * @param {Object} cleared Other choices that it removes.
 */
function menu(label, key, options, cleared = {}) {
  const current = chosenAmong(key, options.map(([value]) => value));
  const items = options.map(([value, text]) => html("option", { value, selected: value === current }, text));
  const select = html("select", { id: `choose-${key}`, change: () => choose({ ...cleared, [key]: select.value }) }, items);
  return html("label", {}, `${label} `, select);
}

const controls = (...children) => html("div", { class: "controls" }, children);

/**
 * A part of the page that is built again only when one of its choices has changed. It keeps the focus and the position
 * of what scrolls in it.
 * @param {string[]} rowKeys The choices that bring other rows, which are then shown from their top.
 * @returns {{element: HTMLElement, update: function(): void}}
 */
function part(id, keys, build, rowKeys = []) {
  const element = html("div", { id });
  const scrollers = () => [...element.querySelectorAll(".scroll")];
  let builtFor, rowsFor;
  function update() {
    const [choices, rows] = [[...keys, ...rowKeys], rowKeys].map((it) => JSON.stringify(it.map(chosen)));
    if (choices === builtFor) return;
    const focused = element.contains(document.activeElement) && document.activeElement.id;
    const positions = scrollers().map((it) => [it.scrollLeft, rows === rowsFor ? it.scrollTop : 0]);
    [builtFor, rowsFor] = [choices, rows];
    element.replaceChildren();
    fill(element, {}, [build()]);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    scrollers().forEach((it, index) => positions[index] && it.scrollTo(...positions[index]));
  }
  return { element, update };
}
