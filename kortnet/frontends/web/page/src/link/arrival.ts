/** Imported for its effect: the page may have followed its table here. */

import { readLink } from "./moving";

readLink();
