// The address chooses the view: a scorecard, the hand record, or the results. So Back and bookmarks work.

const resultsView = one("#ACBLmerge");
const sheet = one("#sheet");
const pageTitle = document.title;
let sheetShown = "";

// Keep something with this step of the browser's history.
function remember(state) {
  history.replaceState({ ...history.state, ...state }, "");
}

function sheetAt(hash) {
  if (hash === "#hand-record") return handRecord();
  const entry = hash.startsWith("#pair-") && data.entries.find(({ id }) => hash === `#pair-${encodeURI(id)}`);
  return entry ? scorecard(entry) : null;
}

function drawSheet({ title, subtitle, parts }) {
  const heading = make("h1", { tabindex: "-1" }, title);
  const back = make("a", { class: "button", href: "#content" }, "← All results");
  const lede = make("p", { class: "muted" }, [subtitle, eventName, eventDate].filter(Boolean).join(" · "));
  const actions = make(
    "div",
    { class: "actions" },
    back,
    button("Print", () => print()),
  );
  sheet.replaceChildren(...make("div", {}, actions, heading, lede, parts).childNodes);
  for (const copied of all(".mine", sheet)) copied.classList.remove("mine");
  return heading;
}

function showAddress() {
  if (sheetShown && location.hash === sheetShown) return;
  const wanted = sheetAt(location.hash);
  if (!wanted && !sheetShown) return;
  hideTip();
  one("#copy-aid")?.close();
  sheetShown = wanted ? location.hash : "";
  resultsView.hidden = Boolean(wanted);
  sheet.hidden = !wanted;
  document.title = wanted ? `${wanted.title} · ${pageTitle}` : pageTitle;
  if (wanted) drawSheet(wanted).focus({ preventScroll: true });
  else sheet.replaceChildren();
  const target = !wanted && document.getElementById(location.hash.slice(1));
  if (target && history.state?.scrollY === undefined) target.scrollIntoView();
  else scrollTo(0, history.state?.scrollY ?? 0);
}

// The browser cannot bring her back to her place in a view that was hidden, so note it on the way out.
document.addEventListener("click", (event) => {
  if (event.target.closest('a[href^="#"]')) remember({ scrollY });
});
// A change of address fires both. The first comes before the browser scrolls; some browsers send only the second.
addEventListener("popstate", showAddress);
addEventListener("hashchange", showAddress);
showAddress();
