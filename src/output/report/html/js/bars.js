// Bars of phases and stages. The figures stand beside each bar too, so nothing rests on colour.

const keyed = (kind) => [html("span", { class: `swatch ${kind}` }), kind];

/** The sum of some lengths, for drawing alone. One that is unknown has no length. */
const extentOf = (values) => values.reduce((sum, it) => sum + (it || 0), 0);

/** @param {number} whole The value that fills the cell. */
function stackedBar(kinds, values, whole = extentOf(values)) {
  const part = (kind, index) => {
    const share = values[index] / whole;
    return share > 0 && html("span", { class: kind, style: `width:${100 * share}%`, title: kind }, share > 0.06 && kind[0].toUpperCase());
  };
  return html("td", { class: "wide" }, html("div", { class: "bar", "aria-hidden": true }, kinds.map(part)));
}
