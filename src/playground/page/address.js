// Keeps the address bar a link to the open project, and opens the links of others as new projects.
import { linkOf, readLink } from "./link.js";
import { dismiss, notify } from "./messages.js";
import { addProject, allProjects, findProject, on, openLatest, openProject, project } from "./shelf.js";
import { listed, messageOf } from "./util.js";

// Browsers limit how often the address may change.
const WRITE_AFTER_MS = 400;

let timer = 0,
  written = "";

/** The entry's state outlasts a reload, and does not travel with a copy of the address. */
function writeAddress() {
  clearTimeout(timer);
  written = project.id;
  history.replaceState({ project: project.id }, "", linkOf(project).hash);
}

/** @param {string} hash */
async function openLink(hash) {
  const { project: shared, lacks } = readLink(hash),
    link = linkOf(shared).hash;
  // A link that is opened twice, as from a bookmark, finds the project that it made.
  for (const { id } of (await allProjects()).filter((one) => lacks.length === 0 && linkOf(one).hash === link)) {
    const same = await findProject(id);
    if (same && !same.land) return openProject(same);
  }
  await addProject(shared);
  if (lacks.length === 0) return;
  const text = `This is not the sender's world: the address could not hold ${listed(lacks)}.`;
  notify("link", `${text} Ask for the project as a file.`);
}

/** @returns {Promise<boolean>} whether the address named a project */
async function arrive() {
  clearTimeout(timer);
  dismiss("link");
  const { hash } = location,
    own = history.state?.project && (await findProject(history.state.project));
  try {
    if (own) openProject(own);
    else if (hash.length > 1) await openLink(hash);
    return Boolean(own) || hash.length > 1;
  } catch (error) {
    notify("link", `${messageOf(error)} Your own project is shown.`);
    return false;
  }
}

export async function followAddress() {
  on("changed", () => {
    clearTimeout(timer);
    if (written === project.id) timer = window.setTimeout(writeAddress, WRITE_AFTER_MS);
    else writeAddress();
  });
  on("opened", () => (written = ""));
  // If the address changes while a reload is under way, Chromium drops the entry's state.
  addEventListener("beforeunload", () => clearTimeout(timer));
  addEventListener("hashchange", async () => (await arrive()) || writeAddress());
  if (!(await arrive())) await openLatest();
}
