// The pictures that tokens refer to. Only the page knows its secret, so it is here that each gets its address.

import { address, tableId } from "../shared/api.js";

const RADIUS = 36; // inside the rim of a token, which shows its side
const svg = document.getElementById("map-svg");
const defs = svg.appendChild(document.createElementNS(svg.namespaceURI, "defs"));

function loadPictures() {
  for (const { dataset } of svg.querySelectorAll("[data-picture]")) {
    const id = `picture-${dataset.picture}`;
    if (document.getElementById(id)) continue;
    const href = address(`/api/tables/${tableId}/images/${encodeURIComponent(dataset.picture)}`);
    const attributes = { id, href, x: -RADIUS, y: -RADIUS, width: 2 * RADIUS, height: 2 * RADIUS };
    const image = defs.appendChild(document.createElementNS(svg.namespaceURI, "image"));
    for (const [name, value] of Object.entries(attributes)) image.setAttribute(name, value);
    image.style.clipPath = "circle(50%) fill-box";
  }
}

addEventListener("table-updated", loadPictures);
loadPictures();
