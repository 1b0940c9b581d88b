import { listen } from "../work/keys.js";

listen({});
