// Who is stronger: the confidence that one average is truly above another.

// The normal distribution below z >= 0, to within 1e-7 (Abramowitz and Stegun, 26.2.17).
function normalBelow(z) {
  const t = 1 / (1 + 0.2316419 * z);
  const series = [1.330274429, -1.821255978, 1.781477937, -0.356563782, 0.31938153];
  return 1 - (series.reduce((sum, term) => (sum + term) * t, 0) * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}

function weighUp(one, other) {
  if (one === other) return [make("p", {}, "Choose two different partnerships.")];
  const [higher, lower] = one.mean >= other.mean ? [one, other] : [other, one];
  const averages = `They average ${higher.average} and ${lower.average}.`;
  const error = Math.hypot(higher.error, lower.error);
  if (higher.error === null || lower.error === null || error === 0) {
    return [make("p", { className: "season-verdict" }, "It is too soon to say: they need more sessions first.")];
  }
  const sure = Math.round(100 * normalBelow((higher.mean - lower.mean) / error));
  const reading = sure >= 95 ? "That is convincing." : sure >= 80 ? "That is likely, but not proven." : "That is too close to call.";
  const early = Math.min(higher.sessions, lower.sessions) < figures.fewSessions;
  return [
    make(
      "p",
      { className: "season-verdict" },
      "We can be ",
      make("b", {}, `${sure > 99 ? "over 99" : sure}%`),
      ` sure that ${higher.name} are stronger than ${lower.name}.`,
    ),
    make("p", {}, `${averages} ${early ? "With so few sessions, take this as a rough guess." : reading}`),
  ];
}

function setUpContest(contest) {
  const selects = [...contest.querySelectorAll("select")];
  const show = () =>
    contest.querySelector("[role=status]").replaceChildren(...weighUp(...selects.map((select) => partnerships[select.value])));
  for (const select of selects) offerPartnerships(select, select.dataset.start);
  contest.addEventListener("change", show);
  contest.querySelector(".season-choices").hidden = false;
  show();
}

document.querySelectorAll(".season-contest").forEach(setUpContest);
