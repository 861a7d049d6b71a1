// Finds what a script uses. It knows names and not types, so it finds a name only if a browser
// has nothing at all by that name. For the page's own code, `lib` in tsconfig.json is exact.

import { parse } from "acorn";
import { ancestor, full } from "acorn-walk";
import { propertyUses } from "./styles.js";
import { byName, lacking, lackingAll, mdn } from "./support.js";

const { api, html, javascript } = mdn;
const MEMBERS = byName([api, javascript.builtins], 3);
const GLOBALS = byName([api, api.Window, javascript.builtins], 1);

/** Calls `use` as `findInStyles` does. `fields` are the names in the data that the script reads. */
export function findInScript(code, fields, use) {
  const script = parse(code, { ecmaVersion: "latest" });
  const own = new Set([...fields, ...namesDeclaredIn(script)]);
  const visit = (usesOf) => (node, ancestors) => {
    for (const [name, browsers] of usesOf(node, ancestors)) use(name, browsers, node.start);
  };
  ancestor(script, {
    Identifier: visit(({ name }) => (own.has(name) ? [] : [[name, lackingAll(GLOBALS.get(name))]])),
    MemberExpression: visit((node, ancestors) => memberUses(node, ancestors.at(-2), own)),
    CallExpression: visit(elementUses),
    Property: visit(styleUses),
  });
}

function namesDeclaredIn(script) {
  const names = [];
  full(script, (node) => {
    const assigned = node.type === "AssignmentExpression" && node.left;
    const ownField = assigned?.object?.type === "ThisExpression" && assigned.property;
    const declared = [node.key, node.id, ownField, ...(node.params ?? [])];
    names.push(...declared.map((one) => one?.name));
  });
  return names;
}

function memberUses(node, parent, own) {
  const [owner, name] = [node.object.name, node.property.name];
  if (node.computed) return [];
  if (node.object.property?.name === "style") return propertyUses(dashed(name));
  const exactly = javascript.builtins[owner]?.[name] ?? api[owner]?.[`${name}_static`];
  if (exactly) return [[`${owner}.${name}`, lacking(exactly)]];
  // A field of ours may share its name with a method of theirs, as `at` does.
  const isTheirMethod = parent.callee === node && name in Array.prototype;
  return own.has(name) && !isTheirMethod ? [] : [[`.${name}`, lackingAll(MEMBERS.get(name))]];
}

/** Compiled JSX is a call with the name of a tag, and then its props. */
function elementUses({ arguments: [tag, props] }) {
  if (props?.type !== "ObjectExpression" || typeof tag.value !== "string") return [];
  return [[`<${tag.value}>`, lacking(html.elements[tag.value])]];
}

/** The keys of a `style` prop, and of the keyframes that are written into a call of `animate`. */
function styleUses({ key, value }, ancestors) {
  const isStyle = ancestors.at(-3).key?.name === "style";
  const isKeyframe = ancestors.some((node) => node.callee?.property?.name === "animate");
  return key.name && (isStyle || isKeyframe) && key.name !== "offset"
    ? propertyUses(dashed(key.name), value.value)
    : [];
}

function dashed(name) {
  return name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}
