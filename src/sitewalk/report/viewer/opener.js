// Takes an edges file from the file picker or from a drop.

import { say } from "./chrome.js";
import { byId } from "./dom.js";
import { EdgesError, parseEdges } from "./edges.js";

export function listenForFiles(onOpen) {
  const picker = byId("file");
  const open = async (file) => {
    if (!file) return;
    try {
      const content = parseEdges(await textOf(file));
      if (content.edges.length) onOpen(file.name, content);
      else say(`${file.name} has no edges, so the map stays as it is.`);
    } catch (error) {
      if (error instanceof DOMException) say(`${file.name} could not be read.`);
      else if (error instanceof EdgesError) say(refusal(file.name, error.message));
      else throw error;
    }
  };
  byId("open").onclick = () => picker.click();
  picker.onchange = async () => {
    await open(picker.files[0]);
    picker.value = ""; // or the same file could not be picked again
  };
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
}

/** Unlike `file.text()`, this reads UTF-16 too, in which PowerShell's > saves. */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

const refusal = (name, why) =>
  `${name} is not an edges file: ${why}. “sitewalk export --to edges” writes one.`;
