// Narrowing the players' page to a name.

function setUpSearch(search) {
  const input = search.querySelector("input");
  const rows = [...document.querySelectorAll(".season-table tbody tr")];
  input.addEventListener("input", () => {
    const typed = input.value.trim();
    for (const row of rows) row.hidden = typed !== "" && !nameMatches(row.cells[0].textContent, typed);
    for (const section of document.querySelectorAll("main section")) {
      section.hidden = !section.querySelector("tbody tr:not([hidden])");
    }
    const found = rows.filter((row) => !row.hidden).length;
    search.querySelector("[role=status]").textContent = typed ? `Found ${found}.` : "";
  });
  search.hidden = false;
}

document.querySelectorAll(".season-search").forEach(setUpSearch);
