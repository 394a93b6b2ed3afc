// The project's own lint rules, as an Oxlint plugin.

/** Vague or figurative names, each with what to write instead. */
const DENIED_NAMES = new Map([
  ["at", "index, offset or position"],
  ["each", "the item's noun"],
  ["folder", "directory"],
  ["wanted", "expected or target"],
  ["place", "index, position or location"],
  ["way", "navigator, route or direction"],
  ["ways", "navigators, routes or directions"],
  ["mend", "repair"],
  ["wound", "applyDamage"],
  ["fate", "outcome"],
  ["fault", "error or diagnostic"],
  ["faults", "errors or diagnostics"],
  ["pen", "context"],
]);

/** The identifier that declares each variable, parameter, function, class and import of the file. */
const listDeclarations = ({ sourceCode }) =>
  sourceCode.scopeManager.scopes.flatMap(({ variables }) =>
    variables.flatMap(({ identifiers }) => identifiers),
  );

export default {
  meta: { name: "siegestrain" },
  rules: {
    "await-property-assertions": {
      create: (context) => ({
        "ExpressionStatement > CallExpression[callee.object.name='fc'][callee.property.name='assert']": (
          node,
        ) =>
          context.report({
            node,
            message: "fast-check returns a promise. Without await, the test cannot fail.",
          }),
      }),
    },
    // Unlike `id-denylist`, this allows object keys, which stored files and documented options fix.
    "no-vague-names": {
      create: (context) => ({
        Program() {
          for (const node of listDeclarations(context)) {
            const replacement = DENIED_NAMES.get(node.name);
            if (replacement)
              context.report({ node, message: `"${node.name}" is on the deny list. Use ${replacement}.` });
          }
        },
      }),
    },
    "no-exponent-operator": {
      create: (context) => ({
        "[operator=/^\\*\\*/]": (node) =>
          context.report({ node, message: "The ** operator rounds differently in different engines." }),
      }),
    },
  },
};
