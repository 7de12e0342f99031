// Generate the protocol types and the bundle. With `--check`, fail if the committed files differ instead.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compile } from "json-schema-to-typescript";
import { BANNER, bundleEntry, SCRIPT_OPTIONS } from "./bundle.ts";

const TYPES_PATH = "app/web/transport/protocol.ts";
const OUTPUT_DIRECTORY = "app/perceptron_app/static";

async function generateTypes(): Promise<string> {
  const schema = execFileSync("python", ["-m", "perceptron_app.session.schema"], { encoding: "utf-8" });
  return compile(JSON.parse(schema), "Protocol", { bannerComment: BANNER, additionalProperties: false });
}

function updateFile(path: string, content: string): void {
  if (existsSync(path) && readFileSync(path, "utf-8") === content) return;
  if (process.argv.includes("--check")) {
    console.error(`${path} is out of date. Run \`npm run build\`.`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}

for (const name of ["server", "notebook", "recording"]) {
  const script = await bundleEntry(`app/web/entries/${name}.ts`, SCRIPT_OPTIONS);
  updateFile(join(OUTPUT_DIRECTORY, `${name}.js`), script);
}
// Full minification would shorten the six-digit colours that plot/theme.ts reads.
const styleSheet = await bundleEntry("app/web/styles/index.css", { minifyWhitespace: true });
updateFile(join(OUTPUT_DIRECTORY, "app.css"), styleSheet);
updateFile(TYPES_PATH, await generateTypes());
