// On the home page, greets the remembered player and adds her own result to each game that she played.

function showOwnResults() {
  const welcome = document.getElementById("welcome");
  const me = recallMe();
  document.querySelectorAll(".own-result").forEach((link) => link.remove());
  welcome.hidden = !me;
  if (!me) return;
  welcome.querySelector("strong").textContent = me.name;
  for (const card of document.querySelectorAll("[data-results]")) {
    const own = JSON.parse(card.dataset.results).find(([people]) => people.includes(me.id));
    if (!own) continue;
    const [, entry, words] = own;
    const link = document.createElement("a");
    link.className = "own-result";
    link.href = `${card.querySelector("h3 a").getAttribute("href")}#pair-${entry}`;
    link.textContent = `You: ${words || "see your result"}`;
    card.append(link);
  }
}

if (document.getElementById("welcome")) {
  document.querySelector("#welcome button").addEventListener("click", () => {
    rememberMe(null);
    showOwnResults();
  });
  // pageshow also fires on Back, when she may have just chosen her name on a game's page.
  addEventListener("pageshow", showOwnResults);
  showOwnResults();
}
