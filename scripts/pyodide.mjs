// Run pytest under Pyodide, with the plugin in pyodide_tests.py: see `make test-pyodide`.
// The arguments are the folder of the native environment's packages, and then pytest's own.
import { realpathSync } from "node:fs";
import { loadPyodide } from "../build/node_modules/pyodide/pyodide.mjs";

const [native, ...args] = process.argv.slice(2);
const data = process.env.HEURISTICS_DATA;
const pyodide = await loadPyodide({
  env: {
    PYTHONHASHSEED: process.env.PYTHONHASHSEED ?? "random",
    PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1",
    HEURISTICS_DATA: data ? "/data" : "",
  },
});
// Compiled packages come from their own wheels, and pure Python from the native environment.
const site = pyodide.runPython("import site; site.getsitepackages()[0]");
const packages = { [`${site}/wheels`]: "build/pyodide/wheels", [`${site}/native`]: native };
const mounts = { "/project": ".", ...packages, ...(data && { "/data": data }) };
for (const [place, folder] of Object.entries(mounts)) {
  pyodide.mountNodeFS(place, realpathSync(folder));
}
pyodide.setStdout({ write: (bytes) => (process.stdout.write(bytes.slice()), bytes.length) });
pyodide.globals.set("args", pyodide.toPy(args));
process.exitCode = pyodide.runPython(`
import os, sys
os.chdir("/project")
sys.dont_write_bytecode, sys.pycache_prefix = False, "/project/build/pyodide/bytecode"
sys.path += ["/project", "/project/scripts", *${JSON.stringify(Object.keys(packages))}]
import pyodide_tests
int(pyodide_tests.main(args))
`);
