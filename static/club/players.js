// The name search in the list of players, and "This is me" on a player's page.

function setUpPlayerSearch(search) {
  const box = search.querySelector("input");
  const count = document.getElementById("player-count");
  const everyone = count.textContent;
  const rows = [...document.querySelectorAll("#players li")];
  const filter = () => {
    const typed = box.value.trim();
    for (const row of rows) row.hidden = typed !== "" && !nameMatches(row.querySelector("span").textContent, typed);
    const found = rows.filter((row) => !row.hidden).length;
    count.textContent = !typed ? everyone : found ? `${found} found` : "Nobody found. Try fewer letters.";
  };
  box.value = new URLSearchParams(location.search).get("name") ?? "";
  box.addEventListener("input", filter);
  search.hidden = false;
  filter();
}

function setUpThisIsMe(button) {
  const show = () => {
    const remembered = recallMe()?.id === button.dataset.id;
    button.setAttribute("aria-pressed", remembered);
    document.getElementById("remembered").textContent = remembered ? "Every game now opens with your result." : "";
  };
  button.addEventListener("click", () => {
    rememberMe(button.getAttribute("aria-pressed") === "true" ? null : button.dataset);
    show();
  });
  button.hidden = false;
  show();
}

document.querySelectorAll("#player-search").forEach(setUpPlayerSearch);
document.querySelectorAll("#this-is-me").forEach(setUpThisIsMe);
