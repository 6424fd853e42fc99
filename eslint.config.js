import js from "@eslint/js";

// render/theme.py joins the modules, and knows only these forms.
const UNJOINABLE = [
  "ImportDefaultSpecifier",
  "ImportNamespaceSpecifier",
  "ImportDeclaration[specifiers.length=0]",
  "ExportDefaultDeclaration, ExportAllDeclaration, ExportSpecifier",
  "ExportNamedDeclaration > VariableDeclaration:not([kind=const][declarations.length=1])",
  "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator[id.type!=Identifier]",
  "ExportNamedDeclaration > FunctionDeclaration[generator=true]",
].map((selector) => ({ selector, message: 'Use `import { a } from "./b.js"` and `export function|const|class a`.' }));

const MARKUP = {
  selector: "AssignmentExpression > .left[property.name=/^(inner|outer)HTML$/], [property.name=insertAdjacentHTML]",
  message: "Text stays text: use make() or fill().",
};

const NESTED_TEMPLATE = {
  selector: "TemplateLiteral TemplateLiteral",
  message: "rjsmin would take the spaces out of a template within a template. Give the inner one a name.",
};

export default [
  js.configs.recommended,
  // tsc finds unknown names, and knows the browser's.
  { rules: { "no-undef": "off", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["static/**"],
    languageOptions: { ecmaVersion: 2019 },
    rules: { "no-eval": "error", "no-restricted-syntax": ["error", ...UNJOINABLE, MARKUP, NESTED_TEMPLATE] },
  },
];
