// Tooltips for names and team numbers, by hover, tap and keyboard.

const tooltip = make("span", { id: "tooltip", role: "tooltip", hidden: "hidden" });
const facesSwitch = one("#showfacesCB");
let tipOwner = null;
let tipPinned = false; // opened by a tap or a key, so the mouse leaving does not close it
let tipTimer;

function enableTips(within) {
  for (const owner of all("[data-tip]", within)) {
    owner.tabIndex = 0;
    if (!owner.href) owner.setAttribute("role", "button");
  }
}

function showTip(owner) {
  clearTimeout(tipTimer);
  if (owner === tipOwner) return;
  hideTip();
  const { title, lines = [], photo, link } = data.tips[owner.dataset.tip];
  const face = photo && facesSwitch.checked && make("img", { src: photo, alt: `Photo of ${title}` });
  const parts = [face, make("b", {}, title), ...lines.map((line) => make("span", {}, line)), link && make("a", { href: link[1] }, link[0])];
  tooltip.replaceChildren(...parts.filter(Boolean));
  // Next in the document, so that Tab reaches its link.
  owner.after(tooltip);
  owner.setAttribute("aria-describedby", tooltip.id);
  tipOwner = owner;
  tooltip.style.left = tooltip.style.top = "0";
  tooltip.hidden = false;
  const from = owner.getBoundingClientRect();
  const box = tooltip.getBoundingClientRect();
  const left = Math.max(4, Math.min(from.left, document.documentElement.clientWidth - box.width - 4));
  const above = from.bottom + box.height > innerHeight && from.top > box.height;
  tooltip.style.left = `${left - box.left}px`;
  tooltip.style.top = `${(above ? from.top - box.height : from.bottom) - box.top}px`;
}

function hideTip() {
  tipOwner?.removeAttribute("aria-describedby");
  tipOwner = null;
  tipPinned = false;
  tooltip.hidden = true;
}

function toggleTip(owner) {
  if (owner === tipOwner && tipPinned) return hideTip();
  showTip(owner);
  tipPinned = true;
}

const tipOwnerAt = (event) => event.target.closest?.("[data-tip]");

document.addEventListener("pointerover", (event) => {
  if (event.pointerType === "touch") return;
  clearTimeout(tipTimer);
  if (tipOwnerAt(event)) showTip(tipOwnerAt(event));
  else if (!tipPinned && !tooltip.contains(event.target)) tipTimer = setTimeout(hideTip, 200);
});
document.addEventListener("focusin", (event) => {
  if (tipOwnerAt(event)) showTip(tipOwnerAt(event));
  else if (!tooltip.contains(event.target)) hideTip();
});
document.addEventListener("click", (event) => {
  if (tipOwnerAt(event)) toggleTip(tipOwnerAt(event));
  else if (!tooltip.contains(event.target)) hideTip();
});
document.addEventListener("keydown", (event) => {
  const owner = tipOwnerAt(event);
  if (event.key === "Escape") {
    if (tooltip.contains(event.target)) tipOwner.focus();
    hideTip();
  } else if (owner && !owner.href && (event.key === "Enter" || event.key === " ")) {
    event.preventDefault();
    toggleTip(owner);
  }
});

document.body.append(tooltip);
enableTips(document);
if (facesSwitch) facesSwitch.checked = matchMedia("(min-width: 40em) and (min-height: 30em)").matches;
