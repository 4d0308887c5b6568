// kubectl reads its own dialect of YAML 1.1. These tags are where it differs from the yaml package's schema for 1.1.
import type { Scalar, ScalarTag, SchemaOptions, Tags } from 'yaml';
import { PROBLEMS } from './problems.ts';

export const TAG = 'tag:yaml.org,2002:';

const NOT_FINITE = /^(?:[+-]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const INTEGER = /^([+-]?)(0x[\da-f]+|0o[0-7]+|0b[01]+|\d+)$/i;
const FLOAT = /^[+-]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[+-]?\d+)?$/i;

/** The package's tags that kubectl agrees with. kubectl has no dates, sets or numbers in base 60. */
const AGREED = ['map', 'seq', 'str', 'null', 'bool'].map((name) => TAG + name);

const OWN: ScalarTag[] = [
  { tag: `${TAG}int`, default: true, test: /^[\d.+-]/, resolve: readNumber },
  { tag: `${TAG}float`, resolve: readNumber },
  { tag: `${TAG}binary`, resolve: (text) => Buffer.from(text, 'base64').toString() },
];

export const KUBECTL_SCHEMA: SchemaOptions = {
  schema: 'yaml-1.1',
  resolveKnownTags: false,
  customTags: (tags): Tags => [
    ...tags.filter((each) => typeof each === 'object' && AGREED.includes(each.tag)),
    ...OWN,
  ],
};

const NOT_TEXT = ['int', 'float', 'bool', 'null'].map((name) => TAG + name);

/** kubectl refuses a value such as `!!int abc`, which the package reads as text. */
export function fitsTag({ tag = '', value }: Scalar): boolean {
  return typeof value !== 'string' || !NOT_TEXT.includes(tag);
}

/** The package would take `0o644` for text, and `e5` or `.` for NaN. Text that only starts like a number stays text. */
function readNumber(text: string, onError: (message: string) => void): number | string {
  if (NOT_FINITE.test(text)) onError(PROBLEMS.notFinite);
  const digits = text.replace(text.startsWith('.') ? /(?<=\d)_(?=\d)/g : /_/g, '');
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (magnitude === undefined)
    return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
  const value = /^0[0-7]+$/.test(magnitude) ? parseInt(magnitude, 8) : Number(magnitude);
  if (!Number.isSafeInteger(value)) onError(PROBLEMS.inexact);
  return sign === '-' ? 0 - value : value;
}
