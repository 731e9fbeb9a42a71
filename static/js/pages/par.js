// A puzzle's par line, played through.

import { loadBoard } from "../board/load.js";
import { embedded } from "../lib/dom.js";
import { Viewer } from "../replay/viewer.js";

const viewer = new Viewer(await loadBoard(), document);
viewer.load(embedded("frames"), 0);
if (!matchMedia("(prefers-reduced-motion: reduce)").matches) viewer.playback.play();
