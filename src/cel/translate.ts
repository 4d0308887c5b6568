import type { ASTNode } from '@marcbachmann/cel-js';
import { TextProblem } from '../util/text-problem.ts';
import { MAX_DEPTH, TOO_DEEP, functionAdvice } from './advice.ts';
import type { Use } from './budget.ts';
import { excerpt } from './parse.ts';

/** CEL's standard functions, which are all that the provider has. A method starts with a dot. */
const FUNCTIONS = `size .size matches .matches .contains .startsWith .endsWith bool bytes double duration
  dyn int string timestamp type uint .getFullYear .getMonth .getDayOfYear .getDayOfMonth .getDate
  .getDayOfWeek .getHours .getMinutes .getSeconds .getMilliseconds`.split(/\s+/);
/** The macros that loop, each with its number of arguments. */
const LOOPS = ['all/2', 'exists/2', 'exists_one/2', 'filter/2', 'map/2', 'map/3'];

/** Whether a value is plainly a field of the resource, and so has no static type. */
export function isField({ op, args }: ASTNode): boolean {
  if (op === '.' || op === '[]' || op === '!_') return isField(op === '!_' ? args : args[0]);
  if (op === '?:') return args.slice(1).some((branch) => branch.op === '.' && isField(branch));
  return op === 'id' || (op === 'call' && args[0] === 'dyn');
}

export function operands(node: ASTNode, op: '&&' | '||'): ASTNode[] {
  return node.op === op ? operands(node.args[0], op).concat(operands(node.args[1], op)) : [node];
}

/** Wraps each node in a macro that gives its use and place: `!ok` becomes `test(!test(ok, 1, 3), 0, 3)`. */
export function translate(text: string, node: ASTNode, use: Use = 'test', depth = 0): string {
  if (depth > MAX_DEPTH) throw new TextProblem(node.pos, TOO_DEEP);
  const inner = print(text, node, (child, childUse = 'value') => translate(text, child, childUse, depth + 1));
  return `${use}(${inner}, ${node.start}, ${node.end})`;
}

function print(text: string, node: ASTNode, wrap: (child: ASTNode, use?: Use) => string): string {
  const fieldOf = ({ pos, end }: ASTNode): string => `"${text.slice(pos, end).replaceAll('`', '')}"`;
  const { op, args } = node;
  if (op === 'value') return printLiteral(text.slice(node.start, node.end));
  if (op === 'id') return args === 'object' && text[node.start - 1] === '.' ? '__object__' : args;
  if (op === '.' || op === '.?') return `${wrap(args[0])}[${fieldOf(node)}]`;
  if (op === '[]' || op === '[?]') return `${wrap(args[0])}[${wrap(args[1], 'operand')}]`;
  if (op === 'list') return `[${args.map((item) => wrap(item)).join()}]`;
  if (op === 'map' && text.startsWith('google', node.start)) return 'protobufMessage()';
  if (op === 'map') return `mapOf([${args.map(([k, v]) => `[${wrap(k, 'mapKey')}, ${wrap(v)}]`).join()}])`;
  if (op === '-_') return `-${wrap(args, 'operand')}`;
  // The provider drops `!!`, so `!!object.ready` is no more a bool than `object.ready` is.
  if (op === '!_' && args.op === '!_' && !/\(/.test(text.slice(node.pos, args.pos))) return wrap(args.args);
  if (op === '!_') return `!${wrap(args, 'test')}`;
  if (op === '?:') return `${wrap(args[0], 'test')} ? ${wrap(args[1])} : ${wrap(args[2])}`;
  if (op === '&&' || op === '||') return Array.from(operands(node, op), (x) => wrap(x, 'test')).join(op);
  if (op !== 'call' && op !== 'rcall') {
    const unmasked = /[=!]=/.exec(excerpt(text.slice(args[0].end, args[1].start)))?.[0] ?? op;
    return `${wrap(args[0], 'operand')} ${unmasked} ${wrap(args[1], 'operand')}`;
  }

  const [name, inputs] = op === 'call' ? args : [`.${args[0]}`, [args[1], ...args[2]]];
  const [first, variable, ...body] = inputs;
  if (name === 'has') {
    // cel-js's has() cannot take an index. The field goes first, so the list's type is simple: see `weigh`.
    if (first?.op === '.' && !variable) return `hasField([${fieldOf(first)}, ${wrap(first.args[0])}])`;
    throw new TextProblem(node.pos, 'has() takes one field, as in has(object.status); or write "key" in map');
  }
  if (op === 'rcall' && variable?.op === 'id' && LOOPS.includes(`${args[0]}/${args[2].length}`)) {
    const parts = body.map((part) => wrap(part, name === '.map' && part === body.at(-1) ? 'value' : 'test'));
    return `${wrap(args[1], 'range')}${name}(${variable.args}, ${parts.join()})`;
  }
  if (!FUNCTIONS.includes(name)) throw new TextProblem(node.pos, functionAdvice(name, FUNCTIONS));
  const use = name === 'duration' ? 'durationText' : name === '.contains' ? 'searchText' : 'operand';
  const parts = inputs.map((input, at) => wrap(input, name.startsWith('.get') && at > 0 ? 'timeZone' : use));
  if (op === 'call' || name === '.matches') return `${args[0]}(${parts.join()})`;
  return `${parts[0] ?? ''}${name}(${parts.slice(1).join()})`;
}

function printLiteral(written: string): string {
  const [, prefix = '', , raw] = /^(b?)r("""|'''|"|')(.*)\2$/is.exec(written) ?? [];
  const literal = raw === undefined ? written : `${prefix}"""${raw.replace(/["\\]/g, '\\$&')}"""`;
  // cel-js makes one byte of each character in a bytes literal, where CEL means its UTF-8.
  return /^b/i.test(literal) ? Buffer.from(literal).toString('latin1') : literal.replace(/^\./, '0.');
}
