// Finds what a style sheet uses. Whatever is inside @supports, or has a fallback, is left out.

import { generate, parse, walk } from "css-tree";
import { byName, lacking, lackingAll, mdn } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = mdn.css;
const FUNCTIONS = byName([types], 3);
const UNIT_FAMILIES = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];

/** Calls `use` with the name of each thing, the browsers that lack it, and its offset. */
export function findInStyles(css, use) {
  const sheet = parse(css, { positions: true, parseCustomProperty: true });
  walk(sheet, function (node) {
    const isGuarded =
      (node.type === "Atrule" && node.name === "supports") ||
      (node.type === "Declaration" && (isVendors(node) || hasFallback(node, this.block)));
    if (isGuarded) return walk.skip;
    for (const [name, browsers] of usesOf(node, this)) use(name, browsers, node.loc.start.offset);
  });
}

export function propertyUses(property, keyword) {
  return [[property, lacking(properties[property])], keywordUse(property, keyword)];
}

/** Where the property itself is lacking, that is all there is to say. */
function keywordUse(property, keyword, prefixes = []) {
  const without = lacking(properties[property], prefixes);
  const browsers = lacking(properties[property]?.[keyword], prefixes);
  return [`${property}: ${keyword}`, browsers.filter((browser) => !without.includes(browser))];
}

function usesOf(node, { block, declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return [[`@${node.name}`, lacking(atRules[node.name])]];
    case "Feature":
      return [[`@media (${node.name})`, lacking(atRules.media[node.name])]];
    case "Declaration":
      return [declarationUse(node.property, block)];
    case "Identifier": {
      const property = declaration?.property;
      return [keywordUse(property, node.name, prefixesOf(property, block))];
    }
    case "Function":
      return [[`${node.name}()`, lackingAll(FUNCTIONS.get(node.name))]];
    case "Dimension": {
      const family = UNIT_FAMILIES.find(([pattern]) => pattern.test(node.unit))?.[1];
      return [[node.unit, lacking(types.length[family ?? node.unit])]];
    }
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [selectorUse(node, rule)];
    default:
      return [];
  }
}

function declarationUse(property, block) {
  const isGrid = declared("display", block).some(({ value }) => generate(value).includes("grid"));
  if (/^(row-|column-)?gap$/.test(property) && !isGrid) {
    const name = `${property} without display: grid beside it (for a grid, say grid-${property})`;
    return [name, lacking(properties[property].flex_context)];
  }
  return [property, lacking(properties[property], prefixesOf(property, block))];
}

function selectorUse({ name, children }, rule) {
  const inside = children?.first;
  if (name === "not" && (inside.children.size > 1 || inside.children.first.children.size > 1)) {
    return [":not() of more than one simple selector", lacking(selectors.not.selector_list)];
  }
  if (inside?.type === "Nth" && inside.selector) {
    return [`:${name}(… of …)`, lacking(selectors[name].of_syntax)];
  }
  // A browser drops the whole of a rule that has a selector which it does not know.
  const isAlone = rule.prelude.children.toArray().every((one) => generate(one).includes(name));
  return [isAlone ? `:${name}` : `:${name} in a list with others`, lacking(selectors[name])];
}

function declared(property, block) {
  return block?.children.toArray().filter((node) => node.property === property) ?? [];
}

function isVendors({ property }) {
  return /^-(webkit|moz)-/.test(property);
}

function prefixesOf(property, block) {
  return ["-webkit-", "-moz-"].filter((prefix) => declared(prefix + property, block).length);
}

/** With a variable in it, a value is found wanting too late for the earlier one to be used. */
function hasFallback(declaration, block) {
  const { property, value } = declaration;
  const usesVariables = property.startsWith("--") || generate(value).includes("var(");
  return !usesVariables && declared(property, block).indexOf(declaration) > 0;
}
