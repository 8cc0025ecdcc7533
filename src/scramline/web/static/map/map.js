// Starts the map, once the table has one.

import * as camera from "./camera.js";
import "./pictures.js";
import { loadTerrain } from "./stage.js";

addEventListener("map-drawn", ({ detail }) => detail.reshaped && camera.showAll());
addEventListener("table-updated", loadTerrain);
loadTerrain();
