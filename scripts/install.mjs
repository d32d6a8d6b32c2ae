import { script } from "./setup/script.mjs";

script();
