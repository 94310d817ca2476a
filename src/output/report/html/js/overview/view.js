// The page of an evaluation: its parts, and the dialog that shows an attempt.

const ATTEMPT_KEYS = ["task", "run", "beside", "trial", "besideTrial"];
const GRID_KEYS = ["lacks", "tasks", "of"];

function warningSection(warnings) {
  return warnings.length > 0 && html("section", {},
    html("details", {}, html("summary", {}, `Warnings about the whole evaluation (${warnings.length})`), warnings.map((text) => note(text))));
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
  const content = part("attempt", ATTEMPT_KEYS, () => chosenTask(overview) >= 0 && attemptView(overview, close));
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
      setTitle(attempt || overviewTitle(overview));
    },
  };
}

function overviewTitle(overview) {
  const { on, repo, language, outcome } = chosenFilters(overview);
  return [overview.title, on !== overview.ons[0] && `${on} tasks`, repo, language, outcome].filter(Boolean).join(", ");
}

function showEvaluation(overview, main) {
  const ofView = (id, keys, build, rowKeys) => part(id, [...FILTER_KEYS, ...keys], () => {
    const view = chosenView(overview);
    return view && build(view, chosenLevel(), overview);
  }, rowKeys);
  const ofTables = (id, keys, build) => ofView(id, ["level", ...keys], build);
  const figures = [
    part("toolbar", [...FILTER_KEYS, "level"], () => toolbar(overview)),
    part("notices", [...FILTER_KEYS, "task", "run"], () => [strayLink(overview), filterNotices(overview)]),
    ofView("leaderboard", ["sort", "order"], leaderboardSection),
    part("warnings", ["on"], () => warningSection(overview.warnings[chosenFilters(overview).on])),
    ofView("charts", ["level"], (view, level) => html("div", { class: "pair" }, scatterSection(view, level), verdictSection(view, level, overview))),
    ofTables("comparison", ["baseline"], comparisonSection),
    ofTables("results", [], resultSection),
    ofTables("failures", ["why", "whose"], failureSection),
    ofTables("rankings", [], rankingSection),
    ofTables("reasons", [], reasonSection),
    ofTables("harness", [], harnessSection),
    ofTables("groups", ["by", "figure"], groupSection),
    ofTables("traces", [], traceSections),
    ofTables("more", [], moreSection),
  ];
  const search = searchBox();
  const menus = ofView("grid-menus", GRID_KEYS, ({ runs }) => gridMenus(runs));
  const grid = ofView("grid", ["level", "rows"], (view, level) => gridTable(overview.tasks, view, level), [...FILTER_KEYS, "search", ...GRID_KEYS]);
  fill(main, {}, [
    html("h1", {}, "Where the agents changed code"),
    figures.map((it) => it.element),
    section("Tasks by runs", gridNote(), controls(search.element, menus.element), grid.element),
  ]);
  const parts = [...figures, search, menus, grid, attemptDialog(overview)];
  const draw = () => {
    parts.forEach((it) => it.update());
    main.style.setProperty("--toolbar", `${figures[0].element.offsetHeight}px`);
  };
  // The choice may change again while a view is unpacked.
  const whenUnpacked = async (then) => {
    main.ariaBusy = "true";
    for (let id; (id = chosenBlock(overview)) && !views.has(id); ) await unpackView(overview, id);
    then();
    main.ariaBusy = null;
  };
  for (const event of ["choice", "popstate"]) addEventListener(event, () => whenUnpacked(() => keepingPlace(main, draw)));
  whenUnpacked(draw);
}
