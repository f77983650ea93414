/** From the bottom up. A file imports only from its own layer and from lower ones. */
const LAYERS = [
  "^src/values/",
  "^src/engine/batches/",
  "^src/expressions/",
  "^src/statistics/",
  "^src/readers/",
  "^src/actions/",
  "^src/writers/",
  "^src/macro/",
  "^src/engine/(?!batches/)",
  "^src/index[.]ts",
  "^src/cli/",
];

const direction = LAYERS.map((layer, level) => ({
  name: "imports-point-down",
  from: { path: layer },
  to: { path: "^src/", pathNot: LAYERS.slice(0, level + 1) },
}));

export default {
  forbidden: [
    ...direction,
    { name: "no-cycles", from: {}, to: { circular: true } },
    { name: "every-file-has-a-layer", from: { path: "^src/", pathNot: LAYERS }, to: {} },
    { name: "imports-resolve", from: {}, to: { couldNotResolve: true } },
    { name: "no-development-packages", from: {}, to: { dependencyTypes: ["npm-dev", "npm-no-pkg"] } },
  ].map((rule) => ({ severity: "error", ...rule })),
  options: {
    doNotFollow: { path: "node_modules" },
    // Imports of types count too.
    tsPreCompilationDeps: true,
    preserveSymlinks: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};
