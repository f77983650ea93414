import { ACTIONS } from "../actions/index.js";
import { READERS } from "../readers/index.js";
import { WRITERS } from "../writers/index.js";
import type { Definitions } from "./macro.js";

export const BUILT_IN: Definitions = { readers: READERS, actions: ACTIONS, writers: WRITERS };
