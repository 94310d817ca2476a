// The filters, which apply to all of the overview, and what is said when they or a link find nothing.

const VIEW_TITLES = { all: "all", submitted: "submitted by each run", common: "common to all runs" };

/** The page holds figures for a repository or for a language, so choosing one clears the other. */
function toolbar(overview) {
  const toGrid = () => {
    const search = document.getElementById("search");
    search.closest("section").scrollIntoView();
    search.focus({ preventScroll: true });
  };
  const filter = (label, key, values, cleared) => values.length > 0 && menu(label, key, [["", "any"], ...values.map((it) => [it, it])], cleared);
  return controls(
    menu("Tasks", "on", overview.ons.map((on) => [on, VIEW_TITLES[on]])),
    filter("Repository", "repo", overview.repos, { language: null }),
    filter("Language", "language", chosenFilters(overview).repo && chosen("language") ? [] : overview.languages, { repo: null }),
    filter("Verdict", "outcome", overview.hasVerdicts || chosenFilters(overview).outcome ? VERDICTS : []),
    menu("Level", "level", LEVEL_OPTIONS),
    html("button", { class: "link", click: toGrid }, "Go to the attempts"));
}

const notice = (...text) => html("p", { class: "caution", role: "alert" }, text);

/** A link may come from the page of another evaluation. */
function strayLink(overview) {
  const [task, run] = [chosen("task"), chosen("run")];
  if (task == null || chosenTask(overview) >= 0) return null;
  const isKnown = overview.tasks.some((it) => it.id === task);
  if (isKnown && run == null) return notice(`The address names the task “${task}” and no run, so it opens no attempt.`);
  return notice(`This page has no ${isKnown ? `run “${run}”` : `task “${task}”`}, which the address names.`);
}

function filterNotices(overview) {
  const filters = chosenFilters(overview);
  const ignored = (key, noun) => chosen(key) && chosen(key) !== filters[key] &&
    notice(`This page has no figures of its own for the ${noun} “${chosen(key)}”, so nothing is filtered by it.`);
  const isFiltered = filters.repo || filters.language || filters.outcome;
  const nothing = isFiltered ? "No attempt fits these filters." : filters.on === "common" ? "No task has a prediction of every run, so there are no figures for common tasks." : "No task counts.";
  return [
    ignored("repo", "repository"),
    ignored("language", "language"),
    overview.moreRepos > 0 && note(`The menu has the ${overview.repos.length} repositories with the most tasks. The other ${overview.moreRepos} have no filter, `,
      "but the grid's search finds their tasks, and the figures by group have their means."),
    !chosenBlock(overview) && notice(nothing),
  ];
}
