// A puzzle's par line, played through.

import { loadBoard } from "../board/load.js";
import { embedded } from "../lib/dom.js";
import { onNotation } from "../pegs/notation.js";
import { Viewer } from "../replay/viewer.js";

const viewer = new Viewer(await loadBoard(), document);
/** @type {() => Frame[]} */
const frames = () => embedded("frames");

viewer.load(frames(), 0);
onNotation(() => viewer.load(frames(), viewer.playback.index));
if (!matchMedia("(prefers-reduced-motion: reduce)").matches) viewer.playback.play();
