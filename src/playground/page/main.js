// Sets up each part of the page, and opens a project.
import { followAddress } from "./address.js";
import { explainHex, mountDetails } from "./details.js";
import { mountDownloads } from "./downloads.js";
import { takeEarlierWork } from "./earlier.js";
import { mountFiles } from "./files.js";
import { mountLayout } from "./layout.js";
import { mountMap } from "./map.js";
import { notify, showProblem } from "./messages.js";
import { mountMods } from "./mods.js";
import { mountOpening, openFiles } from "./opening.js";
import { mountProjects } from "./projects.js";
import { mountSettings } from "./settings.js";
import { mountShare } from "./share.js";
import { openShelf } from "./shelf.js";
import { mountTutoring } from "./tutoring.js";
import { messageOf } from "./util.js";
import { make, mountWorld } from "./world.js";
import { mountWorlds } from "./worlds.js";

async function start() {
  mountLayout();
  mountProjects();
  mountMods();
  mountFiles();
  mountSettings();
  mountWorld();
  mountWorlds();
  mountDetails();
  mountDownloads();
  mountMap({ look: explainHex, drop: openFiles, run: make });
  mountOpening();
  mountShare();
  mountTutoring();
  await openShelf();
  await takeEarlierWork().catch((error) => {
    // A browser that blocks its store has nothing there.
    if (error.name !== "SecurityError") notify("earlier", `The work that 1.1.0 left is damaged: ${messageOf(error)}.`);
  });
  await followAddress();
}

start().catch(showProblem);
