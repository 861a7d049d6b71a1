/** Where the bundle begins. If anything throws on the way, the page goes on saying so. */

import "./floor";
import "../main";
import "./unfit.css";

document.documentElement.setAttribute("data-started", "");
