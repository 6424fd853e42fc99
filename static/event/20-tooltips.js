// Tooltips for names and team numbers, by hover, tap and keyboard.

const FACES_KEY = "acblmerge:faces";
const tooltip = make("span", { id: "tooltip", role: "tooltip", hidden: "hidden" });
const facesSwitch = one("#showfacesCB");
let tipOwner = null;
let tipPinned = false; // opened by a tap or a key, so the next one closes it
let tipTimer;

function showTip(owner) {
  clearTimeout(tipTimer);
  if (owner === tipOwner) return;
  hideTip();
  const { title, lines = [], photo, link } = data.tips[owner.dataset.tip];
  const face = photo && facesSwitch.checked && make("img", { src: photo, alt: `Photo of ${title}` });
  const parts = [
    face,
    make("b", {}, title),
    ...lines.map((line) => make("span", {}, line)),
    link && make("a", { href: link[1] }, link[0]),
  ];
  tooltip.replaceChildren(...parts.filter(Boolean));
  // Next in the document, so that Tab reaches its link.
  owner.after(tooltip);
  owner.setAttribute("aria-describedby", tooltip.id);
  tipOwner = owner;
  tooltip.style.left = tooltip.style.top = "0";
  tooltip.hidden = false;
  const from = owner.getBoundingClientRect();
  const box = tooltip.getBoundingClientRect();
  // Off the name's corner, which leaves the names beside and below it free for the mouse.
  const left = Math.max(4, Math.min(from.right - 16, document.documentElement.clientWidth - box.width - 4));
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
  else if (!tooltip.contains(event.target) && !tipOwner?.parentNode.matches(":focus-within"))
    tipTimer = setTimeout(hideTip, 300);
});
document.addEventListener("focusin", (event) => {
  if (tipOwnerAt(event)) showTip(tipOwnerAt(event));
  else if (!tooltip.contains(event.target)) hideTip();
});
document.addEventListener("click", (event) => tipOwnerAt(event) && toggleTip(tipOwnerAt(event)));
document.addEventListener("pointerdown", (event) => {
  if (!tipOwnerAt(event) && !tooltip.contains(event.target)) hideTip();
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
for (const owner of all("[data-tip]")) {
  owner.tabIndex = 0;
  if (!owner.href) owner.setAttribute("role", "button");
}
if (facesSwitch) {
  const onPhone = matchMedia("(max-width: 40em), (max-height: 30em)").matches;
  facesSwitch.checked = storedValue(FACES_KEY) ?? !onPhone;
  facesSwitch.addEventListener("change", () => storeValue(FACES_KEY, facesSwitch.checked));
}
