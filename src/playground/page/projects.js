// The list of projects, and the buttons that act on a whole one.
import { guarded } from "./messages.js";
import { downloadProject } from "./packing.js";
import { copyOf, newProject } from "./project.js";
import { addProject, allProjects, change, findProject, on, openProject, project, removeProject } from "./shelf.js";
import { byId } from "./util.js";

async function listProjects() {
  const others = (await allProjects()).filter(({ id }) => id !== project.id);
  const rows = [project, ...others].map(({ name, id }) => [name, id]).sort(([a], [b]) => a.localeCompare(b)),
    list = byId("projects");
  if (list.dataset.shown !== JSON.stringify(rows)) {
    list.replaceChildren(...rows.map(([name, id]) => new Option(name, id)));
  }
  list.dataset.shown = JSON.stringify(rows);
  list.value = project.id;
}

async function choose() {
  const found = await findProject(byId("projects").value);
  if (found) return openProject(found);
  await listProjects();
  throw new Error("Another tab has deleted that project.");
}

export function mountProjects() {
  const name = byId("project-name");
  name.oninput = () => change(() => (project.name = name.value.trim() || "Unnamed"));
  byId("projects").onchange = guarded(choose);
  byId("new-project").onclick = guarded(() => addProject(newProject()));
  byId("copy-project").onclick = guarded(() => addProject(newProject(copyOf(project))));
  byId("download-project").onclick = guarded(() => downloadProject(project));
  byId("delete-project").onclick = guarded(
    () => confirm(`Delete "${project.name}", with its mods and worlds?`) && removeProject(),
  );
  on("opened", () => (name.value = project.name));
  on("opened", listProjects);
  on("stored", listProjects);
  on("changed", () => {
    if (document.activeElement !== name) name.value = project.name;
    document.title = `${project.name} · wgsim`;
  });
}
