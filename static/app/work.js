// Follows the work in hand, then shows how it went. The server paces the answers.

async function followWork(panel) {
  const bar = panel.querySelector("progress");
  for (;;) {
    const step = await (await fetch(panel.dataset.step)).json();
    if (step.finished) return location.reload();
    panel.querySelector("#step").textContent = step.text;
    if (step.total) Object.assign(bar, { max: step.total, value: step.done });
    else bar.removeAttribute("value");
  }
}

const workPanel = document.querySelector("[data-step]");
if (workPanel) {
  followWork(workPanel).catch(() => {
    workPanel.querySelector("[role=alert]").hidden = false;
  });
}

// A double click on a button would send its form twice.
let lastSent = -Infinity;
addEventListener("submit", (event) => {
  if (event.timeStamp - lastSent < 700) event.preventDefault();
  else lastSent = event.timeStamp;
});
