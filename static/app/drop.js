// Files dropped anywhere on the page go into its form, as if they had been chosen there.

const dropZone = document.querySelector(".drop-zone");
const MOST_FILES = 1000;

function sendFiles() {
  const files = [...dropZone.elements.files.files];
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  const tooMuch = bytes > Number(dropZone.dataset.mostBytes) || files.length > MOST_FILES;
  dropZone.querySelector("[role=alert]").hidden = !tooMuch;
  if (tooMuch) dropZone.scrollIntoView({ block: "nearest" });
  else if (files.length) dropZone.submit();
}

// The files of a dropped file or folder. A folder itself cannot be sent.
async function filesOf(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  while (files.length <= MOST_FILES) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) break;
    for (const inner of batch) files.push(...(await filesOf(inner)));
  }
  return files;
}

async function receiveDrop(event) {
  event.preventDefault();
  document.body.classList.remove("dragging");
  // A drop can be read only until the first wait.
  const dropped = [...event.dataTransfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesOf(entry) : [item.getAsFile()];
    });
  const chosen = new DataTransfer();
  for (const file of (await Promise.all(dropped)).flat()) chosen.items.add(file);
  dropZone.elements.files.files = chosen.files;
  sendFiles();
}

if (dropZone) {
  dropZone.addEventListener("change", sendFiles);
  addEventListener("drop", receiveDrop);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", event.dataTransfer.types.includes("Files"));
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) document.body.classList.remove("dragging");
  });
}
