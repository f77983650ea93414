// The build replaces this module with the code that ajv generates here, so that a run does not load ajv.

import { BUILT_IN } from "../definitions.js";
import { compileValidator } from "./compile.js";

export default compileValidator(BUILT_IN);
