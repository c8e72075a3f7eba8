// node page_python.mjs <runtime folder> <project> <site-packages> <Python code>
// Runs the code in the Python that the book's pages load, with the project as its working folder.
import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, project, packages, code] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide/pyodide.mjs`));
const python = await loadPyodide();
const numpy = readdirSync(runtime).find((name) => name.startsWith("numpy-"));
await python.loadPackage(`${runtime}/${numpy}`, { messageCallback() {} });
python.mountNodeFS("/project", project);
python.mountNodeFS("/packages", packages); // last on the path: it lends pytest, which is pure Python
python.runPython(`
import os, sys
os.chdir("/project")
sys.dont_write_bytecode = True
sys.path += ["/project", "/packages"]
`);
process.exitCode = python.runPython(code) ?? 0;
