// Does through the API what `rediscover run MACRO INPUT --out-dir .` does.
import { loadMacro, run } from "rediscover";

const [macro, input] = process.argv.slice(2);
await run(await loadMacro(macro), { inputs: [input], outDir: "." });
