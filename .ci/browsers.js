// Checks static/ (or the folder given) against package.json's `oldestBrowsers`, by MDN's compatibility data.
// A line that does no harm in an older browser may say so, in a comment with "newer browsers:" and the reason.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import postcss from "postcss";
import ts from "typescript";

const require = createRequire(import.meta.url);
const mdn = require("@mdn/browser-compat-data");
const { oldestBrowsers } = require("../package.json");

// Finishing touches, which a browser may ignore.
const OPTIONAL = new Set(
  `accent-color break-after cursor font-family font-variant-emoji outline overscroll-behavior print-color-adjust resize
  scroll-margin-top scroll-padding-left scroll-padding-top scrollbar-width text-decoration-color
  text-decoration-style text-decoration-thickness text-size-adjust text-underline-offset touch-action user-select`.split(/\s+/),
);

/** The listed browsers that lack a feature. With `prefixed`, a -webkit- form will do. */
function lacking(feature, prefixed = false) {
  if (!feature?.__compat) return [];
  const version = (text) => parseFloat(String(text).replace("≤", ""));
  const serves = (support, oldest) =>
    version(support.version_added) <= version(oldest) &&
    !support.flags &&
    !support.alternative_name &&
    (prefixed || !support.prefix);
  return Object.entries(oldestBrowsers)
    .filter(([browser, oldest]) => ![feature.__compat.support[browser]].flat().some((each) => serves(each, oldest)))
    .map((browser) => browser.join(" "));
}

function report(file, line, name, feature, prefixed) {
  const browsers = lacking(feature, prefixed);
  if (!browsers.length || readFileSync(file, "utf8").split("\n")[line - 1].includes("newer browsers:")) return;
  console.error(`${file}:${line}: ${name} is not in ${browsers.join(", ")}`);
  process.exitCode = 1;
}

function checkSelector(selector, check) {
  for (const [whole, name] of selector.matchAll(/::?([a-z-]+)/g)) check(whole, mdn.css.selectors[name]);
  if (/:not\([^)]*[, >]/.test(selector)) check(":not() of several", mdn.css.selectors.not.selector_list);
}

function checkDeclaration({ prop, value, parent }, check) {
  if (OPTIONAL.has(prop)) return;
  const { properties, types } = mdn.css;
  const besideIt = (pattern) => parent.some((other) => pattern.test(`${other.prop}: ${other.value}`));
  const prefixed = besideIt(new RegExp(`^-webkit-${prop}:|^${prop}: -\\w+-`));
  check(prop, properties[prop], prefixed);
  for (const [, word, call] of value.replace(/"[^"]*"/g, "").matchAll(/(?<![\w#-])([a-z][a-z-]*)(\()?/g)) {
    if (/^(start|end)$/.test(word) && !besideIt(/^display: (inline-)?flex/)) continue; // grids have always had them
    check(`${prop}: ${word}`, call ? types[word] || types.color[word] : properties[prop]?.[word], prefixed);
  }
  if (/^(row-|column-)?gap$/.test(prop) && !besideIt(/^display: (inline-)?grid|^columns:/)) {
    check(`${prop} in a rule without "display: grid"`, properties.gap.flex_context);
  }
  if (prop === "text-decoration" && value.includes(" ")) check(value, properties[prop].includes_thickness);
  if (prop === "content" && /" \/ "/.test(value)) check(value, properties.content.alt_text);
  if (/\d[dsl]v[hw]\b/.test(value)) check(value, types.length.viewport_percentage_units_dynamic);
}

function checkStyle(file) {
  postcss.parse(readFileSync(file, "utf8")).walk((node) => {
    const check = (...feature) => report(file, node.source.start.line, ...feature);
    if (node.type === "decl") checkDeclaration(node, check);
    if (node.type === "rule") checkSelector(node.selector, check);
    if (node.type === "rule" && node.parent.type === "rule") check("nesting", mdn.css.selectors.nesting);
    if (node.type !== "atrule") return;
    if (node.name !== "page") check(`@${node.name}`, mdn.css["at-rules"][node.name]);
    if (/[<>]/.test(node.params)) check(node.params, mdn.css["at-rules"].media.range_syntax);
  });
}

/** MDN's entry for a name. TypeScript knows what it is a member of. */
function featureOf(node, checker) {
  const declaration = checker.getSymbolAtLocation(node)?.declarations?.[0];
  if (!declaration?.getSourceFile().hasNoDefaultLib) return undefined;
  const { api, javascript } = mdn;
  const global = api[node.text] || javascript.builtins[node.text];
  if (ts.isNewExpression(node.parent)) return global?.[node.text] || global;
  if (!ts.isPropertyAccessExpression(node.parent) || node.parent.name !== node) return global || api.Window[node.text];
  const type = checker.getNonNullableType(checker.getTypeAtLocation(node.parent.expression));
  const lineage = (each) => [each.symbol?.name, ...(each.types || each.getBaseTypes() || []).flatMap(lineage)];
  const owners = [...lineage(type), declaration.parent.name?.text, "Element"].map((name) => name?.replace("Constructor", ""));
  return owners
    .map((name) => api[name] || javascript.builtins[name])
    .map((owner) => owner && (Object.hasOwn(owner, node.text) ? owner[node.text] : owner[`${node.text}_static`]))
    .find(Boolean);
}

function checkScripts(files) {
  const { options } = ts.convertCompilerOptionsFromJson(require("../tsconfig.json").compilerOptions, ".");
  const program = ts.createProgram(files, options);
  const checker = program.getTypeChecker();
  for (const file of files) {
    const source = program.getSourceFile(file);
    source.forEachChild(function visit(node) {
      const line = source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1;
      const check = (...feature) => report(file, line, ...feature);
      if (ts.isIdentifier(node)) check(node.text, featureOf(node, checker));
      if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text)) {
        check(node.text, mdn.javascript.regular_expressions.lookbehind_assertion);
      }
      if (ts.isStringLiteralLike(node)) {
        if (/:(is|has|where|not)\(/.test(node.text)) checkSelector(node.text, check);
        if (/^(on)?pointer/.test(node.text)) check(node.text, mdn.api.PointerEvent);
        if (node.text === "dialog" && node.parent.arguments?.[0] === node) check("<dialog>", mdn.html.elements.dialog);
      }
      node.forEachChild(visit);
    });
  }
}

const folder = process.argv[2] || "static";
const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
files.filter((file) => file.endsWith(".css")).forEach(checkStyle);
checkScripts(files.filter((file) => file.endsWith(".js")));
