import { listen } from "./keys.js";
import { arrange, keys } from "./reading.js";

listen(keys);
arrange();
