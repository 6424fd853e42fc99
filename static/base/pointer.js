// Mouse and finger, without pointer events, which iOS has only from 13.

// After a tap, a browser also sends the events of a mouse.
const ECHO_MS = 1000;
let lastTouch = -Infinity;
for (const type of ["touchstart", "touchend"]) {
  document.addEventListener(type, (event) => (lastTouch = event.timeStamp), { passive: true });
}

/** @param {Event} event */
export const byRealMouse = (event) => event.timeStamp - lastTouch > ECHO_MS;

/** Listen for a finger or a mouse button going down anywhere. @param {EventListener} listener */
export function onPress(listener) {
  document.addEventListener("touchstart", listener, { passive: true });
  document.addEventListener("mousedown", (event) => byRealMouse(event) && listener(event));
}
