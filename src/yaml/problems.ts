import type { ErrorCode, YAMLError } from 'yaml';
import { LIMITS } from '../util/limits.ts';
import { TextProblem } from '../util/text-problem.ts';

// The yaml package's own messages quote the text. These never do, because a manifest may be a Secret.

export const PROBLEMS = {
  tooLarge: `the text is larger than the limit of ${LIMITS.manifestBytes} bytes (manifestBytes), and a ConfigMap holds no more; install it from a Helm chart, or split its documents among components`,
  tooDeep: `maps and lists nest deeper than the limit of ${LIMITS.manifestDepth} (manifestDepth); flatten them`,
  tooManyAliases: `aliases are used more than the limit of ${LIMITS.yamlAliases} times (yamlAliases), counting those inside others; write the values out`,
  tooExpanded: `aliases expand the text by more than the limit of ${LIMITS.manifestBytes} bytes (manifestBytes); repeat less`,
  unknownAlias: 'this alias has no anchor before it; define one, or quote a value that starts with *',
  cyclicAlias: 'this alias is inside its own anchor; remove the cycle',
  duplicateKey: 'this key is already in the map; remove one, or put --- between two manifests',
  badKey: 'a key must be a string, a number or a bool; quote it, or render the template first',
  badMerge: '<< merges a map or a list of maps; give it one',
  badTag: 'this value does not fit its tag; remove the tag',
  notFinite: 'JSON has no infinity or NaN; quote the value if it is a string',
  inexact: 'this integer is too large to keep exactly; quote it',
  notManifest: 'a manifest must be a map, with apiVersion and kind; look for a missing colon, or stray text',
} as const;

const INDENT =
  'the indentation does not line up; align the entries of each map and list, and close any bracket';

const SYNTAX: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: 'this escape is not valid in double quotes; double the backslash, or use single quotes',
  BAD_INDENT: INDENT,
  BAD_SCALAR_START: 'a plain value cannot start with this character; quote the value',
  BLOCK_AS_IMPLICIT_KEY: 'a map cannot start here; check the indentation, or quote a value that holds ": "',
  MISSING_CHAR:
    'something is missing here; look for an open quote or bracket, or a missing colon, comma or space',
  MULTILINE_IMPLICIT_KEY: 'a key runs over several lines; add the missing colon, or check the indentation',
  TAB_AS_INDENT: 'a tab indents this line; use spaces',
};

/** What a paste from a web page or a chat leaves on a line. The parser would name only a symptom of these. */
const LEFTOVERS: readonly (readonly [RegExp, string])[] = [
  [/^ *```/, 'this is a Markdown code fence; remove it'],
  [/^[ \t]*\/[/*]/, 'YAML and JSON have no // or /* comments; remove this one'],
  [/[:-]\u00A0/, 'this line has a non-breaking space; replace it with a plain one'],
];

export function syntaxProblem(text: string, { pos: [offset], code, message }: YAMLError): TextProblem {
  // Our own tags report through the package too.
  if (Object.values<string>(PROBLEMS).includes(message)) return new TextProblem(offset, message);
  const start = text.slice(0, offset).lastIndexOf('\n') + 1;
  const [line = ''] = text.slice(start).split('\n', 1);
  const leftover = LEFTOVERS.find(([sign]) => sign.test(line))?.[1];
  // After a block scalar, the parser reports a tab as bad indentation, without naming the tab.
  const cause = code === 'BAD_INDENT' && /^ *\t/.test(line) ? 'TAB_AS_INDENT' : code;
  const otherwise = 'this is not valid YAML or JSON; check the indentation, quotes and brackets around it';
  return new TextProblem(offset, leftover ?? SYNTAX[cause] ?? otherwise);
}
