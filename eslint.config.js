import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

// Imports point down this list, and never between two folders of one row.
const layers = [
  ['cli'],
  ['server'],
  ['protocol'],
  ['steps'],
  ['fleet'],
  ['gateway', 'ownership'],
  ['resources'],
  ['input'],
  ['api'],
  ['function'],
  ['cel', 'yaml'],
  ['util'],
];
const wire = ['@grpc/*', '@bufbuild/*', '@crossplane-org/*'];

const layering = layers.flatMap((row, depth) =>
  row.map((folder) => {
    const above = layers.slice(0, depth + 1).flat();
    const patterns = above
      .filter((other) => other !== folder)
      .map((other) => ({
        regex: `^(\\.\\./)+${other}/`,
        message: `src/${folder} must not depend on src/${other}.`,
      }));
    if (folder !== 'server' && folder !== 'protocol') {
      patterns.push({ group: wire, message: 'Only server and protocol know gRPC or protobuf.' });
    }
    return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
  }),
);

export default defineConfig(
  globalIgnores(['dist', 'build']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**', 'scripts/**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  ...layering,
  {
    // A misspelt path reads as an absent field, so paths are written only in the views.
    files: ['src/{cli,steps,fleet,gateway,ownership,resources}/**'],
    ignores: ['src/resources/views/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...[
          "CallExpression[callee.property.name='get'][arguments.length>1]",
          "CallExpression[callee.property.name='get'][callee.object.property.name='document'][arguments.length>0]",
          "CallExpression[callee.property.name='get'] > SpreadElement",
          "CallExpression[callee.property.name='valueAt'] > ArrayExpression",
          "CallExpression[callee.name='dig']",
        ].map((selector) => ({ selector, message: 'Add a getter to a view in src/resources/views.' })),
      ],
    },
  },
  {
    files: ['{test,testkit,bench,demo}/**/*.ts'],
    extends: [ts.configs.recommended],
    languageOptions: { globals: globals.jest },
    rules: { '@typescript-eslint/no-explicit-any': 'off' },
  },
);
