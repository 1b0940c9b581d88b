import { listen } from "./keys.js";
import { centre, keys } from "./reading.js";

listen(keys);
centre();
