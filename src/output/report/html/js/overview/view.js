// The page of an evaluation: its parts, and the dialog that shows an attempt.

const VIEW_TITLES = { all: "all", submitted: "submitted by each run", common: "common to all runs" };
const ATTEMPT_KEYS = ["task", "run", "beside", "trial", "besideTrial"];
const GRID_KEYS = ["repo", "outcome", "tasks", "of"];

function toolbar(overview) {
  const toGrid = () => {
    const search = document.getElementById("search");
    search.closest("section").scrollIntoView();
    search.focus({ preventScroll: true });
  };
  return controls(
    menu("Tasks", "on", viewNames(overview).map((on) => [on, VIEW_TITLES[on]])),
    menu("Level", "level", LEVEL_OPTIONS),
    html("button", { class: "link", click: toGrid }, "Go to the attempts"));
}

function warningSection({ warnings }) {
  return warnings.length > 0 && html("section", {}, html("details", {}, html("summary", {}, `Warnings (${warnings.length})`), warnings.map((text) => note(text))));
}

/** Parts above the reader may change in height. The first part that is in view stays where it is. */
function keepingPlace(main, change) {
  const top = main.querySelector("#toolbar").getBoundingClientRect().bottom;
  const anchor = [...main.children].find((it) => it.id !== "toolbar" && it.getBoundingClientRect().bottom > top);
  const before = anchor?.getBoundingClientRect().top;
  change();
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - before);
}

/** The dialog is open exactly while the address names an attempt. */
function attemptDialog(overview) {
  const dialog = document.querySelector("dialog");
  const close = () => choose(Object.fromEntries(ATTEMPT_KEYS.map((key) => [key, null])), true);
  const content = part("attempt", ATTEMPT_KEYS, () => chosenTask(overview) >= 0 && attemptView(overview, viewOn(overview, overview.on).runs, close));
  dialog.append(content.element);
  // The Escape key closes the dialog by itself, and the address follows.
  dialog.addEventListener("close", () => !dialog.open && chosenTask(overview) >= 0 && close());
  let shown;
  return {
    update() {
      const attempt = chosenTask(overview) >= 0 && `${chosen("run")} on ${chosen("task")}`;
      if (!attempt) dialog.close();
      content.update();
      if (attempt && !dialog.open) dialog.showModal();
      if (attempt !== shown) dialog.scrollTo(0, 0);
      shown = attempt;
      setTitle(attempt || overview.title);
    },
  };
}

/** A link may come from the page of another evaluation. */
function strayLink(overview) {
  const [task, run] = [chosen("task"), chosen("run")];
  if (task == null || chosenTask(overview) >= 0) return null;
  const lacking = !overview.tasks.some((it) => it.id === task) ? `the task “${task}”` : run == null ? `no run for the task “${task}”` : `the run “${run}”`;
  return html("p", { class: "caution", role: "alert" }, `The address names ${lacking}, so it opens no attempt of this page.`);
}

function showEvaluation(overview, main) {
  const { tasks } = overview;
  const ofView = (id, keys, build) => part(id, ["on", ...keys], () => build(chosenView(overview), chosenLevel()));
  const figures = [
    part("toolbar", ["on", "level"], () => toolbar(overview)),
    part("stray", ["task", "run"], () => strayLink(overview)),
    ofView("leaderboard", ["sort", "order"], leaderboardSection),
    ofView("warnings", [], warningSection),
    ofView("charts", ["level"], ({ runs }, level) => html("div", { class: "pair" }, scatterSection(runs, level), verdictSection(runs, level))),
    ofView("comparison", ["level", "baseline"], comparisonSection),
    ofView("rankings", [], ({ runs }) => rankingSection(runs)),
    ofView("reasons", ["level"], ({ runs }, level) => reasonSection(runs, level)),
    ofView("harness", [], ({ runs }) => harnessSection(runs)),
    ofView("groups", ["level", "by", "figure"], ({ runs }, level) => groupSection(runs, level)),
    ofView("traces", [], ({ runs }) => traceSections(runs)),
  ];
  const search = searchBox();
  const menus = ofView("grid-menus", GRID_KEYS, ({ runs }) => gridMenus(tasks, runs));
  const grid = part("grid", ["level", "rows"], () => gridTable(tasks, chosenView(overview), chosenLevel()), ["on", "search", ...GRID_KEYS]);
  fill(main, {}, [
    html("h1", {}, "Where the agents changed code"),
    figures.map((it) => it.element),
    section("Tasks by runs", gridNote(), controls(search.element, menus.element), grid.element),
  ]);
  const parts = [...figures, search, menus, grid, attemptDialog(overview)];
  const update = () => parts.forEach((it) => it.update());
  update();
  for (const event of ["choice", "popstate"]) addEventListener(event, () => keepingPlace(main, update));
}
