import NoSleep from "nosleep.js";

Object.assign(window, { NoSleep });
