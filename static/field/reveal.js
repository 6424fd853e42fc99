// A dot may link to a row inside a closed <details>, which older browsers do not open by themselves.

function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const folded = target && target.closest("details:not([open])");
  if (folded) {
    folded.setAttribute("open", "");
    target.scrollIntoView();
  }
}
addEventListener("hashchange", revealTarget);
revealTarget();
