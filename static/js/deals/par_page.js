// A par line, played through.

import { loadBoard } from "../board/load.js";
import { Viewer } from "../review/viewer.js";
import { embedded } from "../web/dom.js";

const viewer = new Viewer(await loadBoard(), document);
viewer.load(embedded("frames"), 0);
if (!matchMedia("(prefers-reduced-motion: reduce)").matches) viewer.playback.play();
