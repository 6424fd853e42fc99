// A link may lead to something that is folded away, which browsers do not always unfold by themselves.

function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target || !target.closest("details:not([open])")) return;
  for (let folded; (folded = target.closest("details:not([open])")); ) folded.setAttribute("open", "");
  target.scrollIntoView();
}

export function revealTargets() {
  addEventListener("hashchange", reveal);
  reveal();
}
