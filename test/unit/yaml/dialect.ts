// Where YAML's dialects differ, and what kubectl reads there. test/cli/yaml.test.ts holds this table against kubectl.
export const DIALECT: [text: string, value: unknown][] = [
  ['[y, Yes, ON, n, no, Off, yEs, "yes"]', [true, true, true, false, false, false, 'yEs', 'yes']],
  ['[~, null, NULL, nUll]', [null, null, null, 'nUll']],
  ['[0644, 0o644, 0O644, 089, 0x1F, 0X1f, -0x1F, 0b11]', [420, 420, 420, 89, 31, 31, -31, 3]],
  ['[1_000, 0_, +1, -0, 1., .5, 1e3, 1_e3, 1.10]', [1000, 0, 1, 0, 1, 0.5, 1000, 1000, 1.1]],
  [
    '[e5, ., ._, 0x_, 1e999, 1.2.3, 100m, -v, =]',
    ['e5', '.', '._', '0x_', '1e999', '1.2.3', '100m', '-v', '='],
  ],
  ['[12:30, 2026-01-02, 2026-01-02T03:04:05Z]', ['12:30', '2026-01-02', '2026-01-02T03:04:05Z']],
  ['[!!str 1, !!int "12", !!float 1, !!bool "on", !!binary aGk=]', ['1', 12, 1, true, 'hi']],
  ['[!Ref 1, ! 1, !!timestamp 2026-01-02, !!set {a}]', ['1', '1', '2026-01-02', { a: null }]],
  ['{on: a, 0x10: b, 1.0: c}', { true: 'a', 16: 'b', 1: 'c' }],
  ['{<<: {a: 1, b: 1}, a: 2}', { a: 2, b: 1 }],
  ['{a: 2, <<: {a: 1}}', { a: 1 }],
  ['{<<: [{a: 1}, {a: 2, b: 2}]}', { a: 1, b: 2 }],
  ['{<<: {a: 1}, <<: {a: 2}}', { a: 2 }],
  ['[&a {x: 1}, {!!merge <<: *a}]', [{ x: 1 }, { x: 1 }]],
  ['[{"<<": {a: 1}}, {!!str <<: 1}, <<]', [{ '<<': { a: 1 } }, { '<<': 1 }, '<<']],
  ['{<<: {__proto__: {a: 1}}, toString: b}', JSON.parse('{"__proto__": {"a": 1}, "toString": "b"}')],
  ['[&a 1, &a 2, *a, &b [&b 3], *b]', [1, 2, 2, [3], 3]],
  ['{a: &k name, *k : 1}', { a: 'name', name: 1 }],
];

export const manifestWith = (text: string) =>
  `apiVersion: example.org/v1\nkind: A\nmetadata: {name: a}\nspec: ${text}\n`;
