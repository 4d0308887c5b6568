import type { Scalar } from 'yaml';
import { TextProblem } from '../util/text-problem.ts';
import { PROBLEMS } from './problems.ts';

// kubectl reads scalars by its own dialect of YAML 1.1. None of the yaml package's schemas matches it.

type Primitive = null | boolean | number | string;

const words = (list: string, value: Primitive): [string, Primitive][] =>
  list.split(' ').map((word) => [word, value]);

const WORDS = new Map([
  ...words('y Y yes Yes YES on On ON true True TRUE', true),
  ...words('n N no No NO off Off OFF false False FALSE', false),
  ...words('~ null Null NULL', null),
  ['', null],
]);

const NOT_FINITE = /^(?:[+-]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const INTEGER = /^([+-]?)(0x[\da-f]+|0o[0-7]+|0b[01]+|\d+)$/i;
const FLOAT = /^[+-]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[+-]?\d+)?$/i;

const TAGGED_TYPES = new Map([
  ['tag:yaml.org,2002:int', 'number'],
  ['tag:yaml.org,2002:float', 'number'],
  ['tag:yaml.org,2002:bool', 'boolean'],
  ['tag:yaml.org,2002:null', 'object'],
]);

/** What a scalar means to kubectl. Throws a TextProblem. */
export function resolveScalar({ source, tag, type, range }: Scalar.Parsed): Primitive {
  if (tag === undefined) return type === 'PLAIN' ? resolvePlain(source, range[0]) : source;
  if (tag === 'tag:yaml.org,2002:binary') return Buffer.from(source, 'base64').toString();
  const expected = TAGGED_TYPES.get(tag);
  if (expected === undefined) return source;
  const value = resolvePlain(source, range[0]);
  if (typeof value !== expected) throw new TextProblem(range[0], PROBLEMS.badTag);
  return value;
}

function resolvePlain(text: string, offset: number): Primitive {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  if (!/^[\d.+-]/.test(text)) return text;
  if (NOT_FINITE.test(text)) throw new TextProblem(offset, PROBLEMS.notFinite);

  const digits = text.replace(text.startsWith('.') ? /(?<=\d)_(?=\d)/g : /_/g, '');
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (magnitude === undefined)
    return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
  const value = /^0[0-7]+$/.test(magnitude) ? parseInt(magnitude, 8) : Number(magnitude);
  if (!Number.isSafeInteger(value)) throw new TextProblem(offset, PROBLEMS.inexact);
  return sign === '-' ? 0 - value : value;
}
