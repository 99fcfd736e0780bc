/**
 * Builds static/bundles/ from static/js/ and static/css/: `npm run bundle`. With `--check` it only
 * fails if they are stale. The built files are committed, so that running the site needs no Node.
 *
 * A bundle has its entry's path, so that names are stable. esbuild's own splitting would make a
 * chunk for each set of pages that share a module, and a table would load some twenty. Instead each
 * module belongs to the first of `SHARED` that reaches it, and other bundles import it from there.
 * So its state exists once. What is left is copied into the `*-page.js` that use it, of which a
 * page loads one.
 */

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("../static/", import.meta.url)));

const OUTPUT = "bundles";
const OPTIONS = {
  absWorkingDir: process.cwd(),
  bundle: true,
  format: "esm",
  minify: true,
  charset: "utf8",
  target: ["chrome111", "edge111", "firefox115", "safari16.4"], // as in docs/hosting.md
  write: false,
};

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => posix.join(folder, path.replaceAll("\\", "/")))
    .filter((path) => /\.\w+$/.test(path))
    .sort();
const scripts = filesIn("js");
const matching = (pattern) => scripts.filter((path) => pattern.test(path));

/**
 * Each entry, with the modules that it holds although it does not import them. To import one module
 * runs its whole bundle, so a shared module must not look for elements as it loads.
 */
const SHARED = {
  "js/shell/page.js": matching(/^js\/(lib\/|net\/|settings\/|forms\/api-|game\/(cards|piles)\.)/),
  "js/forms/page.js": [],
  "js/table/table.js": matching(/^js\/table\/(dialogs|resign|result|timed-start)\./),
  // Loaded on demand.
  "js/sheet/disguise.js": [],
  "js/table/sheet.js": [],
};
/** For pages without the shell, which importing it would start. */
const STANDALONE = ["js/overview/embed-page.js", "js/forms/upload-limit.js"];
const PAGES = matching(/-page\.js$/).filter((path) => !STANDALONE.includes(path));
const STYLES = [...filesIn("css/pages"), "css/api-docs.css"];

/** @returns {Promise<Map<string, string>>} Each shared module's entry. */
async function assignModules() {
  const { metafile } = await build({
    ...OPTIONS,
    entryPoints: scripts,
    outdir: OUTPUT,
    metafile: true,
  });
  const owners = new Map();
  function assign(path, entry) {
    if (owners.has(path)) return;
    owners.set(path, entry);
    for (const each of metafile.inputs[path].imports)
      if (each.kind === "import-statement") assign(each.path, entry);
  }
  for (const [entry, extras] of Object.entries(SHARED))
    for (const path of [entry, ...extras]) assign(path, entry);

  // `export *` silently drops a name that two modules export.
  const exported = new Set();
  for (const { entryPoint, exports } of Object.values(metafile.outputs)) {
    for (const name of owners.has(entryPoint) ? exports : []) {
      const key = `${owners.get(entryPoint)} would export two things named ${name}`;
      if (exported.has(key)) throw new Error(`${key}. Rename the one in ${entryPoint}.`);
      exported.add(key);
    }
  }
  return owners;
}

/** @param {string} entry @param {Map<string, string>} owners */
function buildScript(entry, owners) {
  const members = [...owners.keys()].filter((path) => owners.get(path) === entry);
  const contents = [...new Set([entry, ...members])].map((path) => `export * from "./${path}";`);
  function resolve({ path, importer }) {
    const folder = posix.dirname(importer.replaceAll("\\", "/").replace(/.*\/static\//, ""));
    const owner = owners.get(posix.join(folder, path));
    if (!owner || owner === entry) return undefined;
    const relative = posix.relative(posix.dirname(entry), owner);
    return { path: relative.startsWith(".") ? relative : `./${relative}`, external: true };
  }
  return build({
    ...OPTIONS,
    stdin: { contents: contents.join(""), resolveDir: process.cwd() },
    plugins: [{ name: "shared", setup: (on) => on.onResolve({ filter: /^\./ }, resolve) }],
  });
}

const buildStyles = (entry) =>
  build({ ...OPTIONS, entryPoints: [entry], loader: { ".svg": "dataurl" } });

const owners = await assignModules();
const builds = [
  ...[...Object.keys(SHARED), ...PAGES].map((entry) => [entry, buildScript(entry, owners)]),
  ...STANDALONE.map((entry) => [entry, buildScript(entry, new Map())]),
  ...STYLES.map((entry) => [entry, buildStyles(entry)]),
];
const built = new Map();
for (const [entry, result] of builds)
  built.set(`${OUTPUT}/${entry}`, (await result).outputFiles[0].text);

if (process.argv.includes("--check")) {
  const stored = new Map(filesIn(OUTPUT).map((path) => [path, readFileSync(path, "utf8")]));
  const paths = new Set([...built.keys(), ...stored.keys()]);
  const stale = [...paths].filter((path) => built.get(path) !== stored.get(path));
  if (stale.length > 0) {
    console.error(`Stale in static/: ${stale.join(", ")}\nRun \`npm run bundle\`.`);
    process.exitCode = 1;
  }
} else {
  rmSync(OUTPUT, { recursive: true, force: true });
  for (const [path, text] of built) {
    mkdirSync(posix.dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
