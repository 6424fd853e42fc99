// Files dropped anywhere on the page go into its form, as if they had been chosen there.

import { maybe, one } from "../base/dom.js";

const MOST_FILES = 1000;

/** @param {HTMLFormElement} zone @returns {HTMLInputElement} */
const chooserOf = (zone) => one("[type=file]", zone);

/** @param {HTMLFormElement} zone */
function sendFiles(zone) {
  const files = Array.from(chooserOf(zone).files || []);
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  const tooMuch = bytes > Number(zone.dataset.mostBytes) || files.length > MOST_FILES;
  one("[role=alert]", zone).hidden = !tooMuch;
  if (tooMuch) zone.scrollIntoView({ block: "nearest" });
  else if (files.length) zone.submit();
}

/**
 * The files of a dropped file or folder. A folder itself cannot be sent.
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesOf(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [await new Promise((resolve, reject) => file.file(resolve, reject))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  while (files.length <= MOST_FILES) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) break;
    for (const inner of batch) files.push(...(await filesOf(inner)));
  }
  return files;
}

/** @param {DragEvent} event @param {HTMLFormElement} zone */
async function receiveDrop(event, zone) {
  event.preventDefault();
  document.body.classList.remove("dragging");
  // A drop can be read only until the first wait.
  const items = event.dataTransfer ? event.dataTransfer.items : []; // newer browsers: no iPad drops files
  const dropped = Array.from(items)
    .filter((item) => item.kind === "file")
    .map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry && entry.isDirectory ? filesOf(entry) : [item.getAsFile()];
    });
  const chosen = new DataTransfer(); // newer browsers: without it, "Choose files" still works
  for (const file of (await Promise.all(dropped)).flat()) if (file) chosen.items.add(file);
  chooserOf(zone).files = chosen.files;
  sendFiles(zone);
}

/** @type {HTMLFormElement | null} */
const dropZone = maybe(".drop-zone");
if (dropZone) {
  dropZone.addEventListener("change", () => sendFiles(dropZone));
  addEventListener("drop", (event) => receiveDrop(event, dropZone));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    const { dataTransfer } = event;
    document.body.classList.toggle("dragging", dataTransfer !== null && dataTransfer.types.includes("Files"));
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) document.body.classList.remove("dragging");
  });
}
