// Bodies that try to mislead a reader which does not parse them whole.
import fc from 'fast-check';

const piece = fc.oneof(
  fc.constantFrom(
    'model',
    '"',
    '\\',
    '\\\\',
    '{',
    '}',
    '[',
    ']',
    ':',
    ',',
    '%',
    '%41',
    '"model":"x"',
    '\\u006d',
  ),
  fc.constantFrom('\b', '\f', '\n', '\r', '\t', '\0', '/', '\ud83d', '\ude00', '\u07ff', '\u0800', '\uffff'),
  fc.string({ unit: 'binary', maxLength: 3 }),
  fc.string({ maxLength: 3 }),
);
export const text = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(''));

const hexOf = (unit: string) => unit.charCodeAt(0).toString(16).padStart(4, '0');
const plainly = (character: string) => JSON.stringify(character).slice(1, -1);
const SPELLINGS = [
  plainly,
  plainly,
  (character: string) => (character === '/' ? '\\/' : plainly(character)),
  (character: string) => character.replace(/[^]/g, (unit) => `\\u${hexOf(unit)}`),
  (character: string) => character.replace(/[^]/g, (unit) => `\\u${hexOf(unit).toUpperCase()}`),
];

/** A JSON string in which each character is spelt in any of the ways that JSON allows. */
const spelt = (value: fc.Arbitrary<string>) =>
  fc
    .tuple(value, fc.array(fc.constantFrom(...SPELLINGS), { minLength: 1, maxLength: 7 }))
    .map(([plain, ways]) => `"${[...plain].map((each, i) => ways[i % ways.length](each)).join('')}"`);

const spaced = (token: fc.Arbitrary<string>) => {
  const space = fc.constantFrom('', '', ' ', '\r\n\t ');
  return fc.tuple(space, token, space).map((parts) => parts.join(''));
};

const name = fc.oneof(fc.constant('model'), fc.constantFrom('Model', 'mode', 'models', ' model', ''), text);

const documents = fc.letrec<Record<'value' | 'list' | 'object', string>>((tie) => ({
  value: spaced(
    fc.oneof(
      { maxDepth: 4 },
      { arbitrary: spelt(fc.oneof(text, name)), weight: 4 },
      fc.constantFrom('null', 'true', '-1.5e3'),
      tie('list'),
      tie('object'),
    ),
  ),
  list: fc.array(tie('value'), { maxLength: 3 }).map((items) => `[${items.join(',')}]`),
  object: fc
    .array(fc.tuple(spaced(spelt(name)), tie('value')), { maxLength: 6 })
    .map((fields) => `{${fields.map((field) => field.join(':')).join(',')}}`),
}));

/** Valid JSON, which is mostly an object, and may have "model" at any depth and any number of times. */
export const json = fc.oneof({ arbitrary: spaced(documents.object), weight: 9 }, documents.value);

/** The parts of a form: fields, and files whose names and contents look like fields. */
export const parts = fc.array(
  fc.record({
    name: fc.constantFrom('model', 'model', 'Model', 'models', 'prompt', 'x; name="model"'),
    value: fc.oneof(text, fc.constant('\r\nContent-Disposition: form-data; name="model"\r\n\r\nwrong\r\n--')),
    filename: fc.option(fc.constantFrom('a.wav', '; name="model"'), { nil: undefined, freq: 2 }),
  }),
  { maxLength: 5 },
);

/** Cuts a body at these places. */
export function inChunks(body: string | Uint8Array, cuts: number[]): Uint8Array[] {
  const bytes = Buffer.from(body);
  const places = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return places.slice(1).map((end, index) => bytes.subarray(places[index], end));
}

/** As `fetch`, and so the openai client, encodes a form. */
export async function encodeForm(form: FormData) {
  const response = new Response(form);
  const headers = { 'content-type': response.headers.get('content-type')! };
  return { headers, body: new Uint8Array(await response.arrayBuffer()) };
}
