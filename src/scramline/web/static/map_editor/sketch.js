import { stage } from "../map/stage.js";

/** A new SVG element over the map. It goes when the tool is released. */
export function sketch(name, attributes) {
  const element = document.createElementNS(stage.svg.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return stage.sketch.appendChild(element);
}
